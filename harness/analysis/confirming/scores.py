"""A confirmation's two scores, the precision to expect of them, and their gap to development."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace
from numpy.typing import ArrayLike

from generators.listing import Listing
from generators.public_set import PUBLIC_SHARES, stratum_of
from harness.analysis.confirming.results import Gap
from harness.analysis.exposure.reserve import stratum_counts, stratum_weights
from harness.analysis.statistics.interval import Estimate, estimate
from harness.store.manifest import Group
from harness.store.run import Run

_WORTH_A_NOTE = 0.05


def weighted_score(targets: Sequence[Listing], scores: ArrayLike, shares: Sequence[float]) -> Estimate:
    """The score of a population with these shares of each stratum. Near-duplicates are one cluster."""
    weights = stratum_weights(targets, shares)
    _, cluster = np.unique([listing.family for listing in targets], return_inverse=True)
    return estimate(np.bincount(cluster, weights * np.asarray(scores)), np.bincount(cluster, weights))


def expected_score(targets: Sequence[Listing], typical: ArrayLike, shares: Sequence[float]) -> Estimate:
    """What `weighted_score` would give an agent whose scores spread like the `typical` ones."""
    effective = weighted_score(targets, np.ones(len(targets)), shares).effective_sessions
    count, ordered = round(effective), np.sort(typical)
    # The mean of each of `count` equal slices of that distribution.
    running = np.append(0, ordered.cumsum()) / len(ordered)
    slices = count * np.diff(np.interp(np.linspace(0, 1, count + 1), np.linspace(0, 1, len(running)), running))
    return replace(estimate(slices, np.ones(count)), effective_sessions=effective)


def coverage_notes(targets: Sequence[Listing]) -> list[str]:
    """Says so if the targets lack kinds of product that the weighted score is meant to stand for."""
    absent = sum(share for share, count in zip(PUBLIC_SHARES, stratum_counts(targets), strict=True) if not count)
    if absent < _WORTH_A_NOTE:
        return []
    return [
        f"No target is in the popularity bands that hold {absent:.0%} of the public set. The nearest bands stand in "
        "for them, and the weighted score's interval does not allow for that."
    ]


def gap_to(run: Run, group: Group, uniform: Estimate, weighted: Estimate, uniform_shares: Sequence[float]) -> Gap:
    """Against whichever confirmed score stands for targets more like that group's."""
    ratings = run.scan("scripts").filter(source=group.source).select("popularity").collect()["popularity"]
    shares = np.bincount([stratum_of(count) for count in ratings], minlength=len(PUBLIC_SHARES)) / len(ratings)
    is_popular = np.abs(shares - PUBLIC_SHARES).sum() < np.abs(shares - uniform_shares).sum()
    against, confirmed = ("weighted", weighted) if is_popular else ("uniform", uniform)
    data = next(part.name for part in run.manifest.parts if part.source == group.source)
    return Gap(
        run.id, data, group.exposure["status"], group.played, group.score, against, confirmed.score - group.score
    )
