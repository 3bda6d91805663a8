"""What the player needs of an agent, wherever it runs."""

from typing import Any, Protocol

from harness.hosting.credentials import Redactor

Answer = tuple[str, Any, float]
"""A status, a value and the agent's own seconds.

With the status `ok` the value is the call's result. Otherwise it is the traceback or the cause, and the
status is one of `exception`, `invalid_reply`, `timeout`, `crash` and `memory`.
"""

FATAL = frozenset(("timeout", "crash", "memory"))
"""After these the session cannot go on."""

MAX_PRINTED = 8192
"""Bytes kept of what the agent prints in one turn."""


class AgentLink(Protocol):
    """One running agent. Only `close` may be called from a second thread."""

    printed: bytearray
    """What the agent has printed since the caller last cleared this."""
    touched: list[tuple[str, str]]
    """The (kind, name) of each file, variable, socket and breach of contract since the caller last cleared this."""
    printed_at_start: str
    explains: bool
    redact: Redactor
    variables: dict[str, str]
    """The environment that it runs in."""

    def start(self) -> None:
        """Have the agent ready, starting it if it is not running. Raises `FootfallError` if it cannot be."""

    def call(self, method: str, *arguments: object) -> Answer:
        """`reset(session_id, profile_json)`, `respond(session_id, message, turn)` or `explain(session_id)`."""

    def stop(self) -> None:
        """Discard the agent's state. `start` begins afresh."""

    def close(self, *, wait: bool = False) -> None:
        """Stop for good, letting an idle agent exit by itself if `wait`."""

    def memory(self) -> int:
        """Resident bytes now, or 0 where that cannot be seen."""

    def share_core(self, together: bool, core: int | None) -> None:
        """Keep the agent and the calling thread on one core (None: the current one), or let both move freely."""


def take_printed(agent: AgentLink) -> str:
    """What the agent has printed since this was last called, without secrets."""
    text, was_cut = agent.redact(agent.printed.decode(errors="replace")), len(agent.printed) > MAX_PRINTED
    agent.printed.clear()
    # The cut may have split a secret, whose first part no longer matches.
    return f"{text[: max(0, len(text) - agent.redact.longest)]} [cut]" if was_cut else text
