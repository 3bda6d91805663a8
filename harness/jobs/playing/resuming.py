"""Checks that an interrupted run would go on exactly as it began."""

import os
from collections.abc import Mapping
from typing import Any

import msgspec

from generators.persona import Persona, load_persona
from harness.inputs.settings import Settings, given_options, resolve_settings
from harness.jobs.playing.bench import Bench
from harness.jobs.playing.provenance import agent_changes
from harness.store.finding import LAST, find_run
from harness.store.run import Run
from protocol.errors import BadInput

_OF_STRESS = (
    "baseline",
    "max_drop",
    "min_score",
    "max_faults",
    "max_latency",
    "time_budget",
    "shrink",
    "junit",
    "markdown",
)
_SHAPING = (
    "sessions",
    "targets",
    "seed",
    "limit",
    "scenario",
    "failed_in",
    "persona",
    "trials",
    "explain",
    "turn_timeout",
    "baseline",
    "agent_file",
)


def settings_and_run(
    kind: str, options: Mapping[str, Any], *, defaults: Mapping[str, Any] | None = None, sealed: bool = False
) -> tuple[Settings, Run | None]:
    """A job's settings. With `resume` they are that run's, under those given now, and the run comes too."""
    given, settings = given_options(options), resolve_settings(options, defaults=defaults)
    if kind != "stress" and (gate := next((name for name in _OF_STRESS if name in given), None)):
        raise BadInput(f"{gate} is an option of stress, and {kind} would ignore it. Use stress, or leave it out.")
    if settings.failed_in is not None and settings.resume is None and kind == "run":
        # The same seed makes the customers say again the words that failed.
        theirs = find_run(settings.failed_in, settings.results).manifest.settings
        inherited: dict[str, Any] = {
            "seed": theirs.get("seed", 0),
            **{name: theirs[name] for name in ("catalog", "map") if name in theirs},
        }
        settings = resolve_settings({"seed": inherited["seed"], **given}, defaults=inherited)
    if settings.resume is None:
        return settings, None
    run = find_run(settings.resume, settings.results, sealed=sealed or settings.resume != LAST)
    if run.manifest.kind != kind:
        raise BadInput(f"{run.id} was made by `footfall {run.manifest.kind}`. Resume it with that command.")
    # A run folder may come from anywhere, so it does not get to say which files are overwritten here.
    own = {name: value for name, value in run.manifest.settings.items() if name in Settings.__struct_fields__}
    if run.manifest.provenance.folder != os.getcwd():
        own = {name: value for name, value in own.items() if name not in ("output", "junit", "markdown")}
    own["results"] = settings.results
    given["option"] = own.get("option", {}) | given.get("option", {})
    return msgspec.convert(own | given, Settings), run


def redeclare(bench: Bench, run: Run) -> None:
    """Put the run's targets in this project's ledger, in case the run began in another checkout."""
    from harness.analysis.exposure.ledger import Ledger
    from harness.analysis.exposure.targets import Targets

    ids = {target for frame in run.script_shards("target") for target in frame["target"]}
    targets = Targets.of(bench.catalog.listings[id] for id in sorted(ids) if id in bench.catalog.listings)
    ledger = Ledger.find(results=bench.settings.results, demo=bench.catalog.is_demo)
    ledger.record(run.manifest.kind, [targets], agent=bench.source.digest, run_id=run.id)


def check_unchanged(bench: Bench, run: Run) -> dict[str, Persona]:
    """The run's personas. Raises `BadInput`, naming each change, if resuming would mix two things in one score."""
    manifest, settings = run.manifest, bench.settings
    changes = agent_changes(manifest.provenance, bench)
    changes += [f"{name} was edited during the run" for name in manifest.edited_during_run]
    if bench.catalog.digest != manifest.sources.catalog:
        changes.append(f"the catalog {bench.catalog.name} changed")
    elif manifest.dataset_digest != (bench.dataset and bench.dataset.digest):
        changes.append(f"the dataset {settings.dataset} changed")
    defaults = Settings()
    for name in _SHAPING:
        if (before := manifest.settings.get(name, getattr(defaults, name))) != getattr(settings, name):
            changes.append(f"--{name.replace('_', '-')} went from {before} to {getattr(settings, name)}")
    cast = {name: load_persona(name) for name in manifest.provenance.simulators}
    simulators = manifest.provenance.simulators.items()
    changes += [f"the simulator of {name} changed" for name, digest in simulators if cast[name].digest != digest]
    if changes:
        raise BadInput(
            f"cannot resume {run.id}: {'; '.join(changes)}.\nUndo that, or start a new run without --resume."
        )
    return cast
