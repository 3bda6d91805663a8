"""A cap on what one command may ask of an agent."""

from harness.play.batch import Played
from protocol.errors import RunFailed
from protocol.scoring import MAX_TURNS

CALLS_PER_SESSION = MAX_TURNS + 1
"""At most: one `reset` and ten turns."""
DEFAULT_MAX_CALLS = 10_000
"""For an agent with a URL or a credential."""


class CapReached(RunFailed):
    """The command has spent what it was allowed to."""


class Budget:
    """A session starts only if its longest course fits, so the cap on calls is never passed."""

    def __init__(self, *, max_calls: int | None = None, max_tokens: int | None = None) -> None:
        self.max_calls, self.max_tokens = max_calls, max_tokens
        self.calls = self.tokens = 0

    def grant(self, sessions: int) -> int:
        """Reserve calls for up to this many sessions, and return how many may start."""
        if self.max_tokens is not None:
            sessions = min(sessions, int(self.tokens < self.max_tokens))
        if self.max_calls is not None:
            sessions = min(sessions, (self.max_calls - self.calls) // CALLS_PER_SESSION)
        self.calls += sessions * CALLS_PER_SESSION
        return sessions

    def settle(self, granted: int, played: Played | None = None) -> None:
        """Give back what was reserved and not used."""
        self.calls += (played.calls if played else 0) - granted * CALLS_PER_SESSION
        self.tokens += played.tokens if played else 0

    def refusal(self) -> CapReached:
        if self.max_tokens is not None and self.tokens >= self.max_tokens:
            return CapReached(f"the agent has used {self.tokens:,} tokens, which reaches the cap. Raise --max-tokens.")
        return CapReached(
            f"another session could pass the cap of {self.max_calls:,} calls to the agent ({self.calls:,} made).\n"
            "Raise it with --max-calls; --dry-run prints the most that a command can make."
        )
