"""Lists and opens stored runs."""

from pathlib import Path

import polars as pl

from harness.analysis.summary import summarised
from harness.inputs.settings import resolve_settings
from harness.jobs.playing.result import RunResult
from harness.store.finding import LAST, find_run
from harness.store.overview import runs_frame, survey


def runs(*, results: str | Path | None = None) -> pl.DataFrame:
    """Every run, oldest first, as in the SQL view `runs`. A damaged one is a row that says so."""
    return runs_frame(*survey(resolve_settings({"results": results}).results))


def open_run(run: str | Path = LAST, *, results: str | Path | None = None) -> RunResult:
    """A run by its id, a unique prefix, its tag, its folder, or `"last"`."""
    return RunResult(summarised(find_run(run, resolve_settings({"results": results}).results)))
