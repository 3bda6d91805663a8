"""A seat as a Ray actor."""

import os
import pickle
from typing import Any

from harness.play.cluster.arrival import plan_on_node
from harness.play.seat import Seat
from protocol.errors import FootfallError


class SeatActor:
    """Requests and results are pickled by the driver and here, so that Ray and the bridge handle only bytes."""

    def __init__(self, plan: bytes, parcels: dict[str, Any]) -> None:
        self._plan, self._shipment = pickle.loads(plan)
        self._parcels = parcels
        # Ray starts without credentials, and a persona's voice may need its key.
        os.environ.update({name: value for name, value in (self._plan.environ or {}).items() if name not in os.environ})
        self._seat: Seat | None = None

    def call(self, request: bytes) -> bytes:
        method, arguments = pickle.loads(request)
        try:
            if self._seat is None:
                self._seat = Seat(
                    plan_on_node(self._plan, self._shipment, self._fetch) if self._shipment else self._plan
                )
            return pickle.dumps(getattr(self._seat, method)(*arguments))
        except FootfallError as error:
            return pickle.dumps(error)

    def __ray_shutdown__(self) -> None:
        if self._seat is not None:
            self._seat.close(False)

    def _fetch(self, digest: str) -> Any:
        import ray

        return ray.get(self._parcels[digest])
