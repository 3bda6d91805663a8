"""`footfall fetch`."""

from typing import Annotated, Any

import typer

import harness
from harness.cli.command import Json, command
from harness.cli.terminal import note, print_json, say


def register(app: typer.Typer) -> None:
    @command(app, "fetch", example="footfall fetch && footfall run", settings=("force",))
    def fetch(
        folder: Annotated[str, typer.Option(metavar="DIR", help="Where the two files go.")] = "data",
        mirror: Annotated[
            str | None, typer.Option(metavar="URL", help="A folder that holds catalog.jsonl.gz and public_set.jsonl.")
        ] = None,
        json: Json = False,
        **options: Any,
    ) -> None:
        """Download the kit's catalog and public sessions, and verify them."""
        files = harness.fetch(folder=folder, mirror=mirror, say=note, **options)
        if json:
            print_json({"files": files})
            return
        for file in files:
            say(f"{file.path}: {'downloaded and verified' if file.downloaded else 'verified'} (SHA256 {file.sha256})")
