"""`footfall promote`."""

from typing import Annotated, Any

import typer

import harness
from harness.cli.command import Json, command
from harness.cli.terminal import note, print_json, say


def register(app: typer.Typer) -> None:
    @command(app, "promote", example="footfall promote last", settings=("results", "force"))
    def promote(
        run: Annotated[str, typer.Argument(help="A run's id, a unique prefix, its tag, its folder, or last.")],
        json: Json = False,
        **options: Any,
    ) -> None:
        """Pin a run as the baseline that `stress` gates on. Nothing else moves the baseline."""
        from harness.analysis.gates.results import stress_of

        pinned = harness.promote(run, **options)
        for caveat in pinned.manifest.caveats():
            note(caveat)
        if (outcome := stress_of(pinned.manifest)) and not outcome.passed:
            note("This run failed a gate. Its scores are now the accepted ones.")
        if json:
            print_json({"baseline": pinned.id, "path": str(pinned.folder)})
        else:
            say(f"The baseline is now {pinned.id} ({pinned.manifest.agent}).")
