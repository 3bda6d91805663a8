"""Play agents side by side on the same fresh sessions, until one is known to be best."""

import os
import shlex
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from itertools import product
from math import prod
from typing import Any

from msgspec.structs import replace

from harness.analysis.comparing.results import Race
from harness.hosting.spec import agent_spec
from harness.inputs.settings import Settings, given_options, resolve_settings
from harness.jobs.playing.bench import Bench
from harness.jobs.playing.choosing import choose_personas
from harness.jobs.playing.listener import Listener
from harness.jobs.playing.recording import Interrupted
from harness.jobs.playing.result import DryRun
from harness.jobs.playing.resuming import settings_and_run
from harness.jobs.racing.course import BUDGET
from harness.jobs.racing.field import RACE, Field
from harness.store.run import Run
from protocol.errors import BadInput, RunFailed

MOST_ENTRANTS = 64

# In footfall.toml, and as the kit's paths, these choose the sessions and the name of a single run.
_OF_ONE_RUN = ("dataset", "limit", "scenario", "failed_in", "trials", "output", "tag")


def race(
    *,
    agent: str | os.PathLike[str] | Sequence[str | os.PathLike[str]] | None = None,
    grid: Mapping[str, Sequence[Any]] | None = None,
    listener: Listener | None = None,
    **options: Any,
) -> Race | DryRun:
    """Race each `agent` with each combination of the constructor options in `grid`, such as `{"depth": [1, 2]}`.

    The other options are those of `footfall race`. `sessions` is the budget for each entrant. Every entrant leaves
    a stored run that `compare` can take.
    """
    given = given_options(options)
    if unfit := [name for name in _OF_ONE_RUN if name in given]:
        raise BadInput(f"a race draws its own sessions and makes several runs. Leave out {unfit[0]}.")
    if "resume" in given and (agent or grid):
        raise BadInput("a resumed race keeps its entrants. Leave out --agent and the grid.")
    agents = [agent] if isinstance(agent, str | os.PathLike) else list(agent or [])
    entries = _stored_entries(given) if "resume" in given else _new_entries(agents, grid or {}, given)
    # A user's agent comes first here, so that the demo is not taken for its missing catalog.
    settings = min((settings for _, settings, _ in entries), key=lambda entry: agent_spec(entry).is_bundled)
    with Bench(settings, listener) as bench:
        benches = [bench.variant(settings=settings) for _, settings, _ in entries]
        if settings.dry_run:
            plays = (settings.sessions or BUDGET) * len(entries) * len(choose_personas(settings))
            return DryRun(plays, bench.budget.max_calls)
        return _play(Field(bench), entries, benches)


def _play(field: Field, entries: list[tuple[str, Settings, Run | None]], benches: list[Bench]) -> Race:
    try:
        with ExitStack() as stack:
            field.enter(stack, [(name, bench, run) for (name, _, run), bench in zip(entries, benches, strict=True)])
            return field.race()
    except (KeyboardInterrupt, RunFailed) as error:
        if not field.begun:
            raise
        command = ["footfall", RACE, "--resume", field.run_id, "--results", entries[0][1].results]
        hint = f"What was played is kept. Finish the race with:\n  {shlex.join(command)}"
        raise (RunFailed(f"{error}\n{hint}") if isinstance(error, RunFailed) else Interrupted(hint)) from None


def _new_entries(
    agents: Sequence[object], grid: Mapping[str, Sequence[Any]], given: dict[str, Any]
) -> list[tuple[str, Settings, Run | None]]:
    if unlisted := [key for key, values in grid.items() if not isinstance(values, list | tuple | range)]:
        raise BadInput(f"the grid needs a list of values for {unlisted[0]}.")
    count = max(1, len(agents)) * prod(map(len, grid.values()))
    if not 2 <= count <= MOST_ENTRANTS:
        raise BadInput(
            f"a race takes 2 to {MOST_ENTRANTS} entrants, and this has {count:,}.\n"
            "Repeat --agent, or give an option several values: --option depth=1,2,3."
        )
    entries: list[tuple[str, Settings, Run | None]] = []
    names = Counter[str]()
    for agent, *values in product(agents or [None], *grid.values()):
        option = given.get("option", {}) | dict(zip(grid, values, strict=True))
        settings = resolve_settings({**given, "agent": agent, "option": option})
        settings = replace(settings, **{name: getattr(Settings(), name) for name in _OF_ONE_RUN})
        spec = agent_spec(settings)
        name = " ".join([spec.label, *(f"{key}={spec.public_options()[key]}" for key in grid)])
        names[name] += 1
        entries.append((name if names[name] == 1 else f"{name} #{names[name]}", settings, None))
    return entries


def _stored_entries(given: dict[str, Any]) -> list[tuple[str, Settings, Run | None]]:
    _, run = settings_and_run(RACE, given)
    entrants = run.manifest.extras.get(RACE, {}).get("entrants") if run else None
    if not entrants:
        raise BadInput(f"the race of {given['resume']} never began. Start it again, without --resume.")
    return [(name, *settings_and_run(RACE, {**given, "resume": run_id})) for name, run_id in entrants.items()]
