"""Which products generated sessions may target, and how many to take from each popularity stratum."""

from collections.abc import Iterable, Sequence
from typing import Literal, get_args

from generators.apportion import apportion
from generators.family import in_reserve
from generators.listing import Listing
from generators.public_set import PUBLIC_SHARES, STRATA, is_public, stratum_of
from protocol.errors import BadInput

Targets = Literal["popular", "uniform", "all"]
TARGETS: tuple[Targets, ...] = get_args(Targets)


def eligible_targets(listings: Sequence[Listing]) -> list[Listing]:
    """The published products outside the reserve and the public set, in order of id."""
    size = len(listings)
    published = [listing for listing in listings if listing.published]
    unreserved = [listing for listing in published if not in_reserve(listing.family, size)]
    eligible = [listing for listing in unreserved if not is_public(listing)]
    if not eligible:
        raise BadInput(
            f"no product of this catalog can be the target of a generated session: of {size:,}, "
            f"{size - len(published):,} are unpublished, {len(published) - len(unreserved):,} are in the reserve "
            f"and {len(unreserved):,} belong to the public set.\n"
            "Use a catalog with more published products, or play sessions of your own with --dataset."
        )
    return sorted(eligible, key=lambda listing: listing.id)


def by_stratum(listings: Iterable[Listing]) -> list[list[Listing]]:
    """The listings of each popularity stratum, least popular first, each in the order given."""
    strata: list[list[Listing]] = [[] for _ in STRATA]
    for listing in listings:
        strata[stratum_of(listing.popularity)].append(listing)
    return strata


def matched_quotas(count: int, supply: Sequence[int]) -> list[int]:
    """Sessions for each stratum, as near the public set's shares as can be while no product repeats needlessly.

    Up to the whole supply no product is taken twice. Past it, each is taken once, and the repeats go
    to the strata that fall short.
    """
    wanted = apportion(count, PUBLIC_SHARES)
    spare = count - sum(supply)
    if spare <= 0:
        return _spill(wanted, supply)
    wanted = _spill(wanted, [count if size else 0 for size in supply])
    short = [max(quota - size, 0) for quota, size in zip(wanted, supply, strict=True)]
    return [size + repeats for size, repeats in zip(supply, apportion(spare, short), strict=True)]


def _spill(wanted: Sequence[int], room: Sequence[int]) -> list[int]:
    """Pass what a stratum has no room for to the next less popular one, and what is then left back up."""
    quotas = list(wanted)
    excess = 0
    for stratum in (*reversed(range(len(quotas))), *range(len(quotas))):
        due = quotas[stratum] + excess
        quotas[stratum] = min(due, room[stratum])
        excess = due - quotas[stratum]
    return quotas
