"""What travels between the driver and a worker."""

import hashlib
from typing import NamedTuple

import msgspec

from generators.persona import Persona
from generators.script import Script
from harness.hosting.reads import Reads
from harness.play.rows import SessionRow, TurnRow
from protocol import jsontext
from protocol.errors import FootfallError


class Task(NamedTuple):
    """One play of one script. A script with a `case` brings its own seed and edits."""

    position: int
    source: str
    script_hash: int
    script: str
    """As JSON, so that the driver hands it on without parsing it."""
    persona: str
    trial: int = 0


class Cast(msgspec.Struct, frozen=True):
    """The customers of a run, by the names that its tasks use."""

    personas: dict[str, Persona]
    seed: int
    explain: bool = False


class Started(msgspec.Struct, frozen=True):
    """What an agent's start took."""

    seconds: float
    memory: int
    printed: str
    reads: Reads


class Played(msgspec.Struct, kw_only=True):
    """The first `count` tasks of a batch. The rest ran out of time, or met `error`, and are handed out again."""

    count: int = 0
    sessions: bytes = b""
    turns: bytes = b""
    """Rows as JSON Lines."""
    score: float = 0.0
    tokens: int = 0
    calls: int = 0
    shown: set[str] = set()
    unknown: int = 0
    known: int = 0
    """Ids that the catalog lacks and has, each counted once a turn."""
    unknown_examples: set[str] = set()
    broken: int = 0
    """Sessions that a fault ended, or in which every turn was a fault."""
    first_traceback: str | None = None
    seconds: float = 0.0
    memory: int = 0
    reads: Reads | None = None
    error: FootfallError | None = None

    def session_rows(self) -> list[SessionRow]:
        return msgspec.json.Decoder(SessionRow).decode_lines(self.sessions)

    def turn_rows(self) -> list[TurnRow]:
        return msgspec.json.Decoder(TurnRow).decode_lines(self.turns)


def script_hash(script: Script) -> int:
    """Of all that shapes what the customer says, so that two runs can be paired across a change of catalog."""
    target, decoy = script.target, script.decoy
    facts = (target.id, target.title, target.category, target.mentions, target.store, target.price)
    other = decoy and (decoy.category, decoy.card)
    spoken = (script.scenario, script.profile, script.card, script.override, script.case, facts, other)
    return int.from_bytes(hashlib.sha256(jsontext.dumps(spoken)).digest()[:8]) >> 1


def task_of(script: Script, persona: str, *, position: int = 0, source: str = "", trial: int = 0) -> Task:
    """A task for a script that is not read from a stored run."""
    return Task(position, source, script_hash(script), jsontext.dumps(script).decode(), persona, trial)
