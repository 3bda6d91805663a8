"""`footfall compare`."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

import harness
from harness.cli.command import Json, command
from harness.cli.terminal import print_json, print_table, say

if TYPE_CHECKING:
    from harness.analysis.comparing.results import Comparison, Contrast

Runs = Annotated[list[str], typer.Argument(metavar="RUN RUN...", help="The baseline, then the runs to set against it.")]
Output = Annotated[str | None, typer.Option("--output", metavar="FILE", help="Write the HTML page here.")]

_SHOWN_CHANGES = 12


def register(app: typer.Typer) -> None:
    @command(app, "compare", example="footfall compare yesterday last", settings=("results", "force"))
    def compare(runs: Runs, output: Output = None, json: Json = False, **options: Any) -> None:
        """Paired differences from the first run."""
        result = harness.compare(*runs, output=output, **options)
        if json:
            print_json(result)
            return
        for comparison in result.comparisons:
            _print_comparison(comparison)
        say(f"Report    {result.report or 'none'}")


def _print_comparison(found: "Comparison") -> None:
    say(f"Baseline  {found.baseline}, {found.baseline_agent}")
    say(f"Candidate {found.candidate}, {found.candidate_agent}")
    say(f"Sessions  {found.sessions:,} paired ({found.source}); {found.exposure.describe()}")
    for change in found.changes[:_SHOWN_CHANGES] or ["nothing: the same code, options and data"]:
        say(f"Differs   {change}")
    if (more := len(found.changes) - _SHOWN_CHANGES) > 0:
        say(f"          and {more:,} more, which --json and the report list")
    say()
    headers = [
        "",
        "sessions",
        "baseline",
        "candidate",
        "change",
        "95% interval",
        "p (Holm)",
        "won/lost/tied",
        "verdict",
    ]
    print_table(headers, [_row("all", found), *(_row(f"{part.by} {part.name}", part) for part in found.slices)])
    say()
    if found.moved:
        moves = [
            [move.sample_id, move.persona, move.scenario, f"{move.baseline_score:.2f}", f"{move.candidate_score:.2f}"]
            for move in found.moved
        ]
        print_table(["moved most", "persona", "scenario", "baseline", "candidate"], moves)
        say()
    before, after = found.baseline_cost, found.candidate_cost
    say(f"Latency   {before.latency_ms:,.2f} to {after.latency_ms:,.2f} ms a turn")
    say(f"Tokens    {before.tokens:,.1f} to {after.tokens:,.1f} a session")
    say(f"Faults    {before.faults:,} to {after.faults:,}")
    for side, noise in (("baseline", found.baseline_noise), ("candidate", found.candidate_noise)):
        if noise is not None:
            say(f"Noise     {side}: flip rate {noise.flip_rate:.1%}, noise floor {noise.noise_floor:.4f}")
    for note in found.notes:
        say(f"Note      {note}")
    say()


def _row(name: str, found: "Contrast") -> list[str]:
    undecided = f"not detectable ({found.detectable:.3f} would be)"
    return [
        *(name, f"{found.sessions:,}", f"{found.baseline_score:.4f}", f"{found.candidate_score:.4f}"),
        *(f"{found.delta:+.4f}", f"{found.low:+.4f} to {found.high:+.4f}", f"{found.p_value:.4f}"),
        f"{found.wins}/{found.losses}/{found.ties}",
        undecided if found.verdict == "not_detectable" else found.verdict,
    ]
