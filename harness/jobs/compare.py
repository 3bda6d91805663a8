"""Paired differences between stored runs."""

from pathlib import Path

from harness.analysis.comparing.comparison import compare_runs
from harness.analysis.comparing.results import Comparisons
from harness.inputs.settings import resolve_settings
from harness.store.finding import find_run
from protocol.errors import BadInput


def compare(*runs: str | Path, results: str | Path | None = None) -> Comparisons:
    """Set each later run against the first, on the sessions that both played.

    A run is an id, a unique prefix, a tag, a folder or `last`. Raises `BadInput` if two runs have different
    simulators or no session in common.
    """
    if len(runs) < 2:
        raise BadInput("compare needs a baseline and at least one other run. `footfall runs` lists them.")
    folder = resolve_settings({"results": results}).results
    baseline, *candidates = (find_run(reference, folder) for reference in runs)
    return Comparisons(compare_runs(baseline, candidates))
