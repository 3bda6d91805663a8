"""Ends a private Ray at once and without remains."""

import contextlib
import os
import secrets
import shutil
import signal
import subprocess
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


def start_cleaner(session: int, folder: str) -> "subprocess.Popen[bytes]":
    """A process that cleans up when its input closes, as it does however this one ends.

    The bridge cannot be trusted with that: a call into Ray may block all its threads, or exit half-way through.
    """
    command = ["/bin/sh", "-c", 'read nothing; exec "$@"', "sh", sys.executable, "-P", __file__, str(session), folder]
    quiet = subprocess.DEVNULL
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, start_new_session=True)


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
    clean_up(int(sys.argv[1]), sys.argv[2])
