"""`footfall race`."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

import harness
from harness.cli.command import AGENT, CATALOG, PLAY, Json, command, pairs
from harness.cli.progress import TerminalListener
from harness.cli.summary import print_dry_run
from harness.cli.terminal import print_json, print_table, say

if TYPE_CHECKING:
    from harness.analysis.comparing.results import Race

Agents = Annotated[list[str] | None, typer.Option("--agent", metavar="SPEC", help="An entrant. Repeatable.")]
Options = Annotated[
    list[str] | None,
    typer.Option(
        "--option", metavar="KEY=A,B", help="For the constructor. Several values, or a repeated key, are raced."
    ),
]
Budget = Annotated[
    str | None, typer.Option("--sessions", metavar="N", help="The most for each entrant. Default: 3,000.")
]

_SHARED = tuple(name for name in AGENT if name not in ("agent", "option"))


def register(app: typer.Typer) -> None:
    @command(
        app,
        "race",
        example="footfall race --agent old.py --agent new.py --option depth=1,2 --catalog demo",
        settings=(*_SHARED, *CATALOG, "targets", "seed", "persona", *PLAY, "results", "resume"),
    )
    def race(
        agent: Agents = None, option: Options = None, sessions: Budget = None, json: Json = False, **options: Any
    ) -> None:
        """Play agents side by side until the winner is known."""
        values = _values(option or [])
        grid = {key: found for key, found in values.items() if len(found) > 1}
        fixed = {key: found[0] for key, found in values.items() if len(found) == 1}
        with TerminalListener() as listener:
            result = harness.race(agent=agent, grid=grid, option=fixed, sessions=sessions, listener=listener, **options)
        if json:
            print_json(result.to_json() if isinstance(result, harness.DryRun) else result)
        elif isinstance(result, harness.DryRun):
            print_dry_run(result)
        else:
            _print_race(result)


def _values(entries: list[str]) -> dict[str, list[Any]]:
    """Commas part values, except inside one that is JSON, such as a list or a quoted string."""
    values: dict[str, list[Any]] = {}
    for entry in entries:
        [(key, value)] = pairs("option", [entry], as_json=True).items()
        parts = value.split(",") if entry == f"{key}={value}" and isinstance(value, str) else None
        found = [pairs("option", [f"{key}={part}"], as_json=True)[key] for part in parts] if parts else [value]
        values.setdefault(key, []).extend(found)
    return values


def _print_race(race: "Race") -> None:
    say()
    rows = [
        [entrant.name, entrant.status, f"{entrant.sessions:,}", f"{entrant.score:.4f}", entrant.faults, entrant.run_id]
        for entrant in race.entrants
    ]
    print_table(["entrant", "status", "sessions", "score", "faults", "run"], rows)
    say()
    if race.winner is None:
        first, second = race.entrants[:2]
        say(f"Winner    none within {race.budget:,} sessions. Raise --sessions, or see how close they are:")
        say(f"          footfall compare {second.run_id} {first.run_id}")
    else:
        say(f"Winner    {race.winner}, after {race.sessions:,} sessions ({race.agent_sessions:,} over all entrants)")
    say(f"Exposure  {race.exposure.describe()}")
    for note in race.notes:
        say(f"Note      {note}")
    say(f"Report    {race.report or 'none'}")
