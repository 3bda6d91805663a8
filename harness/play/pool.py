"""Hands batches to one agent's workers, and plays again whatever a lost worker held."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from time import monotonic
from typing import Any

from harness.hosting.reads import Reads
from harness.play.batch import Cast, Played, Started, Task
from harness.play.budget import Budget
from harness.play.cluster.shipping import Shipment, unshipped
from harness.play.engine import Engine
from harness.play.ray_link import WorkerLost
from harness.play.seat import BATCH_SECONDS, SeatPlan
from harness.play.workers import Worker, close_all
from protocol.errors import FootfallError, RunFailed

_LARGEST_BATCH = 2000
_FIRST_BATCH = 4
_LONGEST_BATCH_SECONDS = 1.0
_BATCHES_A_SECOND = 100
_QUICK_START = 2.0
_LOSSES_IN_A_ROW = 5


@dataclass(eq=False)
class _Slot:
    worker: Worker
    number: int
    on_ray: bool
    ready: bool = False
    call: Future[Any] | None = None
    batch: list[Task] = field(default_factory=list)
    cast: Cast | None = None


@dataclass
class Usage:
    """What a pool's agents have done and taken so far."""

    reads: Reads = field(default_factory=Reads)
    start_seconds: float = 0.0
    memory: int = 0
    """The most resident bytes seen in one agent process."""
    sessions_by_worker: dict[int, int] = field(default_factory=dict)
    busy_seconds: float = 0.0
    play_seconds: float = 0.0
    lost_workers: int = 0
    on_ray: bool = False
    not_grown: str | None = None
    """Why workers that were to be added could not start."""


