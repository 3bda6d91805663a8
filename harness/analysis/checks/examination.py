"""The checks in their order, and which of them apply."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from time import monotonic

from harness.analysis.checks import observed
from harness.analysis.checks.changes import CHANGES, Ground
from harness.analysis.checks.contrast import Contrast
from harness.analysis.checks.growth import SOAK_SESSIONS, memory_growth
from harness.analysis.checks.lab import USUAL, Lab, Outcome
from harness.analysis.checks.results import KINDS, CheckResult, Finding, finding
from harness.hosting.link import FATAL
from harness.play.batch import Task
from harness.play.rows import EndReason, TurnRow
from protocol.errors import RunFailed

NEED_A_PROCESS = ("hash_seed", "row_order", "reads_labels", "working_directory", "network", "memory_growth")

_NEED_MORE_PLAY = ("nondeterministic", *CHANGES, "memory_growth")
_PATIENCE_SECONDS = 10
_FEWEST_SESSIONS = 4
_MOST_RESTARTS = 3


def most_sessions(count: int, *, is_service: bool) -> int:
    """The most sessions that a check of `count` distinct ones can play."""
    changes = [change for kind, change in CHANGES.items() if not is_service or kind not in NEED_A_PROCESS]
    return count * (3 + sum(change.most_passes() for change in changes)) + (0 if is_service else SOAK_SESSIONS)


@dataclass(kw_only=True)
class Examination:
    """One check of one agent. `further` gives new sessions for the memory check, and `ground` takes a count."""

    lab: Lab
    tasks: Sequence[Task]
    further: Callable[[], list[Task]]
    ground: Callable[[int], Ground]
    note: Callable[[str], None]
    allowed: Collection[str]
    max_latency: float
    is_service: bool
    may_shorten: bool
    """Whether a slow agent may be given fewer sessions."""

    def run(self) -> CheckResult:
        """Raises `RunFailed` if play has to stop before anything is found."""
        self._result = result = CheckResult()
        self._found: list[Finding] = []
        self._first: list[Outcome] = []
        self._pending = list(_NEED_MORE_PLAY)
        if self.is_service:
            self._skip(NEED_A_PROCESS, "it does not apply to an agent at a URL, whose process is not footfall's")
        stop = None
        try:
            self._play()
        except RunFailed as error:
            stop = error
            self._skip(self._pending, "the check was cut short")
            result.notes.append(f"The check was cut short: {error}")
        for each in sorted([*self._observed(), *self._found], key=lambda each: KINDS.index(each.kind)):
            (result.waived if each.kind in self.allowed else result.findings).append(each)
            result.unchecked.pop(each.kind, None)
        if stop is not None and result.passed:
            raise stop
        return result

    def _play(self) -> None:
        if reason := self._first_pass():
            self._skip(self._pending, reason)
            return
        tasks = [task for task, outcome in zip(self.tasks, self._first, strict=False) if not _restarts(outcome)]
        # A session that ends the agent's process would hide a leak, and cost a start each time.
        reference = self._first if len(tasks) == len(self._first) else list(self.lab.play(USUAL, tasks))
        self._result.sessions = len(tasks)
        self._compare(Contrast(self.lab, tasks, reference), self.ground(len(tasks)))
        if "memory_growth" in self._pending:
            self._found += filter(None, [memory_growth(self.lab, reference, self.further)])

    def _first_pass(self) -> str | None:
        """Why there is no sense in playing on, if that is so."""
        first, began = self._first, None
        with closing(self.lab.play(USUAL, self.tasks)) as outcomes:
            for outcome in outcomes:
                first.append(outcome)
                began = began or monotonic() - outcome.session.latency_ms / 1000
                if sum(map(_restarts, first)) >= _MOST_RESTARTS:
                    break
                if monotonic() - began > _PATIENCE_SECONDS and len(first) < len(self.tasks):
                    if "slow" not in self.allowed and any(observed.slowness(_turns(first), self.max_latency)):
                        return "the agent is too slow to play again; --allow slow goes on regardless"
                    if self.may_shorten and len(first) >= _FEWEST_SESSIONS:
                        self._result.notes.append(f"Only {len(first)} sessions, to save time. --limit N plays N.")
                        break
        if all(_restarts(outcome) or all(row.fault for row in outcome.turns) for outcome in first):
            return "the agent failed in every session"
        return None

    def _compare(self, contrast: Contrast, ground: Ground) -> None:
        try:
            for kind in [kind for kind in CHANGES if kind in self._pending]:
                self.note(f"Checking: {kind}")
                self._try_change(kind, contrast, ground)
                self._pending.remove(kind)
        finally:
            if contrast.chance:
                self._found.append(finding("nondeterministic", self._chance_detail(), contrast.chance))
        self._pending.remove("nondeterministic")
        if contrast.chance:
            self._skip(CHANGES, "nothing showed, but the agent's randomness could hide it")

    def _try_change(self, kind: str, contrast: Contrast, ground: Ground) -> None:
        for arm in CHANGES[kind].arms(ground):
            if evidence := contrast.evidence(arm):
                missing = self.lab.reads[arm.setup].missing - self.lab.reads[USUAL].missing
                lost = "".join(f"\nNot found there: {name}" for name in sorted(missing)[:3] if arm.setup.folder)
                self._found.append(finding(kind, CHANGES[kind].detail, evidence + lost))
                return
            if arm.label in contrast.unclear and not contrast.chance:
                self._result.unchecked[kind] = "the agent replies differently on a mere copy of the catalog"

    def _chance_detail(self) -> str:
        detail = "the same session gets different replies from one play to the next"
        if self.is_service:
            return f"{detail}, by chance or because the service remembers earlier plays"
        reads = self.lab.reads[USUAL]
        kept = (reads.written & (reads.files.keys() | reads.missing)) | reads.databases
        return f"{detail}, by chance or because of what it keeps in {min(kept)}" if kept else detail

    def _observed(self) -> Iterator[Finding]:
        reads, turns = self.lab.reads[USUAL], _turns(self.lab.outcomes)
        too_large = [each.turns[-1] for each in self.lab.outcomes if each.session.end_reason == EndReason.MEMORY]
        yield from observed.contract(reads, turns)
        yield from observed.exceptions(turns, {row.sample_id for row in too_large})
        yield from observed.touched(reads)
        # Later passes are short, and would give too much weight to a first turn that warms up.
        timed_out = [row for row in turns if row.fault == "timeout"]
        yield from observed.slowness(timed_out or _turns(self._first), self.max_latency)
        for row in too_large[:1]:
            yield finding("memory_growth", row.fault_cause or "", f"In {observed.place(row)}.")

    def _skip(self, kinds: Collection[str], reason: str) -> None:
        self._result.unchecked = dict.fromkeys(kinds, reason) | self._result.unchecked
        self._pending = [kind for kind in self._pending if kind not in kinds]


def _restarts(outcome: Outcome) -> bool:
    return outcome.session.end_reason in (*FATAL, EndReason.RESET_FAILED)


def _turns(outcomes: Sequence[Outcome]) -> list[TurnRow]:
    return [row for outcome in outcomes for row in outcome.turns]
