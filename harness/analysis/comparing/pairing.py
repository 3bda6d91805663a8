"""Finds the sessions that two stored runs share: the same sample id, persona and script."""

from dataclasses import dataclass

import polars as pl

from harness.store.run import Run

_KEY = ("sample_id", "persona")
_MEASURES = ("score", "turns", "latency_ms", "tokens", "faults")


@dataclass(frozen=True)
class Pairing:
    """The sessions of one of the candidate's sources that the baseline played too."""

    source: str
    baseline_source: str
    pairs: pl.DataFrame
    """`sample_id`, `persona`, `scenario_type` and `target`; then `score`, `turns`, `latency_ms`, `tokens` and
    `faults`, each the mean over trials, once as `baseline_NAME` and once as `candidate_NAME`. It may be empty."""
    changed: int
    """Left out, because the catalog or the dataset now gives the same sample id another script."""


def pair_runs(baseline: Run, candidate: Run) -> list[Pairing]:
    """One pairing for each source of the candidate that shares a sample id and persona with the baseline.

    The personas that `changed_simulators` names are left out.
    """
    left = _sessions(baseline, "baseline").drop("scenario_type", "target")
    joined = left.join(_sessions(candidate, "candidate"), on=_KEY)
    if changed := changed_simulators(baseline, candidate):
        joined = joined.filter(~pl.col("persona").is_in(changed))
    shared = joined.collect().partition_by("candidate_source", "baseline_source", as_dict=True)
    pairings = []
    for part in candidate.manifest.parts:
        options = [_pairing(ours, theirs, frame) for (ours, theirs), frame in shared.items() if ours == part.source]
        if options:
            pairings.append(max(options, key=lambda found: (len(found.pairs), found.source == found.baseline_source)))
    return pairings


def changed_simulators(baseline: Run, candidate: Run) -> list[str]:
    """The personas that both runs played, but that did not speak alike in them."""
    before, after = (run.manifest.provenance.simulators for run in (baseline, candidate))
    return [name for name, digest in before.items() if after.get(name, digest) != digest]


def _pairing(source: str, baseline_source: str, shared: pl.DataFrame) -> Pairing:
    pairs = shared.filter(pl.col("baseline_script_hash") == pl.col("candidate_script_hash"))
    return Pairing(source, baseline_source, pairs, len(shared) - len(pairs))


def _sessions(run: Run, side: str) -> pl.LazyFrame:
    identity = (*_KEY, "scenario_type", "target", "source", "script_hash")
    tokens = pl.col("prompt_tokens").cast(pl.Float64) + pl.col("completion_tokens")
    rows = run.scan("sessions").with_columns(tokens=tokens).select(*identity, *_MEASURES)
    if run.manifest.trials > 1:
        rows = rows.group_by(identity).mean()
    return rows.rename({name: f"{side}_{name}" for name in ("source", "script_hash", *_MEASURES)})
