"""A confirmation's two scores, the precision to expect of them, and their gap to development."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import astuple, replace
from numpy.typing import ArrayLike

from generators.listing import Listing
from generators.public_set import PUBLIC_SHARES, stratum_of
from harness.analysis.confirming.results import Gap
from harness.analysis.exposure.reserve import stratum_counts, stratum_weights
from harness.analysis.statistics.interval import Estimate, estimate
from harness.store.manifest import Group
from harness.store.run import Run

_WORTH_A_NOTE = 0.05
_SIMULATED_PLAYS = 100


def weighted_score(targets: Sequence[Listing], scores: ArrayLike, shares: Sequence[float]) -> Estimate:
    """The score of a population with these shares of each stratum. Near-duplicates are one cluster."""
    weights = stratum_weights(targets, shares)
    _, cluster = np.unique([listing.family for listing in targets], return_inverse=True)
    return estimate(np.bincount(cluster, weights * np.asarray(scores)), np.bincount(cluster, weights))


def expected_score(targets: Sequence[Listing], typical: Sequence[float], shares: Sequence[float]) -> Estimate:
    """The mean of `weighted_score` over simulated plays by an agent whose scores spread like the `typical` ones."""
    rng, scores = np.random.default_rng(0), np.asarray(typical)
    plays = (weighted_score(targets, rng.choice(scores, len(targets)), shares) for _ in range(_SIMULATED_PLAYS))
    mean = Estimate(*np.mean([astuple(found) for found in plays], axis=0).tolist())
    return replace(mean, score=float(scores.mean()))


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
