"""The driver's end of the process that speaks to Ray.

Ray's own driver lives in that process (`ray_bridge.py`), not here. So Ray starts while the inputs load, leaves the
caller's signal handlers, working directory and own Ray alone, and stops with one kill.
"""

import contextlib
import os
import pickle
import secrets
import subprocess
import sys
import threading
from collections.abc import Mapping
from concurrent.futures import Future
from importlib.util import find_spec
from itertools import count
from multiprocessing.connection import Pipe
from typing import Any

from harness.hosting.environment import without_credentials
from harness.hosting.spec import OUR_ROOT
from harness.play.ray_cleanup import clean_up, folder_for, start_cleaner
from protocol.errors import FootfallError, RunFailed

_QUIET = {"RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0", "RAY_DISABLE_IMPORT_WARNING": "1"}
_LOCAL = {
    # Without this, Ray listens on every interface and looks up a public address.
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    "RAY_AUTH_MODE": "token",
    "RAY_worker_niceness": "0",
}
_BRIDGE = "import sys; sys.path.append(sys.argv.pop(1)); from harness.play.ray_bridge import main; main()"


class WorkerLost(Exception):
    """A Ray actor died. That is our failure, never the agent's result."""


def has_ray() -> bool:
    """Ray has no wheel for some platforms."""
    return find_spec("ray") is not None


class RayLink:
    """Starts a private Ray for `cores` workers, or joins the cluster at `address`. Returns before Ray is up."""

    def __init__(self, *, cores: int, address: str | None) -> None:
        self._address = address
        self._folder = folder_for()
        self._numbers = count()
        self._waiting: dict[int, Future[Any]] = {}
        self._sent_parcels: set[str] = set()
        self._lock = threading.Lock()
        self._failure: RunFailed | None = None
        self._connection, theirs = Pipe()
        if address:
            environ = dict(os.environ)
        else:
            environ = {name: value for name, value in without_credentials(os.environ).items() if name[:4] != "RAY_"}
            environ |= {**_LOCAL, "RAY_AUTH_TOKEN": secrets.token_hex(32)}
        environ |= _QUIET
        if paths := environ.get("PYTHONPATH"):
            # The user's own `harness.py` or `protocol.py` must not take the place of ours in a worker.
            environ["PYTHONPATH"] = os.pathsep.join([str(OUR_ROOT), *map(os.path.abspath, paths.split(os.pathsep))])
        arguments = [str(OUR_ROOT), str(theirs.fileno()), self._folder, str(cores), address or ""]
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", _BRIDGE, *arguments],
                env=environ,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                pass_fds=(theirs.fileno(),),
                start_new_session=True,
            )
        self._cleaner = start_cleaner(self._process.pid, self._folder)
        with contextlib.suppress(OSError):
            self._connection.send(None)
        self._reader = threading.Thread(target=self._read, name="footfall-ray", daemon=True)
        self._reader.start()

    def cluster_cores(self) -> int:
        """Waits for Ray."""
        cores: int = self._ask("cores").result()
        return cores

    def create(self, plan: bytes, parcels: Mapping[str, str]) -> int:
        """Start an actor with a pickled plan, and return its number. `parcels` are files that it may fetch, by hash."""
        for digest in parcels.keys() - self._sent_parcels:
            self._ask("put", digest, parcels[digest])
        self._sent_parcels |= parcels.keys()
        actor = next(self._numbers)
        self._ask("create", actor, plan)
        return actor

    def call(self, actor: int, method: str, arguments: tuple[object, ...]) -> Future[Any]:
        return self._ask("call", actor, pickle.dumps((method, arguments)))

    def kill(self, actor: int) -> None:
        self._ask("kill", actor)

    def close(self) -> None:
        """Leave no process and no folder."""
        if self._address:
            self._ask("leave")
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._process.wait(5)
        self._cleaner.communicate()
        if self._cleaner.returncode:
            clean_up(self._process.pid, self._folder)
        self._process.wait()
        self._reader.join()
        self._connection.close()

    def _ask(self, *request: object) -> Future[Any]:
        future: Future[Any] = Future()
        with self._lock:
            failure = self._failure
            if failure is None:
                self._waiting[number := next(self._numbers)] = future
                with contextlib.suppress(OSError):  # The reader sees the same end, and fails the future.
                    self._connection.send((number, *request))
        if failure is not None:
            future.set_exception(failure)
        return future

    def _read(self) -> None:
        cause = "its process ended"
        with contextlib.suppress(EOFError, OSError):
            while True:
                number, status, value = self._connection.recv()
                if number is None:
                    cause = value
                    break
                _settle(self._waiting.pop(number), status, value)
        remedy = "Check that this machine is a node of that cluster." if self._address else "--workers 1 needs no Ray."
        with self._lock:
            self._failure = RunFailed(f"Ray{f' at {self._address}' if self._address else ''} failed: {cause}\n{remedy}")
            waiting, self._waiting = self._waiting, {}
        for future in waiting.values():
            future.set_exception(self._failure)


def _settle(future: Future[Any], status: str, value: Any) -> None:
    if status == "lost":
        future.set_exception(WorkerLost(value))
    elif status == "failed":
        future.set_exception(RunFailed(f"a Ray worker failed: {value}"))
    elif isinstance(result := pickle.loads(value) if status == "pickled" else value, FootfallError):
        future.set_exception(result)
    else:
        future.set_result(result)
