"""Shrinks a run's failures, and keeps them in its folder: as sessions to play again, and as conversations to read."""

from collections.abc import Iterator, Sequence

import polars as pl
from msgspec.structs import replace

from generators.customer import Customer
from generators.script import Script
from generators.sessions import session_line
from harness.analysis.conversations import CASES, Conversation, Shown, conversation
from harness.analysis.gates.failures import pick_failures
from harness.analysis.gates.results import CASES_FILE, ShrunkCase
from harness.jobs.playing.bench import Bench
from harness.jobs.playing.choosing import session_of
from harness.jobs.stressing.shrink import Play, Search, shrink
from harness.play.batch import Cast
from harness.play.rows import TurnRow
from harness.store.files import write_file
from harness.store.run import Run
from protocol import jsontext
from protocol.errors import RunFailed

_LONGEST_MESSAGE = 300


def make_cases(
    bench: Bench, run: Run, cast: Cast, *, baseline: Run | None, deadline: float | None
) -> tuple[list[ShrunkCase], list[str]]:
    """The cases, and notes on those that could not be made. Reaching a cap here does not void the run."""
    searches, notes = _searches(bench, run, cast, baseline), []
    if searches:
        bench.listener.note(f"Failures to shrink: {len(searches):,}")
    try:
        shrink(bench, cast, searches, deadline=deadline)
    except RunFailed as error:
        notes.append(f"Shrinking stopped early: {' '.join(str(error).splitlines())}")
    found = [(search, search.play) for search in searches if search.play is not None]
    if flaky := sum(bool(search.tried) for search in searches if search.play is None):
        notes.append(f"Failures that did not recur when played again, and so made no case: {flaky:,}.")
    if untried := sum(not search.tried for search in searches):
        notes.append(f"Failures left unshrunk for want of time or calls: {untried:,}.")
    _store(run, [_conversation(bench, search, play) for search, play in found])
    return [_described(search, turns, cast) for search, (_, turns) in found], notes


def _searches(bench: Bench, run: Run, cast: Cast, baseline: Run | None) -> list[Search]:
    failures = pick_failures(run, baseline, bench.settings.shrink) if bench.settings.shrink else []
    if not failures:
        return []
    stored = run.scan("scripts").filter(pl.col("position").is_in([failure.position for failure in failures]))
    texts = dict(stored.select("position", "script").collect().iter_rows())
    return [
        Search(failure, jsontext.loads_as(texts[failure.position], Script), cast.seed, tuple(failure.edits))
        for failure in failures
    ]


def _conversation(bench: Bench, search: Search, play: Play) -> Conversation:
    """Under the position and source of its original."""
    (session, turns), position = play, search.failure.position
    listings = (bench.catalog.listings[id] for turn in turns for id in turn.recommendations)
    return conversation(
        replace(session, position=position, source=search.failure.source),
        search.pinned(search.edits),
        [replace(turn, position=position) for turn in turns],
        {listing.id: Shown(listing.title, listing.category, listing.price) for listing in listings},
    )


def _store(run: Run, cases: Sequence[Conversation]) -> None:
    lines = b"".join(session_line(session_of(case.script)) for case in cases)
    for name, content in ((CASES, jsontext.dumps(cases)), (CASES_FILE, lines)):
        if cases:
            write_file(run.folder / name, content)
        else:
            (run.folder / name).unlink(missing_ok=True)


def _described(search: Search, turns: Sequence[TurnRow], cast: Cast) -> ShrunkCase:
    failure = search.failure
    if failure.fault is None:
        customer = Customer(search.script, cast.personas[failure.persona].only(search.edits), search.seed)
        telling = list(_edited_turns(customer, turns))
    else:
        telling = [turn for turn in turns if turn.turn and turn.fault_cause == failure.fault][:1]
    return ShrunkCase(
        sample_id=failure.sample_id,
        position=failure.position,
        source=failure.source,
        persona=failure.persona,
        cause=failure.cause,
        fault=failure.fault,
        official_score=failure.official_score,
        edits=list(search.edits),
        edits_before=len(failure.edits),
        minimal=search.attempt() is None,
        messages=[_cut(turn.user_message) for turn in telling],
    )


def _edited_turns(customer: Customer, turns: Sequence[TurnRow]) -> Iterator[TurnRow]:
    """Speaks the customer's side again, since a stored turn does not say which edits it had."""
    customer.open()
    known = 0
    for turn in turns:
        if len(customer.edits) > known:
            yield turn
        known = len(customer.edits)
        if (
            turn is turns[-1]
            or customer.answer(turn.turn + 1, turn.ask_attribute, turn.message, turn.recommendations) is None
        ):
            return


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST_MESSAGE else f"{text[:_LONGEST_MESSAGE]} [cut]"
