"""Decides where sessions are played: in a thread, on a private Ray, or on a cluster."""

from collections.abc import Callable

from msgspec.structs import replace

from harness.hosting.machine import memory_for_agents, usable_cores
from harness.hosting.spec import is_url
from harness.inputs.settings import Settings
from harness.play.batch import Started
from harness.play.cluster.shipping import Shipment
from harness.play.ray_link import RayLink, has_ray
from harness.play.seat import SeatPlan
from harness.play.workers import RayWorker, ThreadWorker, Worker
from protocol.errors import BadInput

RAY_START_SECONDS = 2.5

_RAY_WORKER_BYTES = 100 * 2**20
_MEMORY_HEADROOM = 2


class Engine:
    """One for a command, whatever the number of its agents. If Ray is certain to be needed, it starts at once."""

    def __init__(self, settings: Settings) -> None:
        self.address = settings.address
        self._cores, self._workers = usable_cores(), settings.workers
        self._memory = memory_for_agents()
        self._link: RayLink | None = None
        if self.address and not has_ray():
            raise BadInput("--address needs Ray, which is not installed here. Leave the option out.")
        if self.address and "://" in self.address:
            raise BadInput("--address takes the head's HOST:PORT, or auto. Run footfall on a node of the cluster.")
        waits_on_network = is_url(settings.agent) or (self._workers or 0) > max(2, self._cores)
        self.may_grow = self._workers is None and not self.address and not waits_on_network and has_ray()
        """Whether to begin with one thread, and bring in Ray only if the work turns out long enough."""
        self.on_ray = bool(self.address) or ((self._workers or 1) > 1 and not waits_on_network and has_ray())
        if is_url(settings.agent) and not self.address:
            self._workers = self._workers or self._cores
        if self.on_ray and not settings.dry_run:
            self._ray(self._workers or 1)

    def first_workers(self) -> int:
        """How many workers to begin with."""
        return self._workers or (max(1, self._ray(1).cluster_cores()) if self.address else 1)

    def workers_worth_adding(self, started: Started, seconds_left: float) -> int:
        """How many Ray workers should take over from the one thread: 0 if the work would end about as soon."""
        if not self.may_grow or seconds_left < 1.5 * RAY_START_SECONDS + started.seconds:
            return 0
        workers = min(self._cores, self._memory // (_MEMORY_HEADROOM * started.memory + _RAY_WORKER_BYTES))
        return workers if workers > 1 else 0

    def worker(self, plan: SeatPlan, ship: Callable[[], Shipment], *, number: int, of: int, on_ray: bool) -> Worker:
        """The `number`th of that many workers for this plan."""
        memory = plan.limits.memory or (None if self.address else self._memory // of)
        limits = replace(plan.limits, memory=memory, threads=max(1, self._cores // of))
        plan = replace(plan, limits=limits, core=number if of >= self._cores else None)
        if not on_ray or plan.spec.url is not None:
            return ThreadWorker(plan)
        if self.address:
            return RayWorker(self._ray(of), replace(plan, environ=None), ship())
        return RayWorker(self._ray(of), plan, None)

    def close(self) -> None:
        if self._link is not None:
            self._link.close()
            self._link = None

    def _ray(self, cores: int) -> RayLink:
        self._link = self._link or RayLink(cores=cores, address=self.address)
        return self._link
