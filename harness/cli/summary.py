"""A run's summary in the terminal."""

import textwrap
from typing import TYPE_CHECKING

from harness.cli.terminal import print_table, say

if TYPE_CHECKING:
    from harness.jobs.playing.result import DryRun, RunResult
    from harness.store.manifest import Group, Manifest

_SHOWN_CAUSES = 5


def print_summary(result: "RunResult") -> None:
    """Each source apart: by scenario for one persona, by persona for several. Then faults, caveats and paths."""
    import msgspec

    from harness.analysis.exposure.status import Exposure

    manifest = result.manifest
    for part in manifest.parts:
        groups = [group for group in manifest.groups if group.source == part.source]
        say(f"\n{part.name}")
        if len(groups) == 1:
            _print_scenarios(groups[0])
        else:
            _print_personas(groups)
        for group in groups:
            if group.flip_rate is not None:
                say(f"Noise     {group.persona}: flip rate {group.flip_rate:.1%}, noise floor {group.noise_floor:.4f}")
        say(f"Exposure  {msgspec.convert(part.exposure, Exposure).describe()}")
    say()
    print_faults(manifest)
    for caveat in manifest.caveats():
        say(caveat)
    speed = manifest.performance
    workers = f"{speed.workers} {'Ray ' if speed.on_ray else ''}worker{'s' if speed.workers != 1 else ''}"
    say(f"Run       {result.run_id}: {speed.turns:,} turns on {workers}, median {speed.latency_ms.get('p50', 0):g} ms")
    say(f"Report    {result.report}")


def print_faults(manifest: "Manifest") -> None:
    """Counted, grouped by cause, with the first traceback of the commonest."""
    say(f"Faults    {', '.join(f'{count:,} {fault}' for fault, count in manifest.faults.items() if count) or 'none'}")
    for group in manifest.fault_groups[:_SHOWN_CAUSES]:
        say(f"  {group.count:,} × {group.fault}: {group.cause} (first in {group.sample_id}, turn {group.turn})")
        if group.traceback != group.cause:
            say(textwrap.indent(group.traceback.rstrip()[-3000:], "      "))
    if manifest.unknown_ids:
        examples = ", ".join(map(repr, manifest.unknown_id_examples))
        say(f"Unknown   {manifest.unknown_ids:,} recommended ids are not in the catalog, such as {examples}")


def print_dry_run(plan: "DryRun") -> None:
    """The most calls that the command could make, against its cap."""
    say(f"At most {plan.most_calls:,} calls to the agent, in {plan.sessions:,} sessions. Nothing was played.")
    if plan.cap is not None and plan.cap < plan.most_calls:
        say(f"It would stop at the cap of {plan.cap:,} calls. --max-calls raises that.")


def _figures(metrics: dict[str, float]) -> list[str]:
    return [
        f"{metrics['sample_count']:,}",
        f"{metrics['hit_rate_at_10']:.3f}",
        f"{metrics['mrr']:.3f}",
        f"{metrics['mttc']:.2f}",
    ]


def _print_scenarios(group: "Group") -> None:
    rows = [*group.metrics["scenario_metrics"].items(), ("all", group.metrics)]
    print_table(
        ["scenario", "sessions", "hit rate", "MRR", "MTTC"], [[name, *_figures(metrics)] for name, metrics in rows]
    )
    say(f"Score     {group.score:.6f} (95% interval {group.low:.4f} to {group.high:.4f}), persona {group.persona}")


def _print_personas(groups: "list[Group]") -> None:
    headers = ["persona", "sessions", "hit rate", "MRR", "MTTC", "score", "95% interval", "verbatim"]
    rows = [
        [
            *(group.persona, *_figures(group.metrics), f"{group.score:.4f}", f"{group.low:.4f} to {group.high:.4f}"),
            "-" if group.verbatim_share is None else f"{group.verbatim_share:.0%}",
        ]
        for group in groups
    ]
    print_table(headers, rows)
