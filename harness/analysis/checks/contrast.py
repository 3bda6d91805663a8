"""Whether a change of set-up or of order changes the agent's replies, as opposed to chance doing so.

A turn that differs is only a suspect. Both arms are then played again, each time on a new process and in a shuffled
sequence, and the suspect stands only if every control repeats the first reply and no changed play does. Chance knows
nothing of the sequence, so it passes one suspect once in C(2n, n) tries at most, even if it follows the clock.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from harness.analysis.checks.lab import USUAL, CannotStart, Lab, Outcome, Setup
from harness.analysis.checks.observed import place
from harness.play.batch import Task
from harness.play.rows import TurnRow

REPEATS = 7
MOST_REPEATS = 14
"""For an agent that is known to be random."""

_SUSPECTS = 4
_SHOWN_TEXT = 200


class Arm(NamedTuple):
    """One change: a set-up, and the places of the sessions in the order of play."""

    label: str
    setup: Setup
    order: Sequence[int]
    control: Setup = USUAL
    """What it is repeated against, where the change cannot be made without another."""


class _Suspect(NamedTuple):
    session: int
    step: int
    """Its place in the arm's order."""
    turn: int
    """The place of the first turn that differs."""


_Play = list[Outcome] | CannotStart


class Contrast:
    """Compares plays with a `reference` play of the tasks, in their order and the usual set-up."""

    def __init__(self, lab: Lab, tasks: Sequence[Task], reference: Sequence[Outcome]) -> None:
        self.chance: str | None = None
        """Evidence that two plays differed although nothing was changed."""
        self.unclear: set[str] = set()
        """The arms whose control does not play as the reference does."""
        self._lab, self._tasks, self._reference = lab, tasks, reference
        again = self._play(USUAL, range(len(tasks)))
        self._unsteady = [self._differs(again, at, at) for at in range(len(tasks))]
        for at, turn in enumerate(self._unsteady):
            if turn is not None:
                self._note_chance(again, _Suspect(at, at, turn))

    def evidence(self, arm: Arm) -> str | None:
        """The reply that this change alters every time, if there is one."""
        if all(turn == 0 for turn in self._unsteady):
            return None
        changed = self._play(arm.setup, arm.order)
        suspects = self._suspects(arm, changed)
        repeats = MOST_REPEATS if self.chance else REPEATS
        sequence = [True, False] * repeats
        Random(arm.label).shuffle(sequence)
        for is_control in sequence:
            if not suspects:
                return None
            suspects = self._repeat_control(arm, suspects) if is_control else self._repeat(arm, changed, suspects)
        if not suspects:
            return None
        session, step, turn = suspects[0]
        shown = _side_by_side(self._reference[session].turns[turn], "As usual", _reply(changed, step, turn), arm.label)
        return f"{shown}\nThe difference held in {repeats} more plays of each."

    def _suspects(self, arm: Arm, changed: _Play) -> list[_Suspect]:
        """Those that are quickest to reach, among the turns that were steady."""
        found = []
        for step, session in enumerate(arm.order):
            turn, unsteady = self._differs(changed, session, step), self._unsteady[session]
            if turn is not None and (unsteady is None or turn < unsteady):
                found.append(_Suspect(session, step, turn))
        return sorted(found, key=lambda suspect: suspect.session + suspect.step)[:_SUSPECTS]

    def _repeat_control(self, arm: Arm, suspects: list[_Suspect]) -> list[_Suspect]:
        again = self._play(arm.control, range(1 + max(suspect.session for suspect in suspects)))
        standing = []
        for suspect in suspects:
            turn = self._differs(again, suspect.session, suspect.session)
            if turn is None or turn > suspect.turn:
                standing.append(suspect)
            elif arm.control == USUAL:
                self._note_chance(again, _Suspect(suspect.session, suspect.session, turn))
            else:
                self.unclear.add(arm.label)
        return standing

    def _repeat(self, arm: Arm, changed: _Play, suspects: list[_Suspect]) -> list[_Suspect]:
        again = self._play(arm.setup, arm.order[: 1 + max(suspect.step for suspect in suspects)])
        standing = []
        for suspect in suspects:
            turn = self._differs(again, suspect.session, suspect.step)
            if turn is not None and turn <= suspect.turn:
                standing.append(suspect)
            else:
                self._note_chance(changed, suspect)
        return standing

    def _play(self, setup: Setup, order: Sequence[int]) -> _Play:
        try:
            return list(self._lab.play(setup, (self._tasks[at] for at in order)))
        except CannotStart as error:
            return error

    def _differs(self, play: _Play, session: int, step: int) -> int | None:
        """The place of the first turn that differs from the reference. A session's length follows from its replies."""
        if isinstance(play, CannotStart):
            return 0
        pairs = zip(self._reference[session].turns, play[step].turns, strict=False)
        return next((at for at, (ours, theirs) in enumerate(pairs) if _scored(ours) != _scored(theirs)), None)

    def _note_chance(self, second: _Play, at: _Suspect) -> None:
        row = self._reference[at.session].turns[at.turn]
        self.chance = self.chance or _side_by_side(row, "One play", _reply(second, at.step, at.turn), "Another")


def _scored(row: TurnRow) -> object:
    """The message is left out: it does not bear on the result, and may well hold a time or an id."""
    return row.turn, row.ask_attribute, row.recommendations, row.fault


def _reply(play: _Play, step: int, turn: int) -> str:
    return str(play) if isinstance(play, CannotStart) else _described(play[step].turns[turn])


def _described(row: TurnRow) -> str:
    if row.fault:
        return f"{row.fault}: {row.fault_cause}"
    return f"asks {row.ask_attribute or 'nothing'}, shows {' '.join(row.recommendations) or 'nothing'}"


def _side_by_side(row: TurnRow, label: str, other: str, other_label: str) -> str:
    heard = row.user_message[:_SHOWN_TEXT]
    return f"In {place(row)}, after {heard!r}\n{label}: {_described(row)}\n{other_label}: {other}"
