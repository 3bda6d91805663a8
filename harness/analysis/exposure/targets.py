"""A set of targets as the ledger knows them: digests of product ids and family keys."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from generators.family import text_hash
from generators.listing import Listing
from generators.public_set import is_public

Digests = NDArray[np.int64]
Mask = NDArray[np.bool_]

_STORED = "<i8"


@dataclass(frozen=True)
class Targets:
    """One entry per distinct product, in the order first given."""

    ids: Digests
    families: Digests
    public: Mask

    @classmethod
    def of(cls, listings: Iterable[Listing]) -> "Targets":
        """The targets with these listings. Repeats count once."""
        distinct = {listing.id: listing for listing in listings}
        return cls(
            np.fromiter(map(text_hash, distinct), np.int64),
            np.fromiter((listing.family for listing in distinct.values()), np.int64),
            np.fromiter(map(is_public, distinct.values()), np.bool_),
        )


def pack(digests: Digests) -> bytes:
    """Digests as an event stores them."""
    return digests.astype(_STORED).tobytes()


def unpack(stored: bytes) -> Digests:
    """The inverse of `pack`."""
    return np.frombuffer(stored, _STORED)


def among(digests: Digests, ordered: Digests) -> Mask:
    """Which digests are in the sorted array."""
    if not len(ordered):
        return np.zeros(len(digests), np.bool_)
    found: Mask = ordered[np.searchsorted(ordered, digests).clip(max=len(ordered) - 1)] == digests
    return found
