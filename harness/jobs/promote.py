"""Pins the baseline that `stress` gates on. Nothing else moves it, so a regression stays red until it is accepted."""

import shutil
import tempfile
from pathlib import Path
from typing import Any

from harness.inputs.settings import Settings, resolve_settings
from harness.jobs.writing.output import output_file
from harness.store.finding import find_run, list_runs
from harness.store.run import Run
from protocol.errors import BadInput, RunFailed

PIN = "BASELINE"
"""A text file in the results folder, whose last line is a run id."""
NO_BASELINE = "none"

_HEADING = b"# footfall stress gates on the drop from this run. Move it with `footfall promote RUN`.\n"


def promote(run: str | Path, **options: Any) -> Run:
    """Make a complete run the baseline of its results folder. A run from elsewhere is copied in first."""
    settings = resolve_settings(options)
    chosen = _complete(find_run(run, settings.results))
    results = Path(settings.results)
    if chosen.id not in {known.id for known in list_runs(results)[0]}:
        chosen = _copied(chosen, results)
    with output_file(results / PIN, force=settings.force, mark=_HEADING.rstrip()) as file:
        file.write(_HEADING + chosen.id.encode() + b"\n")
    return chosen


def pinned_id(results: str | Path) -> str | None:
    """The id of the promoted run, if there is one. Raises `BadInput` if the pin cannot be read."""
    path = Path(results) / PIN
    if not path.is_file():
        return None
    try:
        return path.read_text(encoding="utf-8-sig").split()[-1]
    except (OSError, UnicodeError, IndexError):
        raise BadInput(f"{path} names no run. Pin one again with `footfall promote RUN --force`.") from None


def find_baseline(settings: Settings) -> Run | None:
    """The run that `--baseline` names, or else the promoted one."""
    if settings.baseline is not None:
        is_off = settings.baseline == NO_BASELINE
        return None if is_off else _complete(find_run(settings.baseline, settings.results))
    if (run_id := pinned_id(settings.results)) is None:
        return None
    try:
        return _complete(find_run(run_id, settings.results))
    except BadInput as error:
        raise BadInput(
            f"the baseline pinned in {Path(settings.results) / PIN} cannot be used: {error}\n"
            f"Restore it, promote another run, or play without one: --baseline {NO_BASELINE}."
        ) from None


def _complete(run: Run) -> Run:
    if run.manifest.status != "complete":
        raise BadInput(
            f"the run {run.id} is {run.manifest.status}, and only a complete run can be a baseline.\n"
            f"Finish it with `footfall {run.manifest.kind} --resume {run.id}`, or name another."
        )
    return run


def _copied(run: Run, results: Path) -> Run:
    # The id comes from a folder that may be from anywhere, so it must not lead out of the results folder.
    if Path(run.id).name != run.id or run.id.startswith(".") or len(run.id.split()) != 1:
        raise BadInput(f"{run.folder}: {run.id!r} is not the id of a run. Name another run.")
    try:
        results.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".promote-", dir=results) as draft:
            copy = shutil.copytree(run.folder, Path(draft) / run.id, symlinks=True)
            return Run.open(Path(copy).rename(results / run.id))
    except OSError as error:
        raise RunFailed(f"cannot copy {run.folder} into {results}: {error}. Choose another --results.") from None
