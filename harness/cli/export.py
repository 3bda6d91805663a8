"""`footfall export`."""

from typing import Annotated, Any

import typer

import harness
from harness.cli.command import Json, command
from harness.cli.terminal import print_json, say

Output = Annotated[str, typer.Option("--output", metavar="DIR", help="The folder to write.", show_default=False)]
Strategy = Annotated[str | None, typer.Option("--strategy", metavar="NAME", help="Default: default.")]
Agent = Annotated[str | None, typer.Option("--agent", metavar="bundled:NAME", help="The same as --strategy NAME.")]


def register(app: typer.Typer) -> None:
    @command(app, "export", example="footfall export --output submission", settings=("option", "force"))
    def export(
        output: Output, strategy: Strategy = None, agent: Agent = None, json: Json = False, **options: Any
    ) -> None:
        """Write the bundled agent as a stand-alone kit submission."""
        made = harness.export(output, strategy=strategy, agent=agent, **options)
        if json:
            print_json(made)
            return
        say(f"Wrote     {made.path}: strategy {made.strategy}, {len(made.files)} files")
        say(f"Needs     Python 3.11 or newer, {', '.join(made.requirements)}")
        say(f"SHA256    {made.sha256}")
        for note in made.notes:
            say(f"Note      {note}")
