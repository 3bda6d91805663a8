"""`footfall init`."""

from dataclasses import asdict
from typing import Any

import typer

import harness
from harness.cli.command import Json, command
from harness.cli.terminal import print_json, say


def register(app: typer.Typer) -> None:
    @command(
        app,
        "init",
        example="footfall init --agent my_agent.py --catalog products.csv",
        settings=("agent", "python", "catalog", "dataset", "env", "force"),
    )
    def init(json: Json = False, **options: Any) -> None:
        """Write footfall.toml and a nightly GitHub workflow into this folder."""
        done = harness.init(**options)
        if json:
            print_json(asdict(done))
            return
        for name in done.written:
            say(f"Wrote {name}")
        for name in done.kept:
            say(f"Kept {name} as it is. --force replaces it.")
        for text in done.notes:
            say(text)
