"""What was derived from a catalog, kept by content so that the next command need not derive it again.

Every file is written beside its place and renamed into it, so commands that start together need no lock.
"""

import atexit
import hashlib
import os
import shutil
import tempfile
import time
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import msgspec

from generators.listing import Listing
from harness.inputs.textfile import Stamp, stamp_of
from protocol import jsontext
from protocol.cache import cache_folder

_UNUSED_SECONDS = 30 * 24 * 3600
_CHECKSUM_SIZE = 8


class Entry(msgspec.Struct, gc=False):
    """All that a load returns. `copy` stamps the kit-format copy; it is None where the user's own file serves."""

    digest: str
    copy: Stamp | None
    listings: list[Listing]
    aliases: dict[str, str]
    notes: list[str]


class CatalogCache:
    """One folder of entries and of kit-format copies."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def read(self, key: str) -> Entry | None:
        """None where the entry or its copy is absent or damaged."""
        try:
            with (self._folder / key).open("rb", buffering=0) as stored:
                checksum, body = stored.read(_CHECKSUM_SIZE), stored.readall()
            if checksum != _checksum(body):
                return None
            entry = jsontext.loads_as(body, Entry)
        except (OSError, ValueError, msgspec.MsgspecError):
            return None
        if entry.copy and not self._intact(entry.digest, entry.copy):
            return None
        with suppress(OSError):
            os.utime(self._folder / key)
            os.utime(self._folder / entry.digest)
        return entry

    def write(self, key: str, entry: Entry) -> None:
        """Store an entry, and drop what no command has used for a month."""
        body = jsontext.dumps(entry)
        with self.draft() as draft:
            with draft.open("wb") as stored:
                stored.writelines([_checksum(body), body])
            draft.replace(self._folder / key)
        for path in self._folder.iterdir():
            with suppress(OSError):
                if path.stat().st_mtime < time.time() - _UNUSED_SECONDS:
                    shutil.rmtree(path) if path.is_dir() else path.unlink()

    def copy_path(self, digest: str) -> Path:
        """Each copy has a folder to itself, since agents keep their indexes beside the catalog."""
        return self._folder / digest / "catalog.jsonl"

    def keep_copy(self, draft: Path, digest: str) -> Stamp:
        """Move a finished draft into place, unless a sound copy, which an agent may be reading, is there."""
        path = self.copy_path(digest)
        path.parent.mkdir(exist_ok=True)
        os.utime(path.parent)
        if not self._intact(digest, None):
            draft.replace(path)
        return stamp_of(path.stat())

    @contextmanager
    def draft(self) -> Iterator[Path]:
        """A path to write at, which is removed unless it was moved away."""
        self._folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=self._folder, prefix="draft-") as folder:
            yield Path(folder, "draft")

    def _intact(self, digest: str, stamp: Stamp | None) -> bool:
        path = self.copy_path(digest)
        try:
            return stamp_of(path.stat()) == stamp or file_digest(path) == digest
        except OSError:
            return False


def caches() -> Iterator[CatalogCache]:
    """The user's cache; then, for when that cannot be written, one that lasts as long as this process."""
    yield CatalogCache(cache_folder() / "catalogs")
    yield _temporary_cache()


def file_digest(path: Path) -> str:
    """The SHA256 of a file's bytes."""
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def write_lines(path: Path, lines: Iterable[bytes]) -> str:
    """Write a file of lines, and return its SHA256."""
    digest = hashlib.sha256()
    with path.open("wb", buffering=2**20) as stream:
        for line in lines:
            digest.update(line := line + b"\n")
            stream.write(line)
    return digest.hexdigest()


@cache
def _temporary_cache() -> CatalogCache:
    folder = tempfile.mkdtemp(prefix="footfall-catalogs-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return CatalogCache(Path(folder))


def _checksum(body: bytes) -> bytes:
    return b"%08x" % zlib.crc32(body)