class Pool:
    """Agents stay up between calls of `play`."""

    def __init__(self, engine: Engine, plan: SeatPlan, budget: Budget, ship: Callable[[], Shipment]) -> None:
        self.usage = Usage()
        self._engine, self._plan, self._budget, self._ship = engine, plan, budget, cache(ship)
        self._slots: list[_Slot] = []
        self._size = 0
        self._started: Started | None = None
        self._losses = 0
        self._returned: deque[Task] = deque()
        self._error: FootfallError | None = None

    def launch(self) -> None:
        """Have the first agent start, and return at once. It starts alone, so that it fills its caches undisturbed."""
        if not self._slots:
            self._add(self._engine.first_workers(), on_ray=self._engine.on_ray)
            # On a cluster any one worker may be waiting for a CPU, and the nodes share no cache.
            for slot in self._slots if self._engine.address else self._slots[:1]:
                slot.call = slot.worker.submit("start")

    def start(self) -> Started:
        """Wait for the first agent, then start the others."""
        self.launch()
        while self._started is None:
            self._collect()
            self._raise_error()
        self._start_waiting()
        while self._started.seconds < _QUICK_START and not self._engine.address and self._under_way(playing=False):
            self._collect()
        self._raise_error()
        return self._started

    def play(self, tasks: Iterable[Task], cast: Cast, count: int) -> Generator[Played]:
        """Batches as they end, in no fixed order. `count` is about how many tasks there are.

        If the agent's service goes down or a cap is reached, what is under way is still yielded before the error.
        """
        self.start()
        fresh, left, began = iter(tasks), count, monotonic()
        self._returned.clear()
        try:
            exhausted = self._hand_out(fresh, cast, left)
            while self._under_way(playing=True) or not (exhausted or self._error):
                finished = self._collect()
                left -= sum(played.count for played in finished)
                self._grow(left)
                # The next batches go out before the caller gets these, so that no worker waits for it.
                exhausted = self._hand_out(fresh, cast, left)
                yield from finished
            self._raise_error()
        finally:
            self.usage.play_seconds += monotonic() - began
            if self._under_way(playing=True):
                self.close()  # The caller has given up. These batches must not turn up in a later call.

    def close(self) -> None:
        slots, self._slots, self._started = self._slots, [], None
        idle = [slot.worker for slot in slots if slot.ready and slot.call is None]
        close_all(idle, [slot.worker for slot in slots if slot.worker not in idle])

    def _add(self, count: int, *, on_ray: bool) -> None:
        self._size = count
        self._slots += [self._slot(number, on_ray) for number in range(count)]

    def _slot(self, number: int, on_ray: bool) -> _Slot:
        return _Slot(
            self._engine.worker(self._plan, self._ship, number=number, of=self._size, on_ray=on_ray), number, on_ray
        )

    def _start_waiting(self) -> None:
        for slot in self._slots:
            if not slot.ready and slot.call is None:
                slot.call = slot.worker.submit("start")

    def _grow(self, left: int) -> None:
        """Bring in Ray once the work has proved long. The thread plays on until the actors are ready."""
        thread = self._slots[0]
        if not self._engine.may_grow or self.usage.not_grown or thread.on_ray or self._started is None:
            return
        if len(self._slots) == 1 and self.usage.busy_seconds > BATCH_SECONDS:
            if workers := self._engine.workers_worth_adding(self._started, left * self._seconds_per_session()):
                self._add(workers, on_ray=True)
                self._start_waiting()
        elif thread.call is None and sum(slot.ready for slot in self._slots) > 2:
            self._slots.pop(0).worker.close(idle=True)

    def _hand_out(self, fresh: Iterator[Task], cast: Cast, left: int) -> bool:
        """Give each idle worker a batch. True if no task is left to give."""
        for slot in self._slots:
            if slot.ready and slot.call is None and self._error is None:
                size = self._batch_size(left)
                self._returned.extend(islice(fresh, max(0, size - len(self._returned))))
                if not self._returned:
                    return True
                if granted := self._budget.grant(min(size, len(self._returned))):
                    slot.batch = [self._returned.popleft() for _ in range(granted)]
                    slot.call = slot.worker.submit(
                        "play", slot.batch, cast if cast is not slot.cast else None, self._batch_seconds()
                    )
                    slot.cast = cast
                elif not self._under_way(playing=True):
                    self._error = self._budget.refusal()
        return False

    def _batch_size(self, left: int) -> int:
        """Most of a batch's time at the pace so far, and less towards the end so that all finish together."""
        done = sum(self.usage.sessions_by_worker.values())
        by_pace = 0.8 * self._batch_seconds() / self._seconds_per_session() if done else _FIRST_BATCH
        return max(1, int(min(by_pace, _LARGEST_BATCH, left / (2 * len(self._slots) - 1))))

    def _batch_seconds(self) -> float:
        """Handing out a batch costs milliseconds, so batches grow longer with the run and with the workers."""
        by_length = min(_LONGEST_BATCH_SECONDS, self.usage.busy_seconds / (20 * len(self._slots)))
        return max(BATCH_SECONDS, by_length, len(self._slots) / _BATCHES_A_SECOND)

    def _seconds_per_session(self) -> float:
        return self.usage.busy_seconds / max(1, sum(self.usage.sessions_by_worker.values()))

    def _under_way(self, *, playing: bool) -> bool:
        return any(slot.call is not None and slot.ready == playing for slot in self._slots)

    def _collect(self) -> list[Played]:
        """Wait for at least one call to end."""
        calls = {slot.call: slot for slot in self._slots if slot.call is not None}
        patience = None if self._under_way(playing=True) else 2 * self._plan.limits.start_seconds
        done, _ = wait(calls, patience, FIRST_COMPLETED)
        if not done:
            raise RunFailed("no worker became ready. On a cluster, check that it has free CPUs (`ray status`).")
        return [played for call in done if (played := self._take(calls[call], call))]

    def _take(self, slot: _Slot, call: Future[Any]) -> Played | None:
        batch, slot.batch, slot.call = slot.batch, [], None
        try:
            result: Started | Played = call.result()
        except WorkerLost as lost:
            self._returned.extendleft(reversed(batch))
            self._replace(slot, str(lost))
            return None
        except FootfallError as error:
            if slot.on_ray and not slot.ready and not self._slots[0].on_ray:
                self._stay_small(slot, error)
            else:
                self._error = self._error or error
            return None
        self.usage.memory = max(self.usage.memory, result.memory)
        if result.reads is not None:
            self.usage.reads.add(result.reads)
            if self._engine.address:
                self._error = self._error or unshipped(result.reads, self._plan.places)
                if self._error:
                    return None
        if isinstance(result, Started):
            slot.ready, self._started = True, self._started or result
            self.usage.start_seconds = self._started.seconds
            return None
        self._losses, self._error = 0, self._error or result.error
        self._returned.extendleft(reversed(batch[result.count :]))
        self._budget.settle(len(batch), result)
        self.usage.busy_seconds += result.seconds
        self.usage.on_ray |= slot.on_ray
        self.usage.sessions_by_worker[slot.number] = self.usage.sessions_by_worker.get(slot.number, 0) + result.count
        return result

    def _stay_small(self, slot: _Slot, error: FootfallError) -> None:
        """More workers were our idea. If Ray, or a second copy of the agent, cannot start, the thread plays on."""
        self._slots.remove(slot)
        slot.worker.close(idle=False)
        self.usage.not_grown = str(error)

    def _replace(self, slot: _Slot, cause: str) -> None:
        self._losses += 1
        self.usage.lost_workers += 1
        if self._losses > _LOSSES_IN_A_ROW * self._size:
            self._error = self._error or RunFailed(f"Ray workers keep dying: {cause}")
            return
        slot.worker.close(idle=False)
        fresh = self._slots[self._slots.index(slot)] = self._slot(slot.number, True)
        fresh.call = fresh.worker.submit("start")

    def _raise_error(self) -> None:
        error, self._error = self._error, None
        if error is not None:
            raise error
