"""The unseen sessions of a confirmation, and the reasons to refuse one."""

from collections.abc import Sequence
from dataclasses import dataclass

from generators.family import SMALLEST_CATALOG_WITH_RESERVE
from generators.listing import Listing
from generators.public_set import STRATA
from harness.analysis.confirming.results import Stratum
from harness.analysis.exposure.git import ignoring_rule
from harness.analysis.exposure.ledger import Ledger
from harness.analysis.exposure.reserve import draw_split, stratum_counts, stratum_shares, unseen_reserve
from harness.analysis.exposure.targets import Targets
from harness.inputs.catalog import Catalog
from harness.inputs.dataset import Dataset
from protocol.errors import BadInput

FEWEST_TARGETS = 50
MOST_SESSIONS = 800


@dataclass(frozen=True)
class Split:
    """`targets` has one entry a session. `strata` is empty for a dataset."""

    targets: list[Listing]
    strata: list[Stratum]


def check_ledger(ledger: Ledger, *, demo: bool) -> None:
    """Raise `BadInput` unless the ledger is whole and will be kept."""
    if not demo and (rule := ignoring_rule(ledger.folder)):
        raise BadInput(
            f"git ignores the ledger {ledger.folder} ({rule}), so the next checkout would take spent targets for "
            "unseen.\nChange that rule, and commit the ledger."
        )
    if missing := ledger.missing():
        raise BadInput(
            f"the ledger {ledger.folder} lacks events that others refer to (*-{missing[0]}.json), so what is unseen "
            "cannot be told.\nHave them committed or restored. If they are lost, run `footfall ledger --write-off`."
        )


def check_unseen(ledger: Ledger, targets: Targets, name: str) -> None:
    """Raise `BadInput` if any of the targets has been seen."""
    exposure = ledger.exposure(targets)
    if exposure.seen_targets:
        raise BadInput(
            f"{name} cannot confirm anything, as it is {exposure.describe()}.\n"
            "Bring sessions whose targets were never played, or leave out --dataset to draw from the reserve."
        )


def dataset_split(dataset: Dataset, catalog: Catalog, ledger: Ledger) -> Split:
    """The user's own sessions. Raises `BadInput` unless they are enough, and all unseen."""
    targets = [catalog.listings[session.target] for session in dataset]
    check_unseen(ledger, Targets.of(targets), dataset.name)
    if (distinct := len({listing.family for listing in targets})) < FEWEST_TARGETS:
        raise BadInput(
            f"{dataset.name} has {distinct} unseen targets, counting near-duplicates once, and a confirmation needs "
            f"{FEWEST_TARGETS}.\nAdd sessions, or leave out --dataset to draw from the reserve."
        )
    return Split(targets, [])


def reserve_split(catalog: Catalog, ledger: Ledger, *, count: int | None, seed: str) -> Split:
    """A draw from the reserve less the ledger. Raises `BadInput` if too little is left."""
    if count is not None and not FEWEST_TARGETS <= count <= MOST_SESSIONS:
        raise BadInput(
            f"--sessions {count}: a confirmation draws from {FEWEST_TARGETS} to {MOST_SESSIONS} unseen targets."
        )
    listings = list(catalog.listings.values())
    unseen = unseen_reserve(listings, ledger)
    drawn = draw_split(unseen, catalog_shares(listings), count=count or MOST_SESSIONS, seed=seed)
    if len(drawn) < FEWEST_TARGETS:
        reason = (
            f"a catalog of under {SMALLEST_CATALOG_WITH_RESERVE} products has no reserve"
            if len(listings) < SMALLEST_CATALOG_WITH_RESERVE
            else f"{len(unseen)} are left in the reserve, and at most half of each popularity band may be taken"
        )
        raise BadInput(
            f"fewer than {FEWEST_TARGETS} unseen targets can be drawn from {catalog.name}: {reason}.\n"
            "Use a catalog with more new products, or bring unseen sessions with --dataset."
        )
    spent = {listing.family for listing in drawn}
    left = [listing for listing in unseen if listing.family not in spent]
    return Split(drawn, list(map(Stratum, STRATA, *map(stratum_counts, (unseen, drawn, left)))))


def catalog_shares(listings: Sequence[Listing]) -> list[float]:
    """How the published products spread over the popularity strata."""
    return stratum_shares([listing for listing in listings if listing.published] or listings)
