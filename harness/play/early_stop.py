"""Stops a run whose first sessions show that the set-up, not the agent's skill, is what would be measured."""

from collections.abc import Iterable, Iterator, Sequence

from harness.play.batch import Played
from protocol.errors import RunFailed

BROKEN_SESSIONS = 8
SESSIONS_TO_JUDGE_IDS = 20

_FEWEST_UNKNOWN_IDS = 3
_UNKNOWN_SHARE = 0.6


class BrokenSetUp(RunFailed):
    """Resuming cannot help: the agent or its inputs must change."""


def vetted(batches: Iterable[Played], known_ids: Sequence[str], *, whole_run: bool) -> Iterator[Played]:
    """The same batches. They are held back until one session has worked, so that a broken start stores nothing.

    If the batches are not the `whole_run`, their end says nothing.
    """
    held: list[Played] = []
    total = Played()
    works = False
    batches = iter(batches)
    for played in batches:
        total.count += played.count
        total.known += played.known
        total.unknown += played.unknown
        total.unknown_examples |= played.unknown_examples
        total.first_traceback = total.first_traceback or played.first_traceback
        works = works or played.broken < played.count
        held.append(played)
        if works:
            yield from held
            held.clear()
        elif total.count >= BROKEN_SESSIONS:
            raise _broken(total)
        if total.count >= SESSIONS_TO_JUDGE_IDS:
            _judge_ids(total, known_ids)
            yield from batches
            return
    if whole_run and total.count and not works:
        raise _broken(total)
    yield from held
    if whole_run:
        _judge_ids(total, known_ids)


def _broken(total: Played) -> RunFailed:
    return RunFailed(f"the agent failed in each of its first {total.count} sessions.\n{total.first_traceback}".rstrip())


def _judge_ids(total: Played, known_ids: Sequence[str]) -> None:
    share = total.unknown / max(1, total.unknown + total.known)
    if share > _UNKNOWN_SHARE and len(total.unknown_examples) >= _FEWEST_UNKNOWN_IDS:
        theirs, ours = (", ".join(map(repr, ids[:3])) for ids in (sorted(total.unknown_examples), known_ids))
        raise BrokenSetUp(
            f"{share:.0%} of the ids that the agent recommends are not in the catalog.\n"
            f"It recommends {theirs}; the catalog has {ours}.\n"
            "Pass the catalog that the agent searches with --catalog, or name its ids with --map parent_asin=COLUMN."
        )
