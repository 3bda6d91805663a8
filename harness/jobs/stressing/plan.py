"""Which sessions and personas a stress run plays, and how many of them pair with the baseline."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain

import msgspec

from generators.family import text_hash
from generators.persona import BUILT_IN, OFFICIAL, Persona, load_persona
from harness.jobs.playing.bench import Bench
from harness.jobs.playing.choosing import DATASET, GENERATED, Origin, generated, stored_sessions
from harness.jobs.promote import NO_BASELINE
from harness.play.batch import script_hash
from harness.store.manifest import Part
from harness.store.run import Run
from protocol.errors import BadInput

PLAN = "stress_plan"
"""The key in `Manifest.extras`."""
EXPLORING = "exploring"
"""The source of the new sessions beside a baseline's. They are never replayed, so promoted runs do not grow."""
DEFAULT_SESSIONS = 1000
DEFAULT_EXPLORING = 200


class Plan(msgspec.Struct, kw_only=True):
    """What a resumed run must know to come to the same verdict."""

    seed: int
    baseline_id: str | None = None
    baseline_folder: str | None = None
    sessions_left_out: int = 0
    personas_left_out: list[str] = []
    notes: list[str] = []


def stress_personas(names: Sequence[str]) -> list[Persona]:
    """All built-in ones by default. `official` always plays, since every drop is measured from it."""
    return [load_persona(name) for name in dict.fromkeys([OFFICIAL, *(names or BUILT_IN)])]


def plan_stress(
    bench: Bench, personas: Sequence[Persona], baseline: Run | None, seed: int
) -> tuple[list[Origin], Plan]:
    """Sessions that pair come first, for the sake of a time budget. Raises `BadInput` if nothing would pair."""
    settings, origins = bench.settings, {}
    if (dataset := bench.dataset) is not None:
        origins[DATASET] = Origin(DATASET, dataset.name, lambda: dataset, dataset.digest)
    pinned = {part.source: part for part in baseline.manifest.parts if part.source != EXPLORING} if baseline else {}
    if baseline is not None:
        origins |= {
            source: _replayed(bench, baseline, part) for source, part in pinned.items() if source not in origins
        }
    if GENERATED in pinned:
        count = settings.sessions or min(DEFAULT_EXPLORING, pinned[GENERATED].count)
        drawn = generated(bench, count=count, seed=text_hash(f"{EXPLORING} {seed}"), source=EXPLORING)
        origins[EXPLORING] = replace(drawn, name=f"{EXPLORING}, {settings.targets} targets, seed {seed}")
    else:
        default = None if settings.targets == "all" else DEFAULT_SESSIONS
        origins[GENERATED] = generated(bench, count=settings.sessions or default, seed=seed)
    chosen = sorted((origin.subset(settings) for origin in origins.values()), key=lambda o: o.source not in pinned)
    if baseline is None:
        return chosen, Plan(seed=seed)
    plan = Plan(seed=seed, baseline_id=baseline.id, baseline_folder=str(baseline.folder))
    _match_personas(plan, personas, baseline)
    known = {row for shard in baseline.script_shards("source", "sample_id", "script_hash") for row in shard.iter_rows()}
    unchanged = sum(_matches(bench, known, [origins[source] for source in pinned]))
    if not unchanged or not any(_matches(bench, known, chosen)):
        raise _nothing_to_pair(baseline, _why_no_session(bench, baseline, unchanged))
    plan.sessions_left_out = sum(part.count for part in pinned.values()) - unchanged
    if plan.sessions_left_out:
        plan.notes.append(
            f"Left out of the comparison: {plan.sessions_left_out:,} of the baseline's "
            f"{plan.sessions_left_out + unchanged:,} sessions, which are gone or whose script has changed."
        )
    return chosen, plan


def _replayed(bench: Bench, baseline: Run, part: Part) -> Origin:
    """Generated sessions whose target is gone are replaced, or the set would dwindle as the catalog turns over."""
    name = f"{part.source}, replayed from {baseline.id}"
    origin = Origin(part.source, name, lambda: stored_sessions(bench, baseline, part.source))
    if part.source != GENERATED or bench.catalog.digest == baseline.manifest.sources.catalog:
        return origin
    if not (gone := part.count - sum(1 for _ in origin.sessions())):
        return origin
    spares = generated(bench, count=gone, seed=text_hash(f"spare {baseline.id}"))
    notes = [f"Sessions replaced with new ones, because their target has left the catalog: {gone:,}."]
    return Origin(part.source, name, lambda: chain(origin.sessions(), spares.sessions()), notes=notes)


def _matches(bench: Bench, known: set[tuple[str, str, int]], origins: Iterable[Origin]) -> Iterable[bool]:
    return (
        (origin.source, session.sample_id, script_hash(bench.writer.script(session))) in known
        for origin in origins
        for session in origin.sessions()
    )


def _match_personas(plan: Plan, personas: Sequence[Persona], baseline: Run) -> None:
    before = {name: baseline.manifest.provenance.simulators[name] for name in baseline.manifest.personas}
    now = {persona.name: persona.digest for persona in personas}
    plan.personas_left_out = [name for name in now if name in before and before[name] != now[name]]
    if not any(before.get(name) == digest for name, digest in now.items()):
        changed = f"the simulator has changed for {', '.join(plan.personas_left_out)}"
        raise _nothing_to_pair(baseline, changed if plan.personas_left_out else f"it played only {', '.join(before)}")
    for reason, names in (
        ("their simulator has changed since the baseline", plan.personas_left_out),
        ("the baseline did not play them", [name for name in now if name not in before]),
        ("only the baseline played them", [name for name in before if name not in now]),
    ):
        if names:
            plan.notes.append(f"Personas left out of the comparison, because {reason}: {', '.join(names)}.")


def _why_no_session(bench: Bench, baseline: Run, unchanged: int) -> str:
    if unchanged:
        return "--scenario or --limit leaves none of its sessions"
    if bench.catalog.digest == baseline.manifest.sources.catalog:
        return "none of its sessions is in today's dataset with the same script"
    return (
        f"none of its sessions has the same script in this catalog ({bench.catalog.name}) "
        f"as in its own ({baseline.manifest.provenance.catalog})"
    )


def _nothing_to_pair(baseline: Run, reason: str) -> BadInput:
    return BadInput(
        f"nothing can be paired with the baseline {baseline.id}: {reason}.\n"
        f"Undo that, or start afresh: `footfall stress --baseline {NO_BASELINE}`, then `footfall promote last`."
    )
