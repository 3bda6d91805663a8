"""Writes the HTML pages: of a run, of all runs, of a comparison, a race and a confirmation."""

import fcntl
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from polars.exceptions import PolarsError

from harness.analysis.comparing.results import Comparisons, Race
from harness.analysis.confirming.history import confirmations
from harness.analysis.confirming.results import Confirmation
from harness.analysis.exposure.ledger import Ledger
from harness.analysis.history import previous_like
from harness.analysis.summary import summarised
from harness.analysis.vetting import list_vetted, vet
from harness.inputs.settings import resolve_settings
from harness.jobs.writing.output import check_output, output_file
from harness.report.comparison_page import render_comparison, render_race
from harness.report.confirmation_page import confirmation_table, render_confirmation
from harness.report.dashboard import link, render_dashboard
from harness.report.page import PAGE_MARK as PAGE_MARK
from harness.report.run_page import render_run
from harness.report.text import safe
from harness.store.finding import find_run
from harness.store.run import Run, Unreadable
from protocol.errors import BadInput, FootfallError

DASHBOARD = "index.html"

_LOCK = ".index.lock"


def write_report(
    run: str | Path | None = None,
    output: str | Path | None = None,
    *,
    results: str | Path | None = None,
    force: bool = False,
) -> Path:
    """Write one run's page or, with no run, the dashboard of all runs, and return its path.

    Without `output` the page goes to its usual place. Raises `BadInput` for a run that is unknown, damaged or sealed,
    and for a file in the way that footfall did not write, unless `force`.
    """
    folder = Path(resolve_settings({"results": results}).results)
    if run is None:
        return _write_dashboard(folder, Path(output or folder / DASHBOARD), force)
    found = vet(find_run(run, folder))
    check_output(output or found.report, force=force, mark=PAGE_MARK)
    try:
        return _write_run(summarised(found), folder, Path(output or found.report), force)
    except PolarsError as error:
        raise Unreadable(found.folder, f"its traces are damaged ({str(error).splitlines()[0]})") from None


def write_pages(run: Run, results: str | Path) -> None:
    """The page of a run that has just ended, unless it is sealed, and the dashboard. A failure is only a warning."""
    if not run.manifest.sealed:
        with as_warning(f"the page of {run.id}"):
            _write_run(run, Path(results), run.report, force=False)
    write_dashboard(results)


def write_dashboard(results: str | Path) -> None:
    """Refresh the dashboard of a results folder. A failure is only a warning."""
    with as_warning("the dashboard"):
        _write_dashboard(Path(results), Path(results) / DASHBOARD, force=False)


def write_comparison(found: Comparisons, runs: Sequence[Run], output: str | Path, *, force: bool = False) -> Path:
    """`runs` has every run that the comparisons name."""
    return _write(render_comparison(found.comparisons, runs), Path(output), force)


def write_race(race: Race, runs: Sequence[Run], output: str | Path, *, force: bool = False) -> Path:
    """`runs` has each entrant's run."""
    return _write(render_race(race, runs), Path(output), force)


def write_confirmation(found: Confirmation, output: str | Path, *, force: bool = False) -> Path:
    """The page, and beside it the Markdown table with the suffix `.md`."""
    page = _write(render_confirmation(found), Path(output), force)
    _write(confirmation_table(found), page.with_suffix(".md"), force)
    return page


def _write_run(run: Run, results: Path, output: Path, force: bool) -> Path:
    runs, _ = list_vetted(results)
    is_at_home = output.resolve().parent.parent == results.resolve()
    dashboard = link(results / DASHBOARD, output.parent) if is_at_home else None
    return _write(render_run(run, previous=previous_like(run, runs), dashboard=dashboard), output, force)


def _write_dashboard(results: Path, output: Path, force: bool) -> Path:
    check_output(output, force=force, mark=PAGE_MARK)
    with _in_turn(results):
        runs, unreadable = list_vetted(results)
        confirmed, problems = [], []
        for folder in dict.fromkeys(Ledger.find(results=results, demo=demo).folder for demo in (True, False)):
            try:
                confirmed += confirmations(Ledger(folder))
            except BadInput as error:
                problems.append(f"Confirmations are not shown: {error}")
        confirmed.sort(key=lambda found: found.at)
        page = render_dashboard(runs, unreadable, confirmed, folder=output.parent, problems=problems)
        return _write(page, output, force)


@contextmanager
def _in_turn(results: Path) -> Iterator[None]:
    """Whoever writes last has then read last, so that no finished run is missing from the page."""
    try:
        lock = (results / _LOCK).open("ab")
    except OSError:  # No run can land in a folder that is absent or read-only.
        yield
        return
    with lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


@contextmanager
def as_warning(page: str) -> Iterator[None]:
    """Turns any failure to write a page into a warning, since the result must still reach the user."""
    try:
        yield
    except Exception as error:
        reason = str(error) if isinstance(error, FootfallError) else repr(error)
        advice = "No result is lost."
        logging.getLogger(__name__).warning("warning: %s was not written: %s\n%s", page, safe(reason), advice)


def _write(text: str, output: Path, force: bool) -> Path:
    with output_file(output, force=force, mark=PAGE_MARK) as file:
        file.write(text.encode())
    return output.absolute()
