"""`footfall check`."""

import textwrap
from typing import TYPE_CHECKING, Any

import typer

import harness
from harness.cli.command import AGENT, CATALOG, PLAY, SESSIONS, Json, command
from harness.cli.progress import TerminalListener
from harness.cli.summary import print_dry_run
from harness.cli.terminal import print_json, print_table, say

if TYPE_CHECKING:
    from harness.analysis.checks.results import CheckResult

_PLAY = tuple(name for name in PLAY if name != "address")


def register(app: typer.Typer) -> None:
    @command(
        app,
        "check",
        example="footfall check --agent my_agent.py --catalog data/catalog.jsonl --allow network",
        settings=(*AGENT, *CATALOG, *SESSIONS, "persona", "allow", "max_latency", *_PLAY, "results"),
    )
    def check(json: Json = False, **options: Any) -> None:
        """Look for what would break a submission or void a score.

        Plays 20 sessions several times, on one worker whatever --workers says. A finding makes the exit code 1.
        """
        with TerminalListener() as listener:
            result: Any = harness.check(listener=listener, **options)
        is_plan = isinstance(result, harness.DryRun)
        if json:
            print_json(result.to_json())
        elif is_plan:
            print_dry_run(result)
        else:
            _print_check(result)
        if not is_plan and not result.passed:
            raise typer.Exit(1)


def _print_check(result: "CheckResult") -> None:
    from harness.analysis.checks.results import KINDS

    for finding in result.findings:
        say(f"\n{finding.kind}: {finding.detail}")
        say(textwrap.indent(finding.evidence, "    "))
        say(textwrap.fill(finding.remedy, 110, initial_indent="  Remedy: ", subsequent_indent="  "))
    verdicts = (
        dict.fromkeys(KINDS, "ok")
        | {kind: f"not judged: {reason}" for kind, reason in result.unchecked.items()}
        | {finding.kind: f"waived: {finding.detail}" for finding in result.waived}
        | {finding.kind: "FOUND" for finding in result.findings}
    )
    say()
    print_table(["kind", "result"], verdicts.items())
    say()
    for note in result.notes:
        say(note)
    count = len(result.findings)
    say(f"{count or 'No'} finding{'s' if count != 1 else ''}, after {result.calls:,} calls to the agent.")
