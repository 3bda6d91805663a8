"""The main job: play sessions, store every turn, write the report."""

import json
import os
from typing import Any, Literal, overload

from harness.inputs.settings import Settings
from harness.jobs.playing.bench import Bench
from harness.jobs.playing.choosing import choose_personas, choose_sessions, count_plays
from harness.jobs.playing.listener import Listener
from harness.jobs.playing.result import DryRun, RunResult
from harness.jobs.playing.resuming import settings_and_run
from harness.jobs.writing.output import check_output, output_file
from protocol.errors import BadInput


@overload
def run(*, dry_run: Literal[True], listener: Listener | None = None, **options: Any) -> DryRun: ...
@overload
def run(*, listener: Listener | None = None, **options: Any) -> RunResult: ...
def run(*, listener: Listener | None = None, **options: Any) -> RunResult | DryRun:
    """Play an agent against simulated customers.

    The options are those of `footfall run`, with underscores: `run(agent="my_agent.py", catalog="demo",
    sessions=500, persona=["official", "typos"], option={"depth": 3})`. `footfall.toml` supplies those not given.
    Raises `BadInput` before the agent starts, and `RunFailed` if the run cannot finish.
    """
    settings, stored = settings_and_run("run", options)
    check_kit_output(settings)
    with Bench(settings, listener) as bench:
        bench.introduce()
        origins, personas = ([], []) if stored else (choose_sessions(bench), choose_personas(settings))
        if settings.dry_run:
            return DryRun(count_plays(bench, origins, personas, stored), bench.budget.max_calls)
        if stored is None:
            bench.pool.launch()
        # Polars and SciPy load while the agent starts.
        from harness.jobs.pages import write_pages
        from harness.jobs.playing.recording import Recording

        with (
            Recording.resume(bench, stored) if stored else Recording.begin(bench, "run", origins, personas) as recording
        ):
            recording.play()
            result = RunResult(recording.finish())
    write_kit_output(result, settings)
    write_pages(result.run, settings.results)
    return result


def check_kit_output(settings: Settings) -> None:
    """`--output` overwrites, as the kit does, but never one of the run's own inputs."""
    if settings.output is not None:
        path = check_output(settings.output, force=True)
        inputs = (settings.catalog, settings.dataset, (settings.agent or "").partition(":")[0], *settings.persona)
        if path.exists() and any(name and os.path.exists(name) and path.samefile(name) for name in inputs):
            raise BadInput(f"--output {settings.output} is an input of this run. Name another file.")


def write_kit_output(result: RunResult, settings: Settings) -> None:
    """The kit's results.json for the first group, if `--output` asks for it."""
    if settings.output is not None:
        from harness.analysis.metrics import kit_sessions

        content = {**result.metrics, "sessions": list(kit_sessions(result.run, result.groups[0]))}
        with output_file(settings.output, force=True) as file:
            file.write(json.dumps(content, indent=2).encode() + b"\n")
