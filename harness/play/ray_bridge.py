"""The process that is Ray's driver. It relays calls between footfall's driver and the actors, unopened."""

import os
import sys
import threading
from concurrent.futures import Future
from multiprocessing.connection import Connection
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from harness.play.ray_guards import guard_ray, look_towards

_OBJECT_STORE = 80 * 2**20


class Bridge:
    """Each public method is a request of `RayLink`'s."""

    def __init__(self, folder: str, cores: int, address: str) -> None:
        import ray

        from harness.play.ray_actor import SeatActor

        if address:
            if address != "auto":
                look_towards(address)
            ray.init(address=address, log_to_driver=False)
        else:
            guard_ray()
            ray.init(
                address="local",
                num_cpus=cores,
                num_gpus=0,
                resources={"TPU": 0},  # Naming the count spares a look-up at a cloud metadata address.
                include_dashboard=False,
                object_store_memory=_OBJECT_STORE,
                log_to_driver=False,
                _temp_dir=folder,
            )
        self._ray: Any = ray
        self._actor_class = self._ray.remote(num_cpus=1 if address else 0, scheduling_strategy="SPREAD")(SeatActor)
        self._actors: dict[int, Any] = {}
        self._parcels: dict[str, Any] = {}

    def cores(self) -> int:
        return int(self._ray.cluster_resources().get("CPU", 0))

    def put(self, digest: str, path: str) -> None:
        self._parcels[digest] = self._ray.put(Path(path).read_bytes())

    def create(self, actor: int, plan: bytes) -> None:
        # Inside a dict the parcels stay references, so a node fetches only those that it lacks.
        self._actors[actor] = self._actor_class.remote(plan, dict(self._parcels))

    def call(self, actor: int, request: bytes) -> Any:
        return self._actors[actor].call.remote(request).future()

    def kill(self, actor: int) -> None:
        self._ray.kill(self._actors.pop(actor))

    def leave(self) -> None:
        self._ray.shutdown()
        raise SystemExit

    def outcome(self, future: Future[bytes]) -> tuple[str, object]:
        error = future.exception()
        if error is None:
            return "pickled", future.result()
        return "failed" if isinstance(error, self._ray.exceptions.RayTaskError) else "lost", str(error)


def main() -> None:
    """Serve until the cleaner ends this process."""
    descriptor, folder, cores, address = sys.argv[1:]
    os.set_inheritable(int(descriptor), False)
    connection = Connection(int(descriptor))
    requests: SimpleQueue[Any] = SimpleQueue()
    connection.recv()  # Nothing is started before the cleaner is in place.
    os.mkdir(folder, 0o700)
    os.chdir(folder)  # Ray's workers import from here, so it must not be the user's folder.
    threading.Thread(target=_listen, args=(connection, requests), daemon=True).start()
    sending = threading.Lock()

    def send(*message: object) -> None:
        with sending:
            connection.send(message)

    try:
        bridge = Bridge(folder, int(cores), address)
        while True:
            number, method, *arguments = requests.get()
            result = getattr(bridge, method)(*arguments)
            if isinstance(result, Future):
                result.add_done_callback(lambda done, number=number: send(number, *bridge.outcome(done)))  # type: ignore[misc]
            else:
                send(number, "plain", result)
    except Exception as error:
        send(None, "failed", f"{type(error).__name__}: {error}")
    finally:
        os._exit(0)  # The cleaner ends the rest.


def _listen(connection: Connection, requests: SimpleQueue[Any]) -> None:
    """Take requests while Ray is still starting, so that the driver never waits to send one."""
    while True:
        requests.put(connection.recv())
