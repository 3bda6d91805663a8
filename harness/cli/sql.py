"""`footfall sql`."""

from typing import Annotated, Any

import typer

import harness
from harness.cli.command import Json, command
from harness.cli.progress import TerminalListener
from harness.cli.terminal import note, print_json, print_table, say

_TABLE_ROWS = 1000


def register(app: typer.Typer) -> None:
    @command(
        app,
        "sql",
        example='footfall sql "SELECT persona, avg(score) FROM sessions GROUP BY persona"',
        settings=("results", "force"),
    )
    def sql(
        query: Annotated[str, typer.Argument(help="DuckDB SQL over runs, groups, scripts, sessions, turns, products.")],
        csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
        output: Annotated[str | None, typer.Option(metavar="FILE", help="Write a .parquet or .csv file.")] = None,
        json: Json = False,
        **options: Any,
    ) -> None:
        """Query every stored turn with DuckDB."""
        from harness.jobs.sql import as_csv

        rows = harness.sql(query, output=output, listener=TerminalListener(), **options)
        if json:
            print_json({"rows": rows.to_dicts()})
        elif output:
            say(f"Wrote {len(rows):,} rows to {output}")
        elif csv:
            say(as_csv(rows).removesuffix("\n"))
        else:
            print_table(rows.columns, ([_cell(value) for value in row] for row in rows.head(_TABLE_ROWS).iter_rows()))
            if len(rows) > _TABLE_ROWS:
                note(f"These are the first {_TABLE_ROWS:,} of {len(rows):,} rows. --csv, --json and --output give all.")


def _cell(value: object) -> object:
    return "" if value is None else round(value, 6) if isinstance(value, float) else value
