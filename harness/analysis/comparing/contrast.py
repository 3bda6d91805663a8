"""Tests a family of paired differences. `compare` and the stress gate both judge with this."""

from collections.abc import Sequence

import polars as pl

from harness.analysis.comparing.results import Contrast, Verdict
from harness.analysis.statistics.paired import Paired, holm

# Means over trials differ in their last bits with the order of the sum.
GAIN = (pl.col("candidate_score") - pl.col("baseline_score")).round(9)


def contrasts(groups: Sequence[pl.DataFrame], *, level: float = 0.05, only_worse: bool = False) -> list[Contrast]:
    """One contrast for each non-empty frame of `target`, `baseline_score` and `candidate_score`.

    Holm's correction holds the chance of any wrong verdict among them to `level`. With `only_worse` the tests are
    one-sided, and no verdict is `better`.
    """
    clusters = [pairs.group_by("target").agg(GAIN.sum().alias("gain"), pl.len()) for pairs in groups]
    tests = [Paired(frame["gain"].to_numpy(), frame["len"].to_numpy()) for frame in clusters]
    corrected = holm([test.p_worse() if only_worse else test.p_value() for test in tests])
    found = []
    for pairs, targets, test, p_value in zip(groups, clusters, tests, corrected, strict=True):
        difference = test.test()
        verdict: Verdict = "not_detectable" if p_value >= level else "better" if test.delta > 0 else "worse"
        tallies = pairs.select(
            pl.mean("baseline_score", "candidate_score").round(9),
            wins=(GAIN > 0).sum(),
            losses=(GAIN < 0).sum(),
            ties=(GAIN == 0).sum(),
        )
        found.append(
            Contrast(
                sessions=len(pairs),
                targets=len(targets),
                delta=round(difference.delta, 9) + 0.0,
                low=round(difference.low, 6),
                high=round(difference.high, 6),
                p_value=p_value,
                verdict=verdict,
                detectable=round(test.detectable(one_sided_level=level / len(groups) / (1 if only_worse else 2)), 6),
                **tallies.row(0, named=True),
            )
        )
    return found
