"""A short play of exposed sessions before a confirmation, so that a broken set-up spends nothing."""

from collections.abc import Sequence
from contextlib import closing
from random import Random

from generators.family import in_reserve
from generators.listing import Listing
from generators.persona import Persona
from generators.sessions import make_sessions
from harness.analysis.exposure.ledger import Ledger
from harness.analysis.exposure.targets import Targets
from harness.jobs.playing.bench import Bench
from harness.play.batch import Cast, Played, task_of
from harness.play.early_stop import SESSIONS_TO_JUDGE_IDS, vetted
from protocol.errors import BadInput, RunFailed

REHEARSAL = "rehearsal"
SESSIONS = SESSIONS_TO_JUDGE_IDS


def rehearse(bench: Bench, ledger: Ledger, persona: Persona, split: Sequence[Listing]) -> None:
    """Raise `RunFailed` if the agent is in no state to be confirmed. Nothing is stored."""
    targets = _targets(bench, ledger, split)
    sessions = make_sessions((targets[number % len(targets)].id for number in range(SESSIONS)), REHEARSAL)
    tasks = [task_of(bench.writer.script(session), persona.name) for session in sessions]
    try:
        bench.pool.start()
        if not ledger.seen(rehearsed := Targets.of(targets)).all():
            ledger.record(REHEARSAL, [rehearsed], agent=bench.source.digest)
        with closing(bench.pool.play(tasks, Cast({persona.name: persona}, 0), SESSIONS)) as batches:
            played = list(vetted(batches, list(bench.catalog.listings), whole_run=True))
        faults = _judge(bench, played)
    except RunFailed as error:
        raise RunFailed(f"the rehearsal failed, and no unseen session was spent: {error}") from None
    score = sum(batch.score for batch in played) / SESSIONS
    bench.listener.note(f"Rehearsal: {SESSIONS} exposed sessions, score {score:.3f}, {faults} faults")


def _targets(bench: Bench, ledger: Ledger, split: Sequence[Listing]) -> list[Listing]:
    """Products already seen; failing those, any from outside the reserve and the split."""
    listings, kept = bench.catalog.listings.values(), {listing.family for listing in split}
    others = [
        listing
        for listing in listings
        if listing.published and listing.family not in kept and not in_reserve(listing.family, len(listings))
    ]
    if not others:
        raise BadInput(
            "the dataset takes every product of the catalog, which leaves none to rehearse on.\n"
            "Leave a few products out of it."
        )
    seen = [listing for listing, known in zip(others, ledger.seen(Targets.of(others)), strict=True) if known]
    return Random(0).sample(seen or others, min(SESSIONS, len(seen or others)))


def _judge(bench: Bench, played: list[Played]) -> int:
    """The number of faults, if they are few enough to be the agent's own and not its set-up's."""
    turns = [turn for batch in played for turn in batch.turn_rows()]
    faults = [turn for turn in turns if turn.fault]
    reads, edited = bench.data_read()
    if 2 * len(faults) > len(turns) or 2 * sum(batch.broken for batch in played) > SESSIONS:
        raise RunFailed(f"{len(faults)} of {len(turns)} turns were faults. The first:\n{faults[0].traceback}".rstrip())
    if not any(turn.recommendations for turn in turns):
        raise RunFailed("the agent recommended no product of the catalog. `footfall run` and `replay` show why.")
    if reads.labels:
        raise RunFailed(f"the agent opened {min(reads.labels)}, which holds answers. Its score would be no evidence.")
    if edited:
        raise RunFailed(f"{edited[0]} changed while the agent ran. Confirm once it is settled.")
    return len(faults)
