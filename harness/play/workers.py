"""The two kinds of worker: a seat in a thread of the driver, and a seat in a Ray actor."""

import contextlib
import pickle
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Protocol

from harness.play.cluster.shipping import Shipment
from harness.play.ray_link import RayLink
from harness.play.seat import Seat, SeatPlan

_CLOSE_SECONDS = 5


class Worker(Protocol):
    """Calls a `Seat`'s methods without waiting for them."""

    def submit(self, method: str, *arguments: object) -> Future[Any]: ...

    def close(self, *, idle: bool) -> Future[Any]:
        """An idle agent may exit by itself; a busy one is killed."""


class ThreadWorker:
    """The agent still has its own process. The thread only waits for it, and speaks for the customer."""

    def __init__(self, plan: SeatPlan) -> None:
        self._seat = Seat(plan)
        self._thread = ThreadPoolExecutor(1, "footfall-seat")

    def submit(self, method: str, *arguments: object) -> Future[Any]:
        return self._thread.submit(getattr(self._seat, method), *arguments)

    def close(self, *, idle: bool) -> Future[Any]:
        if not idle:
            self._seat.close(False)
        closed = self._thread.submit(self._seat.close, True)
        self._thread.shutdown(wait=False)
        return closed


class RayWorker:
    """Its futures raise `WorkerLost` when the actor or its node has gone."""

    def __init__(self, link: RayLink, plan: SeatPlan, shipment: Shipment | None) -> None:
        self._link = link
        self._actor = link.create(pickle.dumps((plan, shipment)), shipment.parcels if shipment else {})

    def submit(self, method: str, *arguments: object) -> Future[Any]:
        return self._link.call(self._actor, method, arguments)

    def close(self, *, idle: bool) -> Future[Any]:
        closed: Future[Any] = Future()
        if idle:
            closed = self.submit("close", True)
        else:
            closed.set_result(None)
        closed.add_done_callback(lambda _: self._link.kill(self._actor))
        return closed


def close_all(idle: list[Worker], busy: list[Worker]) -> None:
    """Close workers side by side."""
    for closed in [worker.close(idle=False) for worker in busy] + [worker.close(idle=True) for worker in idle]:
        with contextlib.suppress(Exception):
            closed.result(_CLOSE_SECONDS)
