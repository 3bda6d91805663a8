"""Paired differences between stored runs."""

from functools import partial
from pathlib import Path

from harness.analysis.comparing.comparison import compare_runs
from harness.analysis.comparing.results import Comparisons
from harness.inputs.settings import resolve_settings
from harness.jobs.pages import write_comparison
from harness.jobs.writing.side_page import side_page
from harness.store.finding import find_run
from protocol.errors import BadInput


def compare(
    *runs: str | Path, results: str | Path | None = None, output: str | Path | None = None, force: bool = False
) -> Comparisons:
    """Set each later run against the first, on the sessions that both played.

    A run is an id, a unique prefix, a tag, a folder or `last`. The page goes to `output`, or else into the results
    folder. Raises `BadInput` if two runs have different simulators or no session in common.
    """
    if len(runs) < 2:
        raise BadInput("compare needs a baseline and at least one other run. `footfall runs` lists them.")
    folder = resolve_settings({"results": results}).results
    stored = [find_run(reference, folder) for reference in runs]
    found = compare_runs(stored[0], stored[1:])
    write = partial(write_comparison, Comparisons(found), stored, force=force)
    report = side_page(write, folder, "compare", *(run.id for run in stored)) if output is None else str(write(output))
    return Comparisons(found, report)
