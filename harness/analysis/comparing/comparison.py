"""Sets runs against a baseline: overall, by scenario and by persona."""

from collections.abc import Sequence

import msgspec
import polars as pl
from msgspec.structs import asdict

from harness.analysis.comparing.changes import run_changes
from harness.analysis.comparing.contrast import GAIN, contrasts
from harness.analysis.comparing.noise import noise_of
from harness.analysis.comparing.pairing import Pairing, changed_simulators, pair_runs
from harness.analysis.comparing.results import Comparison, Contrast, Cost, Move, Noise, Slice
from harness.analysis.exposure.status import Exposure
from harness.store.manifest import Part
from harness.store.run import Run
from protocol.errors import BadInput

MOVES_EACH_WAY = 5

_MOVE = ("sample_id", "persona", "scenario_type", "target", "baseline_score", "candidate_score")


def compare_runs(baseline: Run, candidates: Sequence[Run]) -> list[Comparison]:
    """One comparison for each candidate and source. Their overall tests are one family under Holm's correction.

    Raises `BadInput` if a candidate has another simulator, or no session in common with the baseline.
    """
    paired = [(candidate, pairing) for candidate in candidates for pairing in _pairings(baseline, candidate)]
    overall = contrasts([pairing.pairs for _, pairing in paired])
    return [_comparison(baseline, *entry, contrast) for entry, contrast in zip(paired, overall, strict=True)]


def _pairings(baseline: Run, candidate: Run) -> list[Pairing]:
    both = f"{baseline.id} and {candidate.id}"
    if personas := changed_simulators(baseline, candidate):
        old, new = (run.manifest.provenance for run in (baseline, candidate))
        named = "; ".join(
            f"{name} is {old.simulators[name][:12]} against {new.simulators[name][:12]}" for name in personas
        )
        raise BadInput(
            f"{both} had different simulators ({named}), so a difference need not be the agent's.\n"
            "Play the older run's agent again with today's footfall and personas, and compare with that."
        )
    pairings = pair_runs(baseline, candidate)
    if usable := [pairing for pairing in pairings if len(pairing.pairs)]:
        return usable
    if not pairings:
        reason = f"one played {_described(baseline)}, the other {_described(candidate)}"
    elif baseline.manifest.sources.catalog != candidate.manifest.sources.catalog:
        reason = "their catalogs differ in what the customer knows of every target"
    else:
        reason = "the same sample ids stand for other sessions in their datasets"
    raise BadInput(
        f"{both} have no session in common: {reason}.\n"
        "Play both agents with the same --catalog and --persona, and the same --dataset, or --sessions and --seed."
    )


def _described(run: Run) -> str:
    manifest = run.manifest
    sessions = " and ".join(f"{part.count:,} sessions ({part.name})" for part in manifest.parts)
    state = "" if manifest.status == "complete" else f", {manifest.status}"
    return f"{sessions} on {manifest.provenance.catalog} with the persona {', '.join(manifest.personas)}{state}"


def _comparison(baseline: Run, candidate: Run, pairing: Pairing, overall: Contrast) -> Comparison:
    sides = [(baseline, pairing.baseline_source), (candidate, pairing.source)]
    later = max(sides, key=lambda side: side[0].manifest.started_at)
    return Comparison(
        **asdict(overall),
        baseline=baseline.id,
        candidate=candidate.id,
        baseline_agent=baseline.manifest.agent,
        candidate_agent=candidate.manifest.agent,
        source=pairing.source,
        exposure=msgspec.convert(_part(*later).exposure, Exposure),
        slices=_slices(pairing.pairs),
        moved=_moved(pairing.pairs),
        baseline_cost=_cost(pairing.pairs, "baseline"),
        candidate_cost=_cost(pairing.pairs, "candidate"),
        baseline_noise=_noise(*sides[0]),
        candidate_noise=_noise(*sides[1]),
        changes=run_changes(baseline.manifest, candidate.manifest),
        notes=_notes(sides, pairing),
    )


def _part(run: Run, source: str) -> Part:
    return next(part for part in run.manifest.parts if part.source == source)


def _slices(pairs: pl.DataFrame) -> list[Slice]:
    groups = {}
    for by, column in (("scenario", "scenario_type"), ("persona", "persona")):
        frames = pairs.select(column, "target", "baseline_score", "candidate_score").partition_by(column, as_dict=True)
        if len(frames) > 1:
            groups.update({(by, name): frames[name,] for (name,) in sorted(frames)})
    found = zip(groups, contrasts(list(groups.values())), strict=True)
    return [msgspec.convert({**asdict(contrast), "by": by, "name": name}, Slice) for (by, name), contrast in found]


def _moved(pairs: pl.DataFrame) -> list[Move]:
    ends = (
        pairs.lazy().filter(sign * GAIN > 0).sort(-sign * GAIN, "sample_id", "persona").head(MOVES_EACH_WAY)
        for sign in (-1, 1)
    )
    return [Move(*row) for row in pl.concat(ends).select(_MOVE).collect().iter_rows()]


def _cost(pairs: pl.DataFrame, side: str) -> Cost:
    latency, turns, tokens, faults = (
        pairs[f"{side}_{name}"].sum() for name in ("latency_ms", "turns", "tokens", "faults")
    )
    return Cost(round(float(latency) / max(1, float(turns)), 4), round(float(tokens) / len(pairs), 4), round(faults))


def _noise(run: Run, source: str) -> Noise | None:
    return noise_of(run.scan("sessions").filter(source=source)) if run.manifest.trials > 1 else None


def _notes(sides: list[tuple[Run, str]], pairing: Pairing) -> list[str]:
    notes = []
    if pairing.changed:
        notes.append(f"{pairing.changed:,} sessions are left out: their scripts differ between the runs.")
    for run, source in sides:
        manifest = run.manifest
        planned = sum(group.planned for group in manifest.groups if group.source == source) // manifest.trials
        if (alone := planned - len(pairing.pairs) - pairing.changed) > 0:
            notes.append(f"{alone:,} sessions of {run.id} are left out: only those that both runs played are paired.")
        if "failed_in" in manifest.settings:
            notes.append(f"{run.id} played only another run's misses, which flatters any agent against that run.")
        notes += [f"{run.id}: {caveat}" for caveat in manifest.caveats()]
    return notes
