"""`footfall confirm`."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

import harness
from harness.cli.command import AGENT, CATALOG, PLAY, Json, command
from harness.cli.progress import TerminalListener
from harness.cli.terminal import note, print_json, print_table, say
from protocol.errors import BadInput

if TYPE_CHECKING:
    from harness.analysis.confirming.results import Confirmation, Earlier, Forecast, Verification
    from harness.analysis.statistics.interval import Estimate

Dataset = Annotated[
    str | None, typer.Option("--dataset", metavar="FILE", help="Your own unseen sessions, in place of the reserve.")
]
Sessions = Annotated[str | None, typer.Option("--sessions", metavar="N", help="Draw at most N (50 to 800).")]
Verify = Annotated[bool, typer.Option("--verify", help="Exit 1 unless this very agent has been confirmed.")]
Unseal = Annotated[
    str | None, typer.Option("--unseal", metavar="RUN", help="Open a confirmation's traces, on the record.")
]


def register(app: typer.Typer) -> None:
    @command(
        app,
        "confirm",
        example="footfall confirm --agent my_agent.py --catalog data/catalog.jsonl --dry-run",
        settings=(*AGENT, *CATALOG, *PLAY, "results", "tag", "resume"),
    )
    def confirm(
        dataset: Dataset = None,
        sessions: Sessions = None,
        verify: Verify = False,
        unseal: Unseal = None,
        json: Json = False,
        **options: Any,
    ) -> None:
        """Score a frozen agent once on an unseen split."""
        if sum(map(bool, (verify, unseal is not None, options.get("dry_run"), options.get("resume")))) > 1:
            raise BadInput("--verify, --unseal, --dry-run and --resume do different things. Give one of them.")
        if unseal is not None:
            path = harness.unseal(unseal, results=options.get("results"))
            show = print_json if json else lambda _: say(f"Unsealed. Commit the ledger, with {path}")
            show({"unsealed": unseal, "ledger_file": path})
        elif verify:
            verification = harness.verify_confirmation(**options)
            (print_json if json else _print_verification)(verification)
            raise typer.Exit(0 if verification.verified else 1)
        else:
            with TerminalListener() as listener:
                result = harness.confirm(dataset=dataset, sessions=sessions, listener=listener, **options)
            if isinstance(result, harness.Forecast):
                (print_json if json else _print_forecast)(result)
            elif json:
                print_json(result)
                note(_commit_line(result))
            else:
                _print_confirmation(result)


def print_confirmations(entries: "list[Earlier]") -> None:
    """Every confirmation with both its scores, if there is any."""
    rows = [
        [
            *(entry.run_id, f"{entry.agent} ({entry.agent_hash[:12]})", f"{entry.sessions:,}"),
            *(f"{found.score:.4f}" if found else "-" for found in (entry.uniform, entry.weighted)),
            ("unsealed" if entry.unsealed else "sealed") + ("" if entry.uniform else ", unfinished"),
        ]
        for entry in entries
    ]
    if rows:
        print_table(["confirmed before", "agent", "sessions", "uniform", "weighted", "traces"], rows)
        say()


def _print_confirmation(result: "Confirmation") -> None:
    stored = "The stored answer, with nothing played: " if result.stored else ""
    say(f"\n{stored}{result.metrics['sample_count']:,} sessions, {result.data}")
    _print_figures(result)
    for gap in result.gaps:
        say(f"Gap       {gap.gap:+.4f}: the {gap.against} score against {gap.development_score:.4f} on {gap.data}")
    say(f"Exposure  {result.exposure.describe()}")
    say(f"Faults    {', '.join(f'{count:,} {fault}' for fault, count in result.faults.items() if count) or 'none'}")
    say(f"Run       {result.run_id}; `footfall confirm --unseal {result.run_id}` opens its traces")
    say(f"Report    {result.report or 'none'}")
    say(_commit_line(result))


def _commit_line(result: "Confirmation") -> str:
    return f"Commit    the ledger's new files, the last of which is {result.ledger_file}"


def _print_forecast(plan: "Forecast") -> None:
    say(f"\n{plan.sessions:,} sessions would be played, in at most {plan.max_calls:,} calls. Nothing was spent.")
    say(f"For an agent that scores {plan.assumed_score:.3f}, expect about these intervals:")
    _print_figures(plan)


def _print_figures(result: "Confirmation | Forecast") -> None:
    headers = ["targets", "score", "95% interval", "effective sessions", "on 800 private sessions"]
    print_table(headers, [_row("uniform", result.uniform), _row("popularity-weighted", result.weighted)])
    say()
    if result.strata:
        rows = [[f"{band.least_ratings:,}", f"{band.unseen:,}", band.drawn, f"{band.left:,}"] for band in result.strata]
        print_table(["ratings from", "unseen", "drawn", "left"], rows)
        say()
    print_confirmations(result.earlier)
    for text in result.notes:
        say(f"Note      {text}")


def _row(name: str, found: "Estimate") -> list[str]:
    return [
        *(name, f"{found.score:.4f}", f"{found.low:.4f} to {found.high:.4f}", f"{found.effective_sessions:,.0f}"),
        f"{found.private_low:.4f} to {found.private_high:.4f}",
    ]


def _print_verification(found: "Verification") -> None:
    if found.verified:
        say(f"Verified: these are the code, options and data that {found.run_id} confirmed.")
    else:
        say(f"Not confirmed. Against the last confirmation, {found.run_id}:" if found.run_id else "Not confirmed:")
    for difference in found.differences:
        say(f"  {difference}")
