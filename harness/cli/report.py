"""`footfall report`."""

from typing import Annotated, Any

import typer

import harness
from harness.cli.command import Json, command
from harness.cli.terminal import print_json, say


def register(app: typer.Typer) -> None:
    @command(app, "report", example="footfall report last --output run.html", settings=("results", "force"))
    def report(
        run: Annotated[
            str | None, typer.Argument(help="A run's id, a unique prefix, its tag, its folder, or last.")
        ] = None,
        output: Annotated[
            str | None, typer.Option(metavar="FILE", help="Default: the page's place in the results folder.")
        ] = None,
        json: Json = False,
        **options: Any,
    ) -> None:
        """Write one run's page, or with no RUN the dashboard of all runs."""
        page = harness.write_report(run, output, **options)
        if json:
            print_json({"report": str(page)})
        else:
            say(page)
