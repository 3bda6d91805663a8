"""The nightly job: every persona on the same sessions, then gates, a diagnosis and shrunk failures."""

import os
import secrets
from collections.abc import Mapping
from time import monotonic
from typing import TYPE_CHECKING, Any, Literal, overload

import msgspec
from msgspec.structs import replace

from harness.inputs.settings import Settings, given_options
from harness.jobs.playing.bench import Bench
from harness.jobs.playing.choosing import count_plays
from harness.jobs.playing.listener import Listener
from harness.jobs.playing.provenance import command_line
from harness.jobs.playing.result import DryRun
from harness.jobs.playing.resuming import settings_and_run
from harness.jobs.promote import NO_BASELINE, find_baseline
from harness.jobs.stressing.plan import PLAN, Plan, plan_stress, stress_personas
from harness.jobs.writing.output import check_output, output_file
from harness.store.finding import find_run
from harness.store.run import MANIFEST, Run
from protocol.errors import BadInput

if TYPE_CHECKING:
    from harness.jobs.stressing.result import StressResult

MARK = b"<!-- written by footfall stress -->"
"""In the JUnit and Markdown files, which may then be replaced night after night."""

_SEEDS = 10**9
_SHRINKING_SHARE = 0.1
"""Of a time budget."""


@overload
def stress(*, dry_run: Literal[True], listener: Listener | None = None, **options: Any) -> DryRun: ...
@overload
def stress(*, listener: Listener | None = None, **options: Any) -> "StressResult": ...
def stress(*, listener: Listener | None = None, **options: Any) -> "StressResult | DryRun":
    """Play every persona on the same sessions, and hold the outcome against the gates.

    The options are those of `footfall stress`, with underscores. A failed gate raises nothing: see `result.passed`.
    Raises `BadInput` before the agent starts, and `RunFailed` if the run cannot finish.
    """
    settings, stored = settings_and_run(
        "stress", options, defaults={"targets": "uniform", "seed": secrets.randbelow(_SEEDS)}
    )
    _check_outputs(settings)
    if stored is None:
        seed, baseline = settings.seed, find_baseline(settings)
        # The customers must say to this agent what they said to the baseline's. `seed` then only draws new sessions.
        spoken = baseline.manifest.settings.get("seed", 0) if baseline else seed
        settings = replace(settings, seed=given_options({"seed": spoken})["seed"], failed_in=None)
    else:
        plan, baseline = _resumed(stored)
        if settings.seed == plan.seed:
            settings = replace(settings, seed=stored.manifest.settings.get("seed", 0))
    personas = [] if stored else stress_personas(settings.persona)
    with Bench(settings, listener) as bench:
        bench.introduce()
        origins, plan = ([], plan) if stored else plan_stress(bench, personas, baseline, seed)
        _announce(bench, plan, baseline)
        if settings.dry_run:
            cast = len(stored.manifest.personas if stored else personas)
            return DryRun(
                count_plays(bench, origins, personas, stored) + _shrinking(settings, cast), bench.budget.max_calls
            )
        if stored is None:
            bench.pool.launch()
        # Polars and SciPy load while the agent starts.
        from harness.jobs.pages import write_pages
        from harness.jobs.playing.recording import Recording
        from harness.jobs.stressing.result import conclude

        with (
            Recording.resume(bench, stored)
            if stored
            else Recording.begin(bench, "stress", origins, personas) as recording
        ):
            _record_plan(recording.run, plan)
            budget = settings.time_budget
            deadline = budget and monotonic() + budget
            recording.play(seconds=budget and budget * (1 - _SHRINKING_SHARE if settings.shrink else 1))
            result = conclude(recording, plan, baseline, deadline=deadline)
    _write_outputs(result, settings)
    write_pages(result.run, settings.results)
    return result


def _resumed(run: Run) -> tuple[Plan, Run | None]:
    """The baseline that the run began with, whatever has been promoted since."""
    if PLAN not in run.manifest.extras:
        raise BadInput(f"{run.id} was stopped before it began to play. Start a new run, without --resume.")
    plan = msgspec.convert(run.manifest.extras[PLAN], Plan)
    if plan.baseline_id is None:
        return plan, None
    is_in_place = os.path.exists(f"{plan.baseline_folder}/{MANIFEST}")
    baseline = find_run(str(plan.baseline_folder) if is_in_place else plan.baseline_id, run.folder.parent)
    if baseline.id != plan.baseline_id:
        raise BadInput(f"{baseline.folder} is no longer the baseline {plan.baseline_id}. Start a new run.")
    return plan, baseline


def _announce(bench: Bench, plan: Plan, baseline: Run | None) -> None:
    note = bench.listener.note
    note(f"Baseline: {baseline.id} ({baseline.manifest.agent})" if baseline else "Baseline: none, so no drop is gated")
    for text in plan.notes:
        note(f"          {text}")
    note(f"Seed:     {plan.seed}")


def _shrinking(settings: Settings, personas: int) -> int:
    """The most sessions that shrinking could play."""
    from harness.jobs.stressing.shrink import MAX_ATTEMPTS

    # `official` has no edits to cut, so each of its faults is only played again.
    return settings.shrink * settings.trials * (1 + (personas - 1) * MAX_ATTEMPTS)


def _record_plan(run: Run, plan: Plan) -> None:
    """With the command that repeats this very run, even after the pin has moved."""
    manifest = run.manifest
    manifest.extras[PLAN] = msgspec.to_builtins(plan)
    is_beside = (run.folder.parent / str(plan.baseline_id)).is_dir()
    baseline = (plan.baseline_id if is_beside else plan.baseline_folder) or NO_BASELINE
    manifest.provenance.command = command_line("stress", manifest.settings | {"seed": plan.seed, "baseline": baseline})
    run.save()


def _outputs(settings: Settings) -> Mapping[str, str]:
    return {flag: path for flag in ("junit", "markdown") if (path := getattr(settings, flag)) is not None}


def _check_outputs(settings: Settings) -> None:
    paths = []
    for flag, path in _outputs(settings).items():
        try:
            paths.append(check_output(path, force=settings.force, mark=MARK))
        except BadInput as error:
            raise BadInput(str(error).replace("--output", f"--{flag}")) from None
    if len(set(paths)) < len(paths):
        raise BadInput(f"--junit and --markdown both name {settings.junit}. Give each a file of its own.")


def _write_outputs(result: "StressResult", settings: Settings) -> None:
    from harness.report.junit import junit_xml
    from harness.report.stress_markdown import stress_markdown

    texts = {"junit": junit_xml(result.manifest, result.stress), "markdown": stress_markdown(result.summary())}
    for flag, path in _outputs(settings).items():
        with output_file(path, force=settings.force, mark=MARK) as file:
            file.write(MARK + b"\n" + texts[flag].encode())
