"""Drawing a confirmation's targets from the reserve, and weighting them back to a population."""

import heapq
from collections.abc import Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray

from generators.family import in_reserve
from generators.listing import Listing
from generators.public_set import PUBLIC_SHARES, STRATA, stratum_of
from generators.targets import by_stratum
from harness.analysis.exposure.ledger import Ledger
from harness.analysis.exposure.targets import Targets


def unseen_reserve(listings: Sequence[Listing], ledger: Ledger) -> list[Listing]:
    """The published products of the reserve that are neither public nor in the ledger, in order of id."""
    reserve = [listing for listing in listings if in_reserve(listing.family, len(listings))]
    seen = ledger.seen(Targets.of(reserve))
    unseen = (listing for listing, known in zip(reserve, seen, strict=True) if listing.published and not known)
    return sorted(unseen, key=lambda listing: listing.id)


def draw_split(unseen: Sequence[Listing], catalog_shares: Sequence[float], *, count: int, seed: str) -> list[Listing]:
    """Up to `count` targets in random order, and at most half of any stratum."""
    rng = Random(seed)
    strata = by_stratum(unseen)
    quotas = _quotas(count, [len(members) // 2 for members in strata], catalog_shares)
    drawn = [listing for members, quota in zip(strata, quotas, strict=True) for listing in rng.sample(members, quota)]
    rng.shuffle(drawn)
    return drawn


def stratum_counts(listings: Sequence[Listing]) -> list[int]:
    """How many of the listings lie in each popularity stratum."""
    return [len(members) for members in by_stratum(listings)]


def stratum_shares(listings: Sequence[Listing]) -> list[float]:
    """The share of the listings in each popularity stratum."""
    return [count / len(listings) for count in stratum_counts(listings)]


def stratum_weights(targets: Sequence[Listing], shares: Sequence[float]) -> NDArray[np.float64]:
    """A weight for each session's target that gives every stratum its share.

    The share of a stratum with no session goes to the nearest that has one.
    """
    strata = np.array([stratum_of(listing.popularity) for listing in targets])
    counts = np.bincount(strata, minlength=len(STRATA))
    filled = np.flatnonzero(counts)
    nearest = filled[np.abs(np.arange(len(STRATA))[:, None] - filled).argmin(axis=1)]
    weights: NDArray[np.float64] = np.bincount(nearest, shares, len(STRATA))[strata] / counts[strata]
    return weights


def _quotas(count: int, room: Sequence[int], catalog_shares: Sequence[float]) -> list[int]:
    """Give each session to the stratum where it takes most off the summed variance of the two scores."""
    need = [uniform**2 + popular**2 for uniform, popular in zip(catalog_shares, PUBLIC_SHARES, strict=True)]
    places = (
        (taken * (taken + 1) / need[stratum], stratum) for stratum, size in enumerate(room) for taken in range(size)
    )
    chosen = [stratum for _, stratum in heapq.nsmallest(count, places)]
    return [chosen.count(stratum) for stratum in range(len(room))]
