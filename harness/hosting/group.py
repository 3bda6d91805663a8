"""A process, with all that it starts, that cannot outlive this one."""

import contextlib
import os
import signal
import subprocess
from typing import Any

import psutil

_WATCHER = ("/bin/sh", "-c", "read nothing; kill -KILL 0")


class ProcessGroup:
    """The group's leader waits on a pipe from this process. When that closes, even by SIGKILL, it kills the group."""

    def __init__(self, command: list[str], *, attached: bool = False, **options: Any) -> None:
        """An `attached` process stays in this one's group, so that it can use the terminal."""
        self._watcher = subprocess.Popen(
            _WATCHER, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, process_group=0
        )
        try:
            self.main = subprocess.Popen(command, process_group=None if attached else self._watcher.pid, **options)
        except BaseException:
            self._watcher.communicate()
            raise
        self._handle = psutil.Process(self.main.pid)

    def memory(self, *, own_only: bool = False, with_children: bool = False) -> int:
        """Resident bytes; with `own_only`, less mapped files, which workers share and the system can take back.

        Finding the children reads every process of the machine, which takes milliseconds.
        """
        total = 0
        with contextlib.suppress(psutil.Error):
            info = self._handle.memory_info()
            total = info.rss - (getattr(info, "shared", 0) if own_only else 0)
            for child in self._handle.children(recursive=True) if with_children else ():
                # A fork shares most of its pages with its parent, so only what is its own is added.
                total += child.memory_full_info().uss
        return total

    def kill(self, grace: float = 0) -> None:
        """End every member, and any descendant that left the group, once the main process has had `grace` seconds."""
        strays = []
        with contextlib.suppress(psutil.Error):
            strays = self._handle.children(recursive=True)
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.main.wait(grace)
        if self._watcher.returncode is None:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._watcher.pid, signal.SIGKILL)
        self.main.kill()
        for stray in strays:
            with contextlib.suppress(psutil.Error):
                stray.kill()
        self.main.wait()
        if self._watcher.returncode is None:
            self._watcher.communicate()
