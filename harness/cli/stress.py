"""`footfall stress`."""

from typing import TYPE_CHECKING, Any

import typer

import harness
from harness.cli.command import AGENT, CATALOG, PLAY, Json, command
from harness.cli.progress import TerminalListener
from harness.cli.summary import print_dry_run, print_faults
from harness.cli.terminal import print_json, print_table, say

if TYPE_CHECKING:
    from harness.jobs.stressing.result import StressResult
    from harness.report.stress_summary import Section

_SESSIONS = ("dataset", "sessions", "targets", "seed", "limit", "scenario", "persona", "trials", "explain")
_GATES = ("baseline", "max_drop", "min_score", "max_faults", "max_latency", "time_budget", "shrink")
_OUTPUTS = ("results", "tag", "resume", "junit", "markdown", "force")


def register(app: typer.Typer) -> None:
    @command(
        app,
        "stress",
        example="footfall stress --agent my_agent.py --catalog data/catalog.jsonl --junit gates.xml",
        settings=(*AGENT, *CATALOG, *_SESSIONS, *_GATES, *PLAY, *_OUTPUTS),
    )
    def stress(json: Json = False, **options: Any) -> None:
        """Play every persona on the same sessions, name the causes of lost score, and exit 1 if a gate fails.

        By default: twelve personas, 1,000 sessions with uniform targets, a new seed each time, and no dataset unless
        one is named. The baseline is the run that `footfall promote` pinned; `--baseline none` plays without it. Its
        sessions are played again, and --sessions (200) and --seed then choose the new ones beside them. --min-score
        holds for each persona.
        """
        with TerminalListener() as listener:
            result: Any = harness.stress(listener=listener, **options)
        is_dry = isinstance(result, harness.DryRun)
        if json:
            print_json(result.to_json())
        else:
            (print_dry_run if is_dry else _print_result)(result)
        if not is_dry and not result.passed:
            raise typer.Exit(1)


def _print_result(result: "StressResult") -> None:
    summary = result.summary()
    for section in summary.sections:
        _print_section(section)
    say()
    print_faults(result.manifest)
    say(f"Run       {result.run_id}")
    say(f"Report    {result.report}")
    _print_section(summary.verdict)


def _print_section(section: "Section") -> None:
    say(f"\n{section.title}")
    if section.rows:
        print_table(section.headers, section.rows)
    for line in section.lines:
        say(line)
