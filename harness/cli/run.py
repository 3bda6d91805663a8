"""`footfall run`."""

from typing import Any

import typer

import harness
from harness.cli.command import AGENT, CATALOG, PLAY, SESSIONS, Json, command
from harness.cli.progress import TerminalListener
from harness.cli.summary import print_dry_run, print_summary
from harness.cli.terminal import print_json


def register(app: typer.Typer) -> None:
    @command(
        app,
        "run",
        example="footfall run --agent my_agent.py --catalog data/catalog.jsonl --dataset data/public_set.jsonl",
        settings=(
            *AGENT,
            *CATALOG,
            *SESSIONS,
            "persona",
            "trials",
            "explain",
            *PLAY,
            "results",
            "tag",
            "resume",
            "output",
        ),
    )
    def run(json: Json = False, **options: Any) -> None:
        """Play sessions, store every turn and write a report."""
        with TerminalListener() as listener:
            result: Any = harness.run(listener=listener, **options)
        if json:
            print_json(result.to_json())
        elif isinstance(result, harness.DryRun):
            print_dry_run(result)
        else:
            print_summary(result)
