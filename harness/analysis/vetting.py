"""Checks the parts of a manifest that the store keeps as plain JSON, so that one odd run cannot spoil a page."""

from pathlib import Path
from typing import Annotated

import msgspec

from harness.analysis.exposure.status import Exposure
from harness.analysis.gates.results import stress_of
from harness.store.finding import list_runs
from harness.store.run import MANIFEST, Run, Unreadable


class _Figures(msgspec.Struct):
    sample_count: int
    hit_rate_at_10: float
    mrr: float
    mttc: float


class _Metrics(_Figures):
    recommended_technical_score: float
    reported_token_usage: dict[str, int]
    scenario_metrics: Annotated[dict[str, _Figures], msgspec.Meta(min_length=1)]


def vet(run: Run) -> Run:
    """The run. Raises `Unreadable` if its figures, exposure or gates are not as footfall writes them."""
    manifest = run.manifest
    try:
        msgspec.convert([group.metrics for group in manifest.groups], list[_Metrics])
        msgspec.convert([part.exposure for part in manifest.parts], list[Exposure])
        stress_of(manifest)
    except msgspec.ValidationError as error:
        raise Unreadable(run.folder, f"{MANIFEST} cannot be read ({error})") from None
    if not {group.source for group in manifest.groups} <= {part.source for part in manifest.parts}:
        raise Unreadable(run.folder, f"{MANIFEST} has scores for sessions that it does not list")
    return run


def list_vetted(results: str | Path) -> tuple[list[Run], list[Unreadable]]:
    """`list_runs`, with each run vetted."""
    listed, unreadable = list_runs(results)
    runs = []
    for run in listed:
        try:
            runs.append(vet(run))
        except Unreadable as error:
            unreadable.append(error)
    return runs, unreadable
