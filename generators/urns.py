"""A seeded draw of targets, in an order of which every prefix is a fair sample."""

import heapq
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, count, islice
from random import Random

from generators.family import text_hash
from generators.listing import Listing


@dataclass(frozen=True)
class Urn:
    """Gives `quota` of its shuffled `members`, and none again before all have had a turn."""

    members: Sequence[Listing]
    quota: int

    def __iter__(self) -> Iterator[Listing]:
        return islice(chain.from_iterable(map(self._round, count())), self.quota)

    def popularity(self) -> Counter[int]:
        """How many of the draws have each number of ratings."""
        rounds, rest = divmod(self.quota, len(self.members))
        tally = Counter(listing.popularity for listing in self._round(rounds)[:rest])
        if rounds:
            once = Counter(listing.popularity for listing in self.members)
            tally.update({popularity: rounds * times for popularity, times in once.items()})
        return tally

    def _round(self, number: int) -> list[Listing]:
        # Each round starts elsewhere, or a target could meet the same scenario every time.
        start = text_hash(str(number)) % len(self.members)
        return [*self.members[start:], *self.members[:start]]


def interleave(urns: Sequence[Urn], rng: Random) -> Iterator[str]:
    """The ids that the urns give, with each urn's spread evenly over the whole."""
    if len(urns) == 1:
        return (listing.id for listing in urns[0])
    return (product_id for _, product_id in heapq.merge(*(_timed(urn, rng) for urn in urns)))


def quartiles(urns: Sequence[Urn]) -> tuple[int, ...]:
    """Of the number of ratings, over all draws."""
    tally = sum((urn.popularity() for urn in urns), Counter[int]())
    values = sorted(tally)
    reached = list(accumulate(tally[value] for value in values))
    return tuple(values[bisect_right(reached, reached[-1] * quarter // 4)] for quarter in (1, 2, 3))


def _timed(urn: Urn, rng: Random) -> Iterator[tuple[float, str]]:
    quota, jitter = urn.quota, rng.random
    return (((place + jitter()) / quota, listing.id) for place, listing in enumerate(urn))
