"""How far an agent disagrees with itself when it plays the same sessions again."""

import polars as pl

from harness.analysis.comparing.results import Noise

_Z_95 = 1.96


def noise_of(sessions: pl.LazyFrame) -> Noise | None:
    """From rows of one run's `sessions` table. None unless some session was played more than once."""
    hits, plays = pl.col("hit").sum().cast(pl.Float64), pl.len().cast(pl.Float64)
    repeated = sessions.group_by("position", "persona").agg(
        pl.len(), pl.var("score"), flips=2 * hits * (plays - hits) / (plays * (plays - 1))
    )
    figures = repeated.filter(pl.col("len") > 1).select(
        pl.max("len"), pl.mean("flips"), _Z_95 * (2 * pl.sum("score")).sqrt() / pl.len()
    )
    trials, flip_rate, floor = figures.collect().row(0)
    return Noise(trials, round(flip_rate, 6), round(floor, 6)) if trials else None
