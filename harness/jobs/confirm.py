"""Score a frozen agent once on sessions that the project has never seen."""

import fcntl
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from generators.public_set import PUBLIC_SHARES
from harness.analysis.confirming.history import CONFIRM, UNSEAL, answers, earlier, record_answer
from harness.analysis.confirming.results import Confirmation, Forecast, Verification
from harness.analysis.confirming.scores import coverage_notes, expected_score
from harness.analysis.confirming.split import Split, check_ledger, dataset_split, reserve_split
from harness.analysis.exposure.ledger import Ledger
from harness.analysis.summary import summarise
from harness.inputs.catalog import DEMO
from harness.inputs.settings import Settings, given_options, resolve_settings
from harness.jobs.confirming import lookup, rehearsal, sealed
from harness.jobs.pages import write_confirmation, write_dashboard, write_pages
from harness.jobs.playing.bench import Bench
from harness.jobs.playing.listener import Listener
from harness.jobs.playing.resuming import settings_and_run
from harness.jobs.writing.side_page import side_page
from harness.play.budget import CALLS_PER_SESSION
from harness.store.finding import find_run
from harness.store.run import Run
from protocol.errors import BadInput

# In footfall.toml, and as the kit's paths, these describe development runs.
_OF_DEVELOPMENT = ("targets", "seed", "limit", "scenario", "failed_in", "persona", "trials", "output")
_ONLY_IF_GIVEN = ("dataset", "sessions", "tag")
_ASSUMED_SCORES = [0.0] + [0.97] * 19


def confirm(*, listener: Listener | None = None, **options: Any) -> Confirmation | Forecast:
    """Play a draw from the reserve, or an unseen `dataset`. With `dry_run`, a `Forecast` of that instead.

    The options are those of `footfall confirm`. The same agent gets its stored answer, or goes on where it was
    interrupted. Raises `BadInput` for exposed data, too few targets or an unsound ledger, and `RunFailed` if the
    rehearsal fails; neither spends anything.
    """
    settings, resumed = _settings(options)
    with Bench(settings, listener) as bench:
        bench.introduce()
        ledger = Ledger.find(results=settings.results, demo=bench.catalog.is_demo)
        if settings.dry_run:
            return _forecast(bench, ledger)
        with _alone(ledger):
            path, confirmation = _answer(bench, ledger, resumed)
    others = [entry for entry in earlier(ledger) if entry.run_id != confirmation.run_id]
    folder = Path(settings.results).absolute() / confirmation.run_id
    confirmation = replace(
        confirmation, path=str(folder) if folder.exists() else None, earlier=others, ledger_file=str(path)
    )
    report = side_page(partial(write_confirmation, confirmation), settings.results, CONFIRM, confirmation.run_id)
    write_dashboard(settings.results)
    return replace(confirmation, report=report)


def verify_confirmation(**options: Any) -> Verification:
    """Whether the agent's code, options and data are those of a confirmation. It needs no catalog and plays nothing."""
    settings = resolve_settings(options)
    kinds = [True, False] if settings.catalog is None else [settings.catalog == DEMO]
    known = [answer for demo in kinds for answer in answers(Ledger.find(results=settings.results, demo=demo)).values()]
    with Bench(replace(settings, catalog=settings.catalog or DEMO, workers=1)) as bench:
        return lookup.verify(bench, known)


def unseal(run: str | Path, *, results: str | Path | None = None) -> Path:
    """Open a confirmation's traces to `sql`, `replay` and reports. Returns the ledger file that records this."""
    folder = resolve_settings({"results": results}).results
    found = find_run(run, folder, sealed=True)
    manifest = found.manifest
    if manifest.kind != CONFIRM:
        raise BadInput(f"{found.id} is no confirmation, so it was never sealed. `footfall ledger` lists them.")
    if manifest.status == "running":
        raise BadInput(f"{found.id} is still being played. Wait for it, or stop it first.")
    ledger = Ledger.find(results=folder, demo=manifest.provenance.is_demo)
    path = ledger.record(UNSEAL, agent=manifest.sources.agent, run_id=found.id)
    found.unseal()
    summarise(found)
    found.save()
    write_pages(found, folder)
    return path


def _settings(options: Mapping[str, Any]) -> tuple[Settings, Run | None]:
    given = given_options(options)
    if unfit := [name for name in _OF_DEVELOPMENT if name in given]:
        raise BadInput(f"confirm plays a whole split once, with the official customer. Leave out {unfit[0]}.")
    if {"dataset", "sessions"} <= given.keys():
        raise BadInput("confirm plays either a --dataset or --sessions from the reserve. Give one of the two.")
    settings, resumed = settings_and_run(CONFIRM, options, sealed=True)
    unset = [name for name in (*_OF_DEVELOPMENT, *_ONLY_IF_GIVEN) if name not in given and resumed is None]
    return replace(settings, **{name: getattr(Settings(), name) for name in unset}), resumed


def _answer(bench: Bench, ledger: Ledger, resumed: Run | None) -> tuple[Path, Confirmation]:
    stored = lookup.stored_answer(bench, ledger)
    if stored and (resumed is None or resumed.id == stored[1].confirmation.run_id):
        return stored[0], replace(stored[1].confirmation, stored=True)
    check_ledger(ledger, demo=bench.catalog.is_demo)
    if unfinished := resumed or lookup.unfinished_run(bench, ledger):
        run = sealed.play_rest(bench, ledger, unfinished)
    else:
        run = sealed.play_new(bench, ledger, _split(bench, ledger))
    confirmation = sealed.confirmation_of(bench, run)
    return record_answer(ledger, run.manifest, confirmation), confirmation


def _split(bench: Bench, ledger: Ledger) -> Split:
    if bench.dataset is not None:
        return dataset_split(bench.dataset, bench.catalog, ledger)
    return reserve_split(bench.catalog, ledger, count=bench.settings.sessions, seed=bench.source.digest)


def _forecast(bench: Bench, ledger: Ledger) -> Forecast:
    check_ledger(ledger, demo=bench.catalog.is_demo)
    split = _split(bench, ledger)
    targets, notes = split.targets, coverage_notes(split.targets)
    if stored := lookup.stored_answer(bench, ledger):
        notes.append(f"This agent has its answer ({stored[1].confirmation.run_id}): only a changed one would play.")
    elif unfinished := lookup.unfinished_run(bench, ledger):
        notes.append(f"This agent would first finish its interrupted confirmation, {unfinished.id}.")
    scores = lookup.development_scores(bench)
    if not scores:
        scores = _ASSUMED_SCORES
        notes.append("No stored run has this very agent on this catalog, so it is taken to miss 5% of sessions.")
    uniform = expected_score(targets, scores, sealed.uniform_shares(bench, targets))
    weighted = expected_score(targets, scores, PUBLIC_SHARES)
    calls = (len(targets) + rehearsal.SESSIONS) * CALLS_PER_SESSION
    return Forecast(len(targets), calls, uniform.score, uniform, weighted, split.strata, earlier(ledger), notes)


@contextmanager
def _alone(ledger: Ledger) -> Iterator[None]:
    """Two confirmations at once could draw the same targets. Locking the folder itself leaves no file to commit."""
    try:
        ledger.folder.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(ledger.folder, os.O_RDONLY)
    except OSError as error:
        raise BadInput(f"cannot open the exposure ledger {ledger.folder}: {error.strerror}.") from None
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise BadInput(f"another confirmation is using {ledger.folder}. Wait for it to end.") from None
        yield
    finally:
        os.close(descriptor)
