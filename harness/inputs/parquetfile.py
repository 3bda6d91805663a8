"""Parquet, read through DuckDB a few rows at a time."""

import glob
from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from harness.inputs import limits
from harness.inputs.jsonfile import Record
from harness.inputs.refusal import refusal, shown
from harness.inputs.table import Table
from harness.inputs.textfile import TextFile

_BATCH = 64
_FROM = "FROM read_parquet(?, hive_partitioning = false)"
_SETTINGS: dict[str, str | bool | int | float | list[str]] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "threads": 1,
    "temp_directory": "",
}


def parquet_table(file: TextFile) -> Table:
    """Raises `BadInput` for a damaged file, and for one that unpacks beyond the limits."""
    with _connection(file) as (connection, pattern):
        sizes = "SELECT coalesce(sum(total_uncompressed_size), 0) FROM parquet_metadata(?)"
        file.check_size(connection.execute(sizes, [pattern]).fetchall()[0][0])
        names = [column[0] for column in connection.execute(f"SELECT * {_FROM} LIMIT 0", [pattern]).description]
    return Table(names, None, lambda needed: _records(file, list(needed)))


def _records(file: TextFile, names: list[str]) -> Iterator[Record]:
    number = size = 0
    with _connection(file) as (connection, pattern):
        quoted = ", ".join('"{}"'.format(name.replace('"', '""')) for name in names)
        rows = connection.execute(f"SELECT {quoted} {_FROM}", [pattern])
        while batch := rows.fetchmany(_BATCH):
            for values in batch:
                number += 1
                # Repeated values are stored once, so the file's own sizes do not bound what it holds.
                size += (length := len(str(values)))
                file.check_size(size)
                if length > limits.MAX_LINE:
                    problem = f"the row is longer than {limits.in_mib(limits.MAX_LINE)}"
                    raise refusal(file.path, f"row {number}", problem, "Shorten or remove it.")
                yield Record(f"row {number}", dict(zip(names, values, strict=True)))
    file.check_unchanged()


@contextmanager
def _connection(file: TextFile) -> Iterator[tuple[duckdb.DuckDBPyConnection, str]]:
    try:
        with duckdb.connect(config=_SETTINGS) as connection:
            connection.execute("SET enable_progress_bar = false")
            yield connection, glob.escape(str(file.path.absolute()))
    # A column name or a message of DuckDB's that is not UTF-8 arrives as a RuntimeError.
    except (duckdb.Error, UnicodeError, RuntimeError) as error:
        problem = f"it cannot be read as Parquet ({shown(str(error))})"
        raise refusal(file.path, None, problem, "Export it again, and do not gzip it.") from None
