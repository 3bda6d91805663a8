"""One conversation of a stored run, as it went or played again."""

from pathlib import Path
from typing import Any

import msgspec
import polars as pl

from generators.persona import load_persona
from harness.analysis.conversations import Conversation, Shown, conversation, read_cases, read_conversations
from harness.inputs.refusal import shown, suggestion
from harness.inputs.settings import given_options, resolve_settings
from harness.jobs.playing.bench import Bench
from harness.jobs.playing.listener import Listener
from harness.jobs.playing.resuming import redeclare
from harness.play.batch import Cast, task_of
from harness.play.seat import Seat
from harness.store.finding import find_run
from harness.store.run import Run
from protocol.errors import BadInput

_SUGGESTED_FROM = 2000


def replay(
    run: str | Path,
    sample_id: str,
    *,
    persona: str | None = None,
    trial: int = 0,
    shrunk: bool = False,
    listener: Listener | None = None,
    **options: Any,
) -> Conversation:
    """The session under `persona`, or else under the run's first persona that played it.

    With `shrunk`, it is the smallest failing case that a stress run found for that session.

    With `agent`, that agent plays the session again now, attached to this terminal and with no time limit, so
    that `breakpoint()` stops in it. Nothing is stored. The catalog is the run's, unless one is named.
    """
    stored = find_run(run, resolve_settings(options).results)
    found = _shrunk(stored, sample_id, persona) if shrunk else _stored(stored, sample_id, persona, trial)
    return found if options.get("agent") is None else _live(stored, found, given_options(options), listener)


def _stored(run: Run, sample_id: str, persona: str | None, trial: int) -> Conversation:
    sessions = run.scan("sessions")
    keys = sessions.filter(pl.col("sample_id") == sample_id).select("position", "persona", "trial").collect().rows()
    if not keys:
        some = sessions.select("sample_id").head(_SUGGESTED_FROM).collect()["sample_id"]
        raise BadInput(
            f"the run {run.id} played no session {shown(sample_id)}. {suggestion(sample_id, some)}"
            '`footfall sql "SELECT sample_id, score FROM sessions"` lists them.'
        )
    order = {name: place for place, name in enumerate(run.manifest.personas)}
    fitting = [key for key in keys if persona in (None, key[1]) and key[2] == trial]
    if not fitting:
        personas, last = ", ".join(sorted({key[1] for key in keys})), max(key[2] for key in keys)
        raise BadInput(f"{shown(sample_id)} was played as {personas}, in trials 0 to {last}. Choose among those.")
    return read_conversations(run, [min(fitting, key=lambda key: (order.get(key[1], len(order)), key[0]))])[0]


def _shrunk(run: Run, sample_id: str, persona: str | None) -> Conversation:
    cases = read_cases(run)
    for case in cases:
        if case.session.sample_id == sample_id and persona in (None, case.session.persona):
            return case
    known = ", ".join(f"{case.session.sample_id} ({case.session.persona})" for case in cases[:10]) or "none"
    raise BadInput(f"the run {run.id} has no shrunk case for {shown(sample_id)}. It has: {known}.")


def _live(run: Run, stored: Conversation, given: dict[str, Any], listener: Listener | None) -> Conversation:
    manifest, name = run.manifest, stored.session.persona
    inherited = ["catalog", "map", *(["option", "python"] if given["agent"] == manifest.agent else [])]
    own = {key: manifest.settings[key] for key in inherited if key in manifest.settings}
    settings = msgspec.structs.replace(resolve_settings(own | given), workers=1, address=None)
    with Bench(settings, listener) as bench:
        bench.introduce()
        if stored.script.target.id not in bench.catalog.listings:
            raise BadInput(
                f"the session's target is not in {bench.catalog.name}. Pass the run's catalog with --catalog."
            )
        persona = load_persona(name)
        if persona.digest != manifest.provenance.simulators.get(name):
            bench.listener.note(f"The persona {name} has changed since this run, so it may say other things.")
        redeclare(bench, run)
        seat = Seat(msgspec.structs.replace(bench.seat_plan(), attached=True))
        task = task_of(stored.script, name, position=stored.session.position, source=stored.session.source)
        try:
            played = seat.play([task], Cast({name: persona}, manifest.settings.get("seed", 0), explain=True))
        finally:
            seat.close(True)
    if played.error is not None:
        raise played.error
    listings = map(bench.catalog.listings.__getitem__, played.shown)
    products = {listing.id: Shown(listing.title, listing.category, listing.price) for listing in listings}
    return conversation(played.session_rows()[0], stored.script, played.turn_rows(), products)
