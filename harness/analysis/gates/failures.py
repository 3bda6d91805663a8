"""Picks the failures of a run that are most worth shrinking."""

from collections import Counter

import msgspec
import polars as pl

from generators.persona import OFFICIAL
from harness.analysis.diagnosis.sessions import session_causes
from harness.analysis.diagnosis.signals import KEY
from harness.store.run import Run


class Failure(msgspec.Struct, frozen=True):
    """A session that met a fault, or that a persona missed and `official` won, in every trial."""

    position: int
    sample_id: str
    source: str
    persona: str
    cause: str
    fault: str | None
    official_score: float
    edits: list[str]


def pick_failures(run: Run, baseline: Run | None, count: int) -> list[Failure]:
    """Up to `count` for each persona: each kind of fault, then what the baseline won, then each cause in turn.

    No two share a sample id, so that all fit in one sessions file.
    """
    failures = _failures(run).with_columns(is_new=False, size=pl.col("edits").list.len())
    if baseline is not None:
        won = baseline.scan("sessions").filter(hit=True).select("sample_id", "persona", was_won=True).unique()
        failures = failures.join(won, on=["sample_id", "persona"], how="left")
        failures = failures.with_columns(is_new=pl.col("was_won").is_not_null())
    failures = failures.sort(~pl.col("is_new"), "size", "position", "persona")
    failures = failures.with_columns(nth=pl.int_range(pl.len()).over("persona", "cause", "fault"))
    is_first_fault = pl.col("fault").is_not_null() & (pl.col("nth") == 0)
    ordered = failures.sort(~is_first_fault, ~pl.col("is_new"), "nth", maintain_order=True)
    enough = ordered.filter(pl.int_range(pl.len()).over("persona") < count * len(run.manifest.personas))
    picked: dict[str, Failure] = {}
    taken: Counter[str] = Counter()
    for failure in msgspec.convert(enough.select(Failure.__struct_fields__).collect().to_dicts(), list[Failure]):
        if taken[failure.persona] < count and failure.sample_id not in picked:
            picked[failure.sample_id] = failure
            taken[failure.persona] += 1
    return sorted(picked.values(), key=lambda failure: run.manifest.personas.index(failure.persona))


def _failures(run: Run) -> pl.LazyFrame:
    faults = run.scan("turns").drop_nulls("fault").group_by(KEY).agg(fault=pl.first("fault_cause"))
    sessions = run.scan("sessions").join(faults, on=KEY, how="left")
    official = sessions.filter(persona=OFFICIAL).group_by("position")
    outcomes = official.agg(won=pl.all("hit"), official_score=pl.mean("score"), official_fault=pl.max("fault"))
    is_faulty = pl.col("fault").is_not_null()
    failed = sessions.filter(is_faulty | ~pl.col("hit"))
    steady = failed.filter((pl.len().over("position", "persona") == run.manifest.trials) & (pl.col("trial") == 0))
    # A fault that `official` meets too is no work of the persona's, and makes one case, under `official`.
    is_own_fault = (pl.col("persona") == OFFICIAL) | pl.col("fault").ne_missing(pl.col("official_fault"))
    own = steady.join(outcomes, on="position").filter(pl.when(is_faulty).then(is_own_fault).otherwise("won"))
    causes = session_causes(run).filter(hit=False).select(*KEY, "cause")
    cause = pl.when(is_faulty).then(pl.lit("fault")).otherwise("cause")
    return own.join(causes, on=KEY, how="left").with_columns(cause=cause).drop_nulls("cause")
