"""Chooses the sessions most worth reading, from a run of any size."""

from collections.abc import Iterable, Iterator
from typing import Any

import polars as pl

from harness.analysis.conversations import Key

_CELL = ("source", "persona", "scenario_type", "cause")
_KEY = ("position", "persona", "trial")


class Worst:
    """Keeps `count` sessions, in order of claim: those `named` by position and persona; the worst of each persona,
    scenario and cause; misses; hits. Within each, those cells take turns, so that none crowds out the rest.
    """

    def __init__(self, count: int, named: Iterable[tuple[int, str]]) -> None:
        self._count = count
        self._named = [f"{position} {persona}" for position, persona in named]
        self._kept: list[pl.DataFrame] = []

    def watching(self, chunks: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
        """Passes on frames of judged sessions, and takes its pick from each."""
        name, place = pl.format("{} {}", "position", "persona"), pl.int_range(pl.len()).over(_CELL)
        is_named = name.is_in(pl.Series(self._named, dtype=pl.String).implode()) & name.is_first_distinct()
        for chunk in chunks:
            rows = pl.concat([*self._kept, chunk]).lazy().sort("score", *_KEY)
            claims = (~is_named, place > 0, "hit", pl.col("cause").is_null(), place, "score", *_KEY)
            self._kept = [rows.sort(claims).head(self._count).collect()]
            yield chunk

    def sessions(self) -> dict[Key, dict[str, Any]]:
        """Each with its `cause` and `retrieval`."""
        rows = (row for frame in self._kept for row in frame.select(*_KEY, "cause", "retrieval").iter_rows())
        return {row[:3]: {"cause": row[3], "retrieval": row[4]} for row in rows}
