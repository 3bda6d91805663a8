"""Queries the stored runs."""

from pathlib import Path

import duckdb
import msgspec
import polars as pl

from harness.inputs.settings import resolve_settings
from harness.jobs.playing.listener import Listener
from harness.jobs.writing.output import check_output, output_file
from harness.store.overview import survey
from harness.store.views import connect
from protocol.errors import BadInput, RunFailed

_VIEWS = "The views are runs, groups, scripts, sessions, turns and products; DESCRIBE turns lists columns."
_FORMULA = r"^([=+\-@\t\r])"
_WRITING = (duckdb.StatementType.COPY, duckdb.StatementType.EXPORT)


def sql(
    query: str,
    *,
    results: str | Path | None = None,
    output: str | Path | None = None,
    force: bool = False,
    listener: Listener | None = None,
) -> pl.DataFrame:
    """The rows of a DuckDB query over all runs. They are also written to `output`, a .parquet or .csv file."""
    if output is not None and check_output(output, force=force).suffix.lower() not in (".parquet", ".csv"):
        raise BadInput(f"--output {output}: name a .parquet or a .csv file.")
    runs, unreadable = survey(resolve_settings({"results": results}).results)
    for error in unreadable:
        (listener or Listener()).note(f"Left out: {error}")
    try:
        with connect(runs, unreadable) as connection:
            statements = connection.extract_statements(query)
            if any(statement.type in _WRITING for statement in statements):
                raise BadInput("`sql` only reads. Use SELECT, and --output FILE to write the rows.")
            relation = connection.sql(query) if statements else None
            if relation is None:
                raise BadInput(f"the query gives no rows to show. End it with a SELECT.\n{_VIEWS}")
            rows = _fetched(relation)
    except duckdb.OutOfMemoryException:
        raise RunFailed("the query ran out of memory. Narrow it, for example with WHERE run_id = '...'.") from None
    except (duckdb.Error, pl.exceptions.PolarsError, UnicodeError) as error:
        raise BadInput(f"{error}\n{_VIEWS}") from None
    if output is not None:
        with output_file(output, force=force) as file:
            if Path(output).suffix.lower() == ".csv":
                file.write(as_csv(rows).encode())
            else:
                rows.write_parquet(file)
    return rows


def as_csv(rows: pl.DataFrame) -> str:
    """Lists become JSON. Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    columns = []
    for series in rows:
        if series.dtype.is_nested() or series.dtype in (pl.Binary, pl.Duration):
            series = pl.Series(series.name, [None if v is None else _json(v) for v in series.to_list()], pl.String)
        columns.append(series.str.replace(_FORMULA, "'${1}") if series.dtype == pl.String else series)
    return pl.DataFrame(columns).write_csv()


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _fetched(relation: duckdb.DuckDBPyRelation) -> pl.DataFrame:
    """Polars wants distinct column names, and has no type for an interval or a 128-bit sum."""
    names: list[str] = []
    columns = []
    for number, (name, kind) in enumerate(zip(relation.columns, map(str, relation.types), strict=True), 1):
        names.append(name if name not in names else f"{name}_{number}")
        plain = {"HUGEINT": "BIGINT", "INTERVAL": "VARCHAR"}.get(
            kind, "DOUBLE" if kind.startswith("DECIMAL") and "[" not in kind else None
        )
        columns.append(f"#{number}{f'::{plain}' if plain else ''} AS c{number}")
    rows = pl.DataFrame(relation.project(", ".join(columns)))
    rows.columns = names
    return rows
