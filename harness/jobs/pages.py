"""Writes a run's page."""

from pathlib import Path

from harness.report.run_page import render_run
from harness.store.files import write_file
from harness.store.run import Run


def write_pages(run: Run, results: str | Path) -> None:
    """The page of a run that has just ended."""
    write_file(run.report, render_run(run))
