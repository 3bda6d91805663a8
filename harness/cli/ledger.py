"""`footfall ledger`."""

from typing import Annotated, Any

import typer

import harness
from harness.cli.command import CATALOG, Json, command
from harness.cli.confirm import print_confirmations
from harness.cli.terminal import print_json, say

Declare = Annotated[
    str | None, typer.Option("--declare", metavar="FILE", help="Record these sessions as seen elsewhere, for good.")
]
Dataset = Annotated[
    str | None, typer.Option("--dataset", metavar="FILE", help="Tell how exposed these sessions are. Records nothing.")
]
WriteOff = Annotated[bool, typer.Option("--write-off", help="Give up missing events as lost, on the record.")]
Reason = Annotated[str, typer.Option("--reason", metavar="TEXT", help="Kept with --declare or --write-off.")]


def register(app: typer.Typer) -> None:
    @command(
        app,
        "ledger",
        example='footfall ledger --declare old_sessions.jsonl --reason "tuned on in a notebook"',
        settings=(*CATALOG, "results"),
    )
    def ledger(
        declare: Declare = None,
        dataset: Dataset = None,
        write_off: WriteOff = False,
        reason: Reason = "",
        json: Json = False,
        **options: Any,
    ) -> None:
        """Show what this project has seen, or declare data seen elsewhere."""
        state = harness.ledger(declare=declare, dataset=dataset, write_off=write_off, reason=reason, **options)
        if json:
            print_json(state)
            return
        print_confirmations(state.confirmations)
        say(f"Ledger    {state.folder}")
        say(f"Events    {', '.join(f'{count:,} {purpose}' for purpose, count in state.events.items()) or 'none'}")
        say(f"Seen      {state.seen_targets:,} targets, and their near-duplicates")
        if state.unseen_reserve is not None:
            say(f"Reserve   {state.unseen_reserve:,} products are still unseen")
        if state.exposure is not None:
            say(f"Dataset   {state.exposure.describe()}")
        for text in state.notes:
            say(f"Note      {text}")
        for path in state.written:
            say(f"Commit    {path}")
