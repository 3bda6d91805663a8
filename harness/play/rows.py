"""What a played session leaves behind. These structs are the columns of the stored tables."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any

import msgspec

FAULTS = ("exception", "invalid_reply", "timeout", "crash")

_ENCODER = msgspec.json.Encoder()


class EndReason(StrEnum):
    """Why a session ended. All but the first are misses."""

    HIT = "hit"
    TURN_LIMIT = "turn_limit"
    LEFT = "left"
    RESET_FAILED = "reset_failed"
    TIMEOUT = "timeout"
    CRASH = "crash"
    MEMORY = "memory"


class TurnRow(msgspec.Struct, omit_defaults=True, gc=False):
    """One exchange. A failed `reset` is turn 0. A column left at its default of None is stored as null."""

    position: int
    sample_id: str
    persona: str
    trial: int
    turn: int
    act: str
    user_message: str
    counts: bool
    message: str
    ask_attribute: str | None
    recommendations: list[str]
    latency_ms: float
    prompt_tokens: int
    completion_tokens: int
    target_rank: int | None = None
    unknown_ids: list[str] | None = None
    excluded: tuple[str, ...] | None = None
    price_limit: float | None = None
    fault: str | None = None
    fault_cause: str | None = None
    traceback: str | None = None
    printed: str | None = None
    explain: str | None = None


class SessionRow(msgspec.Struct, gc=False):
    """One play of one script. (position, persona, trial) is its key within a run."""

    position: int
    sample_id: str
    persona: str
    trial: int
    source: str
    scenario_type: str
    target: str
    script_hash: int
    hit: bool
    first_hit_turn: int | None
    best_rank: int | None
    score: float
    end_reason: str
    turns: int
    faults: int
    latency_ms: float
    prompt_tokens: int
    completion_tokens: int
    edits: list[str]
    wishes_said: int
    wishes_verbatim: int


def encode_rows(rows: Sequence[msgspec.Struct]) -> bytes:
    """JSON Lines for Polars. Parquet cannot hold a lone surrogate, so each becomes its backslash escape."""
    try:
        return _ENCODER.encode_lines(rows)
    except UnicodeEncodeError:
        return _ENCODER.encode_lines(_storable(msgspec.to_builtins(rows)))


def storable(text: str) -> str:
    """The text as it is stored."""
    return text.encode(errors="backslashreplace").decode()


def _storable(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _storable(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_storable(item) for item in value]
    return storable(value) if isinstance(value, str) else value
