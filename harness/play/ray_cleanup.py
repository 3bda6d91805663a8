"""Ends a private Ray at once and without remains. The bridge does it, or the driver if the bridge has died."""

import contextlib
import os
import secrets
import shutil
import signal
import sys
import tempfile
import time

import psutil

_LONGEST_FOLDER = 35
"""Ray puts sockets under its folder, and their paths are limited."""
_PATIENCE = 3.0


def folder_for() -> str:
    """A new name for Ray's temporary folder."""
    name = f"footfall-{secrets.token_hex(5)}"
    folder = os.path.join(tempfile.gettempdir(), name)
    return folder if len(folder) <= _LONGEST_FOLDER else os.path.join("/tmp", name)


def clean_up(session: int, folder: str) -> None:
    """Kill every other process of the bridge's session, the bridge first, and delete the folder."""
    deadline = time.monotonic() + _PATIENCE
    while (members := _members(session)) and time.monotonic() < deadline:
        for pid in sorted(members, key=lambda pid: pid != session):
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        time.sleep(0.01)
    shutil.rmtree(folder, ignore_errors=True)


def _members(session: int) -> list[int]:
    members = []
    for pid in psutil.pids():
        with contextlib.suppress(OSError, psutil.Error):
            if pid != os.getpid() and os.getsid(pid) == session and psutil.Process(pid).status() != "zombie":
                members.append(pid)
    return members


if __name__ == "__main__":
    clean_up(os.getpid(), sys.argv[1])
