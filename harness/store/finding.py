"""Finds runs in a results folder."""

import os
import re
from pathlib import Path

from harness.store.run import MANIFEST, Run, Unreadable
from protocol.errors import BadInput

LAST = "last"

_RUN_ID = re.compile(r"\d{8}-\d{6}-[0-9a-f]{4}")


def list_runs(results: str | Path, *, sealed: bool = False) -> tuple[list[Run], list[Unreadable]]:
    """The runs that can be read, oldest first, and those that cannot. Only manifests are read."""
    runs: dict[str, Run] = {}
    unreadable = []
    folders = sorted(Path(results).iterdir()) if Path(results).is_dir() else []
    for folder in folders:
        if not folder.name.startswith(".") and (_RUN_ID.fullmatch(folder.name) or (folder / MANIFEST).exists()):
            try:
                run = Run.open(folder)
            except Unreadable as error:
                unreadable.append(error)
            else:
                # A copy of a run under another name is still one run.
                if (sealed or not run.manifest.sealed) and (run.id not in runs or folder.name == run.id):
                    runs[run.id] = run
    return sorted(runs.values(), key=lambda run: (run.manifest.started_at, run.id)), unreadable


def find_run(reference: str | Path, results: str | Path, *, sealed: bool = False) -> Run:
    """A run by its id, a unique prefix, its tag (the newest with it), its folder, or `last`.

    A sealed run is refused unless `sealed`. Raises `BadInput`, for a damaged run too.
    """
    run = _locate(os.fspath(reference), Path(results), sealed)
    if run.manifest.sealed and not sealed:
        raise BadInput(
            f"{run.id} is a sealed confirmation. `footfall confirm --unseal {run.id}` opens it, on the record."
        )
    run.verify()
    return run


def _locate(reference: str, results: Path, sealed: bool) -> Run:
    for folder in (Path(reference), results / reference):
        if reference not in ("", LAST) and (folder / MANIFEST).exists():
            return Run.open(folder)
    runs, unreadable = list_runs(results, sealed=sealed or reference != LAST)
    if reference == LAST:
        newest = max(
            (error for error in unreadable if _RUN_ID.fullmatch(error.folder.name)),
            key=lambda e: e.folder.name,
            default=None,
        )
        if newest and (not runs or newest.folder.name > runs[-1].id):
            raise newest
        if runs:
            return runs[-1]
    if tagged := [run for run in runs if run.manifest.tag == reference]:
        return tagged[-1]
    matches = [run for run in runs if reference and run.id.startswith(reference)]
    if len(matches) > 1:
        raise BadInput(
            f"{reference} fits {len(matches)} runs, such as {matches[0].id} and {matches[-1].id}. Give more of the id."
        )
    if matches:
        return matches[0]
    if damaged := next((error for error in unreadable if reference and error.folder.name.startswith(reference)), None):
        raise damaged
    remedy = "`footfall runs` lists those there are." if runs else "It has none yet: `footfall run` makes one."
    raise BadInput(f"there is no run {reference!r} in {results}. {remedy}")
