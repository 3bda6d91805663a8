"""Holds a run's figures against the limits that were set."""

from collections.abc import Sequence

import polars as pl

from harness.analysis.diagnosis.causes import CAUSES
from harness.analysis.gates.results import Drop, Gate
from harness.inputs.settings import Settings
from harness.store.manifest import Group
from harness.store.run import Run


def judge(run: Run, settings: Settings, drops: Sequence[Drop]) -> list[Gate]:
    """`drops` are those from the baseline. Latency and score are gated only where a limit is given."""
    manifest, gates = run.manifest, [_fault_gate(run, settings.max_faults)]
    if settings.max_latency is not None:
        gates.append(_latency_gate(manifest.performance.latency_ms.get("p95", 0.0), settings.max_latency))
    if settings.min_score is not None:
        gates += [_score_gate(group, settings.min_score) for group in manifest.groups]
    return gates + [drop_gate(drop, settings.max_drop) for drop in drops]


def drop_gate(drop: Drop, limit: float) -> Gate:
    """Fails when the drop is significant and its estimate reaches the limit.

    With too few sessions to show even a total loss as significant, the estimate alone decides.
    """
    is_significant = drop.verdict == "worse"
    is_blind = not is_significant and drop.detectable >= drop.baseline_score
    passed = not ((is_significant or is_blind) and -drop.delta >= limit and drop.delta < 0)
    figures = (
        f"{drop.baseline_score:.4f} to {drop.candidate_score:.4f} on {drop.sessions:,} paired sessions: "
        f"{drop.delta:+z.4f} (95% interval {drop.low:+z.4f} to {drop.high:+z.4f}, corrected p {drop.p_value:.2g})."
    )
    if is_blind:
        verdict = f"Too few targets for a test, so the estimate alone is held against the limit of {limit:g}."
    elif not is_significant:
        verdict = f"No significant drop; one of {drop.detectable:.3f} would be detected."
    else:
        verdict = f"The drop is significant, {'but under' if passed else 'and reaches'} the limit of {limit:g}."
    cause = f" Cause: {CAUSES[drop.cause].title.lower()}." if drop.cause else ""
    return Gate(
        name=f"drop: {drop.persona}, {drop.source}",
        kind="drop",
        passed=passed,
        value=-drop.delta + 0.0,
        limit=limit,
        detail=f"{figures} {verdict}{cause}",
        source=drop.source,
        persona=drop.persona,
    )


def _fault_gate(run: Run, limit: int) -> Gate:
    count, persona = sum(run.manifest.faults.values()), None
    detail = f"Faults: {count:,}; allowed: {limit:,}."
    if count:
        met = run.scan("sessions").group_by("persona").agg(pl.sum("faults")).collect(engine="streaming")
        persona, most = met.sort(-pl.col("faults"), "persona").row(0)
        first = run.manifest.fault_groups[0]
        detail += (
            f" Most were under {persona} ({most:,}). The commonest is {first.fault}: {first.cause}"
            f" (first in {first.sample_id}, persona {first.persona}, turn {first.turn})."
        )
    return Gate(
        name="faults", kind="faults", passed=count <= limit, value=count, limit=limit, detail=detail, persona=persona
    )


def _latency_gate(latency: float, limit: float) -> Gate:
    detail = f"The 95th percentile of a turn is {latency:g} ms; allowed: {limit:g} ms."
    return Gate(name="latency", kind="latency", passed=latency <= limit, value=latency, limit=limit, detail=detail)


def _score_gate(group: Group, limit: float) -> Gate:
    return Gate(
        name=f"score: {group.persona}, {group.source}",
        kind="score",
        passed=group.score >= limit,
        value=group.score,
        limit=limit,
        detail=f"The score is {group.score:.6f} on {group.planned:,} sessions; required: {limit:g}.",
        source=group.source,
        persona=group.persona,
    )
