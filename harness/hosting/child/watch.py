"""Notes the files, sockets and environment variables that the agent touches."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from typing import Any

_EVENTS = frozenset(("open", "sqlite3.connect", "os.rename", "socket.connect", "socket.sendto", "socket.getaddrinfo"))

news: list[tuple[str, str]] = []
"""(kind, name) pairs not yet sent to the worker. The kinds: read, write, database, socket, variable."""

_seen: set[tuple[str, str]] = set()
_listed: dict[int, str] = {}
_installed = tuple({os.path.join(folder, "") for folder in (os.path.dirname(os.__file__), "/proc", "/sys", "/dev")})


def start() -> None:
    """Watch from now on."""
    os.environ.__class__ = _WatchedEnviron
    sys.addaudithook(_hook)


def _hook(event: str, arguments: tuple[Any, ...]) -> None:
    # This runs for every audited call, `id()` included, so it does nothing more than test the event's name.
    if event in _EVENTS:
        _record(event, arguments)


def _record(event: str, arguments: tuple[Any, ...]) -> None:
    if event.startswith("socket."):
        _note("socket", str(arguments[:2] if event == "socket.getaddrinfo" else arguments[1]))
        return
    name = arguments[1 if event == "os.rename" else 0]
    if not isinstance(name, (str, bytes, os.PathLike)):
        return
    path = os.fsdecode(name)
    if event == "sqlite3.connect":
        path = path.removeprefix("file:").partition("?")[0]
        kind = "database" if os.path.isfile(path) else "write"
    else:
        kind = "write" if event == "os.rename" or arguments[2] & (os.O_WRONLY | os.O_CREAT) else "read"
    path = os.path.abspath(path)
    if not path.startswith(_installed):
        _note(kind, path)


def _note(kind: str, name: str) -> None:
    if (kind, name) not in _seen:
        _seen.add((kind, name))
        news.append((kind, name))


class _WatchedEnviron(os._Environ):  # type: ignore[type-arg]
    """Copying the whole environment asks for no variable, so names that came from iterating are let through."""

    def __iter__(self) -> Iterator[str]:
        names = list(super().__iter__())
        _listed.clear()
        _listed.update((id(name), name) for name in names)
        return iter(names)

    def __getitem__(self, name: str) -> Any:
        if isinstance(name, str) and id(name) not in _listed:
            _note("variable", str.__str__(name))
        return super().__getitem__(name)
