"""Where a run's score comes from: hits by turn and rank, and scores by kind of target."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import msgspec
import polars as pl

from generators.public_set import STRATA
from harness.analysis.statistics.interval import score_interval
from harness.store.run import Run
from protocol.scoring import Hit

MAX_CATEGORIES = 12

_TWINS = (1, 2, 4, 11)
_FALLBACK = r"(?m)^fallback:"


class TargetSlice(msgspec.Struct, frozen=True):
    """The played sessions whose targets are of one kind."""

    name: str
    sessions: int
    score: float
    low: float
    high: float


class Breakdown(msgspec.Struct, frozen=True):
    """The played sessions of one source, over all personas."""

    outcomes: Counter[Hit | None]
    popularity: list[TargetSlice]
    ambiguity: list[TargetSlice]
    categories: list[TargetSlice]
    """Those that lose the most score in all."""
    category_count: int


def break_down(run: Run, source: str) -> Breakdown:
    """Memory grows with the catalog at most, not with the run."""
    sessions, scripts = (run.scan(table).filter(source=source) for table in ("sessions", "scripts"))
    ended, totals, facts = pl.collect_all(
        [
            sessions.group_by("first_hit_turn", "best_rank").len(),
            sessions.group_by("target").agg(pl.sum("score"), pl.len()),
            scripts.group_by("target").agg(pl.first("category"), pl.max("popularity", "twins")),
        ],
        engine="streaming",
    )
    targets = totals.join(facts, on="target").sort("target")
    lost = targets.group_by("category").agg(lost=(pl.col("len") - pl.col("score")).sum())
    costliest = lost.sort("lost", "category", descending=[True, False])["category"].head(MAX_CATEGORIES)
    return Breakdown(
        Counter({None if turn is None else Hit(turn, rank): count for turn, rank, count in ended.iter_rows()}),
        _bands(targets, "popularity", STRATA),
        _bands(targets, "twins", _TWINS),
        [_slice(name, targets.filter(targets["category"] == name)) for name in costliest],
        len(lost),
    )


def count_fallbacks(run: Run) -> int:
    """The lines that the agent printed which begin with `fallback:`."""
    lines = run.scan("turns").select(pl.col("printed").str.count_matches(_FALLBACK).sum())
    return int(lines.collect(engine="streaming").item())


def _bands(targets: pl.DataFrame, column: str, edges: Sequence[int]) -> list[TargetSlice]:
    names = [f"{low:,}" if high == low + 1 else f"{low:,} to {high - 1:,}" for low, high in pairwise(edges)]
    band = pl.Series(edges[1:]).search_sorted(targets[column], side="right")
    members = (targets.filter(band == index) for index in range(len(edges)))
    return [
        _slice(name, frame)
        for name, frame in zip([*names, f"{edges[-1]:,} or more"], members, strict=True)
        if len(frame)
    ]


def _slice(name: str, targets: pl.DataFrame) -> TargetSlice:
    totals, counts = targets["score"].to_numpy(), targets["len"].to_numpy()
    return TargetSlice(name, int(counts.sum()), float(totals.sum() / counts.sum()), *score_interval(totals, counts))
