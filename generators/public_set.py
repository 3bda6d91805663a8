"""What generators need to know of the kit's 200 public sessions: which targets to avoid, and how popular they are.

`public_targets.json` holds only digests: `text_hash` of each target's id, and its `family_hash`.
"""

import json
from bisect import bisect_right
from pathlib import Path

from generators.family import text_hash
from generators.listing import Listing

PUBLIC_QUARTILES = (986, 6_846, 18_915)
"""Of the public targets' number of ratings."""

STRATA = (0, 10, 100, 300, 1_000, 3_000, 7_000, 19_000)
"""The fewest ratings that a product of each popularity stratum has, least popular first."""

PUBLIC_SHARES = tuple(targets / 200 for targets in (2, 8, 19, 22, 19, 30, 51, 49))
"""The share of the public targets in each stratum."""

_DIGESTS = json.loads(Path(__file__).with_name("public_targets.json").read_bytes())
_IDS = frozenset(int(digest, 16) for digest in _DIGESTS["ids"])
_FAMILIES = frozenset(int(digest, 16) for digest in _DIGESTS["families"])


def is_public(listing: Listing) -> bool:
    """Whether this is a target of the public set, or a near-duplicate of one."""
    return listing.family in _FAMILIES or is_public_id(listing.id)


def is_public_id(product_id: str) -> bool:
    """Whether this is the id of a target of the public set."""
    return text_hash(product_id) in _IDS


def stratum_of(popularity: int) -> int:
    """The index into `STRATA` and `PUBLIC_SHARES` for a product with this many ratings."""
    return bisect_right(STRATA, popularity) - 1
