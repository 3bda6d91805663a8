"""The data that an agent depends on: the files that it read and the variables that it asked for."""

import contextlib
import os
import re
from collections.abc import Iterable, Mapping
from importlib.util import source_from_cache
from pathlib import Path

import msgspec

from harness.hosting.credentials import looks_secret
from harness.hosting.source import digest_of, file_digest
from protocol.cache import cache_folder

SHIPPED = "shipped"
"""The folder of the cache in which a cluster node keeps its copy of the agent's project."""

_SYSTEM_FOLDERS = ("/etc/", "/usr/share/", "/usr/lib/", "/lib/", "/run/", "/System/")
_NOT_DATA = re.compile(
    r"(^|/)((site|dist)-packages|\.git|\.?caches?|[^/]*[._-]cache|cache[._-][^/]*)(/|$)", re.IGNORECASE
)
_AMBIENT = re.compile(
    r"(HOME|PATH|PWD|OLDPWD|SHELL|TE?MP|TMPDIR|LANG|LANGUAGE|TZ|COLUMNS|LINES|USER|USERNAME|LOGNAME|HOSTNAME|CI"
    r"|VIRTUAL_ENV|(PYTHON|LC_|XDG_|TERM|SSL_|GITHUB_|FOOTFALL_|OPENBLAS_|CONDA_|LD_).*"
    r"|.*(_THREADS|_PROXY|_CA_BUNDLE|_CACHE|_CACHE_DIR|_HOME)|(NO|FORCE)_COLOR|COLORTERM)$",
    re.IGNORECASE,
)


class Reads(msgspec.Struct, kw_only=True):
    """A file is named from the entry point's folder, as `./name` from the working directory, or by its whole path."""

    files: dict[str, str] = {}
    variables: dict[str, str] = {}
    """The SHA256 of each value, or empty for a variable that was not set."""
    written: set[str] = set()
    databases: set[str] = set()
    """SQLite files, whose opening does not tell reading from writing."""
    missing: set[str] = set()
    labels: set[str] = set()
    """Sessions files and stored results that the agent opened."""
    sockets: set[str] = set()
    breaches: set[str] = set()

    def add(self, other: "Reads") -> None:
        """Take in another worker's findings. A file keeps the hash that it had first."""
        self.files = other.files | self.files
        self.variables = other.variables | self.variables
        for name in ("written", "databases", "missing", "labels", "sockets", "breaches"):
            getattr(self, name).update(getattr(other, name))

    def digest(self) -> str:
        """`sources.agent_data`."""
        files = sorted((Path(name).name if name.startswith("/") else name, sha) for name, sha in self.files.items())
        return digest_of([files, {name: sha for name, sha in self.variables.items() if sha}])


class Places(msgspec.Struct, frozen=True, kw_only=True):
    """Where an agent's files are on one machine, and which of them are not its data."""

    home: str
    folder: str
    known: frozenset[str] = frozenset()
    """The catalog and the source files, which have hashes of their own."""
    labels: frozenset[str] = frozenset()

    def name(self, path: str) -> str:
        for root, prefix in ((self.home, ""), (self.folder, "./")):
            if root and Path(path).is_relative_to(root):
                return prefix + str(Path(path).relative_to(root))
        return path

    def path(self, name: str) -> Path:
        return Path(self.folder if name.startswith("./") else self.home, name)


def classify(touched: Iterable[tuple[str, str]], places: Places, environ: Mapping[str, str]) -> Reads:
    """Sort what the agent's host reported, and hash the data among it."""
    reads = Reads()
    for kind, name in touched:
        if kind == "variable":
            if not _AMBIENT.match(name) and not looks_secret(name, environ.get(name, "unset")):
                reads.variables[name] = variable_digest(name, environ)
        elif kind == "socket":
            reads.sockets.add(name)
        elif kind == "contract":
            reads.breaches.add(name)
        else:
            _classify_file(kind, name, places, reads)
    return reads


def variable_digest(name: str, environ: Mapping[str, str]) -> str:
    """The hash of a variable's value, or empty if it is not set."""
    return digest_of(environ[name]) if name in environ else ""


def settle(reads: Reads, places: Places) -> list[str]:
    """Leave the agent's own output out of `reads.files`, and return the data files that changed while it ran.

    What the agent wrote is remembered by content, so that a cache that it only reads next time stays out too.
    """
    changed = {name for name, sha in reads.files.items() if file_digest(places.path(name)) != sha}
    own = reads.written | (changed & reads.databases)
    marks = cache_folder() / "written-by-agents"
    for name in own:
        if (path := places.path(name)).is_file() and (sha := file_digest(path)):
            with contextlib.suppress(OSError):
                marks.mkdir(parents=True, exist_ok=True)
                (marks / digest_of([str(path), sha])).touch()
    reads.files = {
        name: sha
        for name, sha in sorted(reads.files.items())
        if name not in own and not (marks / digest_of([str(places.path(name)), sha])).exists()
    }
    return sorted(changed & reads.files.keys())


def is_run_folder(folder: Path) -> bool:
    """Whether a stored run lies there, in whichever results folder."""
    first_shards = (folder / "scripts" / "000000.parquet", folder / "sealed" / "scripts" / "000000.sealed")
    return (folder / "manifest.json").exists() and any(map(os.path.exists, first_shards))


def _classify_file(kind: str, path: str, places: Places, reads: Reads) -> None:
    if "__pycache__" in path:
        if kind != "read" or not path.endswith(".pyc"):
            return
        with contextlib.suppress(ValueError):
            path = source_from_cache(path)
    if path in places.known or "-packages/" in path:
        return
    name = places.name(path)
    if kind != "write" and _holds_labels(Path(path), places):
        reads.labels.add(name)
    elif _NOT_DATA.search(name) or name.startswith(_SYSTEM_FOLDERS) or _in_our_cache(Path(path)):
        return
    elif kind == "write":
        reads.written.add(name)
    elif not os.path.isfile(path):
        reads.missing.add(name)
    elif os.path.realpath(path) not in places.known:
        reads.files[name] = file_digest(Path(path))
        if kind == "database":
            reads.databases.add(name)


def _in_our_cache(path: Path) -> bool:
    return path.is_relative_to(cache_folder()) and not path.is_relative_to(cache_folder() / SHIPPED)


def _holds_labels(path: Path, places: Places) -> bool:
    if not os.path.isfile(path):
        return False
    if path.name == "public_set.jsonl" or os.path.realpath(path) in places.labels:
        return True
    return any(map(is_run_folder, path.resolve().parents[:3]))
