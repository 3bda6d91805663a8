"""SQL views over every run in a results folder. DuckDB runs in memory, so any number of commands can query at once."""

import glob
from collections.abc import Sequence

import duckdb
import polars as pl

from harness.store.overview import groups_frame, runs_frame
from harness.store.run import TABLES, Run, Unreadable
from harness.store.tables import frame_of


class _Stream:
    """A frame that shows only Arrow's C interface, which DuckDB reads without pyarrow."""

    def __init__(self, frame: pl.DataFrame) -> None:
        self._frame = frame

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._frame.__arrow_c_stream__(requested_schema)


def connect(runs: Sequence[Run], unreadable: Sequence[Unreadable]) -> duckdb.DuckDBPyConnection:
    """The views `runs`, `groups`, `scripts`, `sessions`, `turns` and `products`."""
    offline = {"autoinstall_known_extensions": False, "autoload_known_extensions": False, "temp_directory": ""}
    connection = duckdb.connect(config=offline)  # type: ignore[arg-type]
    connection.execute("SET python_enable_replacements = false; SET enable_progress_bar = false")
    connection.from_arrow(_Stream(runs_frame(runs, unreadable))).create("runs")
    connection.from_arrow(_Stream(groups_frame(runs))).create("groups")
    for table in TABLES:
        if paths := [glob.escape(str(path)) for run in runs for path in run.shards(table)]:
            connection.read_parquet(paths, hive_partitioning=False).create_view(table)
        else:
            connection.from_arrow(_Stream(frame_of(table, b"", ""))).create(table)
    return connection
