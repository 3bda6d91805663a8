"""Paired drops: of each persona from `official`, and of a run from its baseline."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import msgspec
import polars as pl

from generators.persona import OFFICIAL
from harness.analysis.comparing.contrast import contrasts
from harness.analysis.comparing.pairing import pair_runs
from harness.analysis.diagnosis.diagnose import diagnose
from harness.analysis.diagnosis.results import Diagnosis
from harness.analysis.gates.results import Drop
from harness.analysis.statistics.paired import Paired
from harness.store.run import Run

LEVEL = 0.01
"""The chance, over all personas together, of calling a drop significant where there is none."""

Pairs = Mapping[tuple[str, str], pl.DataFrame]
"""Frames of `target`, `baseline_score` and `candidate_score`, by source and persona."""


def from_official(run: Run, diagnoses: Mapping[str, Diagnosis]) -> list[Drop]:
    """Every other persona against `official`, on the same sessions."""
    scores = run.scan("sessions").group_by("source", "persona", "position", "target").agg(pl.mean("score"))
    official = scores.filter(persona=OFFICIAL).select("position", baseline_score="score")
    others = scores.filter(pl.col("persona") != OFFICIAL).rename({"score": "candidate_score"})
    frames = others.join(official, on="position").collect().partition_by("source", "persona", as_dict=True)
    return _drops(run, frames, diagnoses, lambda source, persona: diagnoses[source].losses(OFFICIAL))


def from_baseline(baseline: Run, run: Run, diagnoses: Mapping[str, Diagnosis]) -> list[Drop]:
    """Each source and persona that the two runs share."""
    pairings = {pairing.source: pairing for pairing in pair_runs(baseline, run)}
    frames = {
        (source, persona): frame
        for source, pairing in pairings.items()
        for (persona,), frame in pairing.pairs.partition_by("persona", as_dict=True).items()
    }
    earlier = cache(lambda source: diagnose(baseline, pairings[source].baseline_source))

    def losses_before(source: str, persona: str) -> Mapping[str, float]:
        return found.losses(persona) if (found := earlier(source)) else {}

    return _drops(run, frames, diagnoses, losses_before)


def least_detectable(run: Run) -> float:
    """The drop that this run, as a baseline, would detect 80% of the time in an agent without noise."""
    first, groups = run.manifest.parts[0], len(run.manifest.groups)
    targets = run.scan("scripts").filter(source=first.source).group_by("target").len().collect()["len"].to_numpy()
    return Paired(0 * targets, targets).detectable(one_sided_level=LEVEL / groups)


def tested(pairs: Pairs) -> list[Drop]:
    """One family of one-sided tests, with Holm's correction. No cause is named."""
    found = contrasts(list(pairs.values()), level=LEVEL, only_worse=True) if pairs else []
    return [
        Drop(source=source, persona=persona, cause=None, **msgspec.structs.asdict(contrast))
        for (source, persona), contrast in zip(pairs, found, strict=True)
    ]


def _drops(
    run: Run,
    frames: Mapping[Any, pl.DataFrame],
    diagnoses: Mapping[str, Diagnosis],
    losses_before: Callable[[str, str], Mapping[str, float]],
) -> list[Drop]:
    def explained(drop: Drop) -> Drop:
        before, now = losses_before(drop.source, drop.persona), diagnoses[drop.source].losses(drop.persona)
        cause = max(now, key=lambda name: now[name] - before.get(name, 0), default=None)
        return msgspec.structs.replace(drop, cause=cause)

    keys = [(group.source, group.persona) for group in run.manifest.groups]
    drops = tested({key: frames[key] for key in keys if key in frames})
    return [explained(drop) if drop.verdict == "worse" else drop for drop in drops]
