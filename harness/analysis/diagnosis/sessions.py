"""Each session's floor, ceiling and cause, a few shards at a time."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import polars as pl

from harness.analysis.diagnosis.causes import CAUSE
from harness.analysis.diagnosis.signals import read_signals
from harness.store.run import Run
from protocol.reply import TOP_K
from protocol.scoring import MAX_TURNS, Hit, session_score

_CHUNK_BYTES = 2 * 2**20
_SCHEMA = {
    "position": pl.Int64,
    **dict.fromkeys(("sample_id", "persona"), pl.String),
    "trial": pl.Int64,
    **dict.fromkeys(("source", "scenario_type"), pl.String),
    "hit": pl.Boolean,
    **dict.fromkeys(("score", "floor", "ceiling", "lost"), pl.Float64),
    **dict.fromkeys(("cause", "retrieval"), pl.String),
    **dict.fromkeys(("dropped_at", "exclusion_slates", "broke_exclusion", "price_slates", "broke_price"), pl.Int64),
}
_SCORES = [session_score(Hit(turn + 1, rank + 1)) for turn in range(MAX_TURNS) for rank in range(TOP_K)]


def session_causes(run: Run, source: str | None = None) -> pl.LazyFrame:
    """One row for each played session of one source or of all. `cause` is null where nothing was `lost`."""
    parts = [pl.defer(partial(_judged, run, shards, source), schema=_SCHEMA) for shards in _chunks(run)]
    return pl.concat(parts, parallel=False) if parts else pl.LazyFrame(schema=_SCHEMA)


def judged_chunks(run: Run, source: str | None = None) -> Iterator[pl.DataFrame]:
    """The rows of `session_causes`, in frames whose size does not grow with the run."""
    return (_judged(run, shards, source) for shards in _chunks(run))


def _chunks(run: Run) -> Iterator[list[Path]]:
    chunk, size = [], 0
    for path in run.shards("sessions"):
        chunk.append(path)
        size += (run.tables / "turns" / path.name).stat().st_size
        if size > _CHUNK_BYTES:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def _judged(run: Run, shards: Sequence[Path], source: str | None) -> pl.DataFrame:
    # A session that ended before any slate could count had its first chance in the next turn at best.
    first = pl.col("first_counting").fill_null(pl.col("turns") + 1)
    bounded = read_signals(run, shards, source).lazy()
    bounded = bounded.with_columns(floor=_paged(first, pl.col("category_place")), ceiling=_paged(first, pl.lit(1)))
    judged = bounded.with_columns(lost=(pl.col("ceiling") - pl.col("score")).round(9)).with_columns(cause=CAUSE)
    return judged.select(pl.col(name).cast(kind) for name, kind in _SCHEMA.items()).collect()


def _paged(first_turn: pl.Expr, place: pl.Expr) -> pl.Expr:
    """The score of the product at this place of a list that is shown ten a turn, from `first_turn` on."""
    slot = (first_turn - 1) * TOP_K + place - 1
    return slot.replace_strict(range(len(_SCORES)), _SCORES, default=0.0, return_dtype=pl.Float64)
