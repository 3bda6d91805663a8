"""Reduces each session's turns to the counts by which its cause is told."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from harness.analysis.diagnosis.retrieval import trace_misses
from harness.store.run import Run

KEY = ("position", "persona", "trial")

_TURN, _ACT, _COUNTS = pl.col("turn"), pl.col("act"), pl.col("counts")
_SESSION = (
    *KEY,
    "sample_id",
    "source",
    "scenario_type",
    "target",
    "hit",
    "best_rank",
    "score",
    "end_reason",
    "turns",
    "faults",
)
_TURNS = (*KEY, "turn", "act", "counts", "ask_attribute", "recommendations", "target_rank", "excluded", "price_limit")
_COUNTED = ("passed", "passed_since_clue", "repeated", "leading", "astray", "stale", "breaking")
_TURNS_AFTER_CLUE = 2


def read_signals(run: Run, shards: Sequence[Path], source: str | None) -> pl.DataFrame:
    """One row for each session in these shards of the `sessions` table.

    `passed` counts the products shown ahead of the target in slates that counted, and `repeated` is a part of it.
    `leading` counts those that came first in a slate, until soon after the last clue: what the agent believed, before
    it began to page. Its parts are `astray` (of another category), `stale` (of a category shown before a change of
    mind) and `breaking` (a stated limit).
    """
    rows = pl.scan_parquet(list(shards), glob=False).select(*_SESSION, "wishes_said")
    played = (rows if source is None else rows.filter(source=source)).collect().with_row_index("session")
    near = pl.col("position").is_between(
        *played.select(pl.min("position"), last=pl.max("position")).fill_null(0).row(0)
    )
    scripts = run.scan("scripts").filter(near).select("position", "category", "twins", "wishes", "category_place")
    sessions = played.lazy().join(scripts, on="position")
    stored = pl.scan_parquet([run.tables / "turns" / path.name for path in shards], glob=False)
    turns = _turns(stored.select(_TURNS), sessions).collect().lazy()
    missed = stored.drop_nulls("explain").join(played.lazy().filter(hit=False), on=KEY, maintain_order="left")
    fates = trace_misses(missed.select("session", "target", "turn", "explain").collect())
    for signals in (_of_questions(turns), _of_products(turns, run.scan("products")), fates.lazy()):
        sessions = sessions.join(signals, on="session", how="left")
    return sessions.with_columns(pl.col(*_COUNTED, "broke_exclusion", "broke_price").fill_null(0)).collect()


def _turns(turns: pl.LazyFrame, sessions: pl.LazyFrame) -> pl.LazyFrame:
    """A session's turns are stored together and in order, and they stay so."""
    own = sessions.select(*KEY, "session", wanted="category")
    last_clue = _TURN.filter(_ACT.is_in(["open", "reveal", "override"])).max().over("session")
    return turns.join(own, on=KEY, maintain_order="left").with_columns(last_clue=last_clue)


def _of_questions(turns: pl.LazyFrame) -> pl.LazyFrame:
    asked, slate = pl.col("ask_attribute"), pl.col("recommendations").list.len()
    # `other` may fairly be asked until it has been declined.
    again = ~pl.struct("session", asked).is_first_distinct() & ((asked != "other") | (_ACT == "decline"))
    marked = turns.with_columns(
        unasked=(_ACT == "nudge") & asked.shift().is_null(),
        asked_again=again & asked.is_not_null() & (pl.col("last_clue") <= _TURN),
        empty=_COUNTS & (slate == 0),
        declined=_ACT == "decline",
        exclusion_slates=pl.col("excluded").is_not_null() & (slate > 0),
        price_slates=pl.col("price_limit").is_not_null() & (slate > 0),
        first_counting=pl.when(_COUNTS).then(_TURN),
        early_rank=pl.when(~_COUNTS).then("target_rank"),
        last_slate=slate,
    )
    return marked.group_by("session").agg(
        pl.sum("unasked", "asked_again", "empty", "declined", "exclusion_slates", "price_slates"),
        pl.min("first_counting", "early_rank", "last_clue"),
        pl.last("last_slate"),
    )


def _of_products(turns: pl.LazyFrame, products: pl.LazyFrame) -> pl.LazyFrame:
    slates = turns.filter(pl.col("recommendations").list.len() > 0).rename({"recommendations": "id"})
    places = slates.with_columns(rank=pl.int_ranges(1, pl.col("id").list.len() + 1)).explode("id", "rank")
    shown = places.join(products.select("id", "category", "price", "mentions"), on="id", maintain_order="left")
    ruled_out = pl.col("mentions").list.set_intersection(pl.col("excluded")).list.len() > 0
    too_dear = pl.col("price") > pl.col("price_limit")
    passed = _COUNTS & (pl.col("rank") < pl.col("target_rank")).fill_null(True)
    is_new = pl.struct("session", "counts", "id").is_first_distinct()
    leading = passed & (pl.col("rank") == 1) & (pl.col("last_clue") + _TURNS_AFTER_CLUE >= _TURN)
    astray = leading & (pl.col("category") != pl.col("wanted"))
    marked = shown.with_columns(ruled_out=ruled_out, too_dear=too_dear).with_columns(
        passed=passed,
        passed_since_clue=passed & is_new & (pl.col("last_clue") <= _TURN),
        repeated=passed & ~is_new,
        leading=leading,
        astray=astray,
        stale=astray & (~_COUNTS).any().over("session", "category"),
        breaking=leading & (pl.col("ruled_out") | pl.col("too_dear")),
    )
    return marked.group_by("session").agg(
        pl.sum(*_COUNTED),
        broke_exclusion=_TURN.filter("ruled_out").n_unique(),
        broke_price=_TURN.filter("too_dear").n_unique(),
    )
