"""Cuts a persona's edits to a failed session down to the fewest that still fail."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from time import monotonic

from msgspec.structs import replace

from generators.script import Script
from harness.analysis.gates.failures import Failure
from harness.jobs.playing.bench import Bench
from harness.play.batch import Cast, task_of
from harness.play.rows import SessionRow, TurnRow
from protocol.session import Case

MAX_ATTEMPTS = 60
"""For one failure. Each attempt is played once for each trial."""

Edits = tuple[str, ...]
Play = tuple[SessionRow, list[TurnRow]]

_FEW = 8


@dataclass
class Search:
    """One failure on its way down. `play` is its smallest failing conversation so far: None until it has recurred."""

    failure: Failure
    script: Script
    seed: int
    edits: Edits
    play: Play | None = None
    tried: set[Edits] = field(default_factory=set)

    def attempt(self) -> Edits | None:
        """The edits to try next. None once nothing is left to try."""
        options = iter([self.edits]) if self.play is None else smaller(self.edits)
        return next((edits for edits in options if edits not in self.tried), None)

    def pinned(self, edits: Edits) -> Script:
        """The session, with only these edits."""
        return replace(self.script, case=Case(self.failure.persona, self.seed, edits))

    def learn(self, edits: Edits, plays: Sequence[Play]) -> None:
        """Keep the attempt if it failed in the same way in every trial."""
        self.tried.add(edits)
        if all(map(self._fails, plays)):
            applied = {edit for session, _ in plays for edit in session.edits}
            self.edits, self.play = tuple(edit for edit in edits if edit in applied), plays[0]

    def _fails(self, play: Play) -> bool:
        session, turns = play
        if self.failure.fault is None:
            return not session.hit and not session.faults
        return any(turn.fault_cause == self.failure.fault for turn in turns)


def smaller(edits: Edits) -> Iterator[Edits]:
    """Proper subsets, the boldest cut first. The last ones lack one edit each, so what survives all is minimal."""
    if edits:
        yield ()
    if 1 < len(edits) <= _FEW:
        yield from ((edit,) for edit in edits)
    size = len(edits)
    while size > 1:
        size = (size + 1) // 2
        yield from (edits[:start] + edits[start + size :] for start in range(0, len(edits), size))


def shrink(bench: Bench, cast: Cast, searches: Sequence[Search], *, deadline: float | None) -> None:
    """Advance all searches side by side, so that every worker has work. What they have found survives an error."""
    trials = bench.settings.trials

    def is_in_time() -> bool:
        return deadline is None or monotonic() < deadline

    for _ in range(MAX_ATTEMPTS):
        attempts = {number: edits for number, search in enumerate(searches) if (edits := search.attempt()) is not None}
        if not attempts or not is_in_time():
            return
        tasks = [
            task_of(searches[number].pinned(edits), searches[number].failure.persona, position=number, trial=trial)
            for number, edits in attempts.items()
            for trial in range(trials)
        ]
        plays: defaultdict[int, list[Play]] = defaultdict(list)
        for played in bench.pool.play(takewhile(lambda _: is_in_time(), tasks), cast, len(tasks)):
            turns: defaultdict[tuple[int, int], list[TurnRow]] = defaultdict(list)
            for turn in played.turn_rows():
                turns[turn.position, turn.trial].append(turn)
            for session in played.session_rows():
                number = session.position
                plays[number].append((session, turns[number, session.trial]))
                if len(plays[number]) == trials:
                    searches[number].learn(attempts[number], plays[number])
