"""Random choices that depend on nothing but their key."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")

_GRAIN = 4096
_RESERVE = 1 << 96
_FULL = 1 << 512


class Dice:
    """Draws from a hash chain. Seeding `random.Random` costs ten times as much, and may change with Python."""

    __slots__ = ("_act", "_owner", "_pool", "_state")

    def __init__(self, owner: str, act: str) -> None:
        self._owner = owner
        self._act = act
        self._state = b""
        self._pool = 0

    def about(self, subject: str) -> "Dice":
        """Dice that fall the same way whenever this edit meets this subject in this session, in whichever act."""
        return Dice(self._owner, f"\0{subject}")

    def below(self, limit: int) -> int:
        """A whole number from 0 to `limit - 1`."""
        if self._pool < _RESERVE:
            self._state = blake2b(self._state or f"{self._owner}\0{self._act}".encode(errors="surrogatepass")).digest()
            self._pool = int.from_bytes(self._state) | _FULL
        self._pool, drawn = divmod(self._pool, limit)
        return drawn

    def chance(self, probability: float) -> bool:
        """True this often."""
        return self.below(_GRAIN) < probability * _GRAIN

    def pick(self, options: Sequence[T]) -> T:
        """One of the options."""
        return options[self.below(len(options))]

    def sample(self, options: Sequence[T], count: int) -> list[T]:
        """Up to `count` different options, in random order."""
        left = list(options)
        return [left.pop(self.below(len(left))) for _ in range(min(count, len(left)))]
