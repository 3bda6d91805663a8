"""Keeps what is built from a catalog on disk, to be mapped into memory and shared by processes.

A file's name holds the catalog's digest, the digest of the code that built it and its own checksum. It appears by
one rename, so processes that start together need no lock, and a damaged file is simply not found.
"""

import hashlib
import io
import mmap
import tempfile
import time
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

import protocol
from protocol.cache import cache_folder

Arrays = Mapping[str, NDArray[Any]]

_ALIGNMENT = 64
_BLOCK = 1 << 20
_KEEP_SECONDS = 7 * 24 * 3600
_RULES = ("attributes.py", "card.py", "product.py")


class IndexCache:
    """The cached files of one catalog.

    `name` tells a strategy's files apart, and must hold any option that changes them. `code` lists the source
    files that shape the content, usually `[__file__]`.
    """

    def __init__(self, catalog_digest: str) -> None:
        self.folder = cache_folder() / "agent" / catalog_digest[:32]

    def arrays(self, name: str, build: Callable[[], Arrays], *, code: Iterable[str | Path]) -> Arrays:
        """Read-only arrays of numbers, mapped from disk. Where the disk cannot be written, they stay in memory."""
        stem = _stem(name, code)
        if path := self._find(stem):
            return _map(path)
        built = build()
        try:
            return _map(_store(self.folder, stem, lambda path: _write(path, built)))
        except OSError:
            return built

    def file(self, name: str, write: Callable[[Path], object], *, code: Iterable[str | Path]) -> Path:
        """A file to open read-only, which `write` makes if need be. It is temporary if the cache is read-only."""
        stem = _stem(name, code)
        try:
            return self._find(stem) or _store(self.folder, stem, write)
        except OSError:
            return _store(Path(self._fallback.name), stem, write)

    @cached_property
    def _fallback(self) -> tempfile.TemporaryDirectory[str]:
        return tempfile.TemporaryDirectory(prefix="footfall-")

    def _find(self, stem: str) -> Path | None:
        with suppress(OSError):
            for path in sorted(self.folder.glob(f"{stem}.*")):
                if path.suffix[1:] == _checksum(path):
                    return path
        return None


def pack_text(lines: Iterable[str]) -> NDArray[np.uint8]:
    """Any strings as one array of bytes."""
    return np.frombuffer(b"".join([line.encode(errors="surrogatepass") + b"\xff" for line in lines]), np.uint8)


def unpack_text(packed: NDArray[np.uint8]) -> list[str]:
    """The strings of `pack_text`."""
    return [line.decode(errors="surrogatepass") for line in packed.tobytes().split(b"\xff")[:-1]]


def _stem(name: str, code: Iterable[str | Path]) -> str:
    here = Path(__file__)
    sources = [here, here.with_name("catalog.py"), *(Path(protocol.__file__).with_name(rule) for rule in _RULES)]
    digest = hashlib.sha256()
    for source in [*sources, *code]:
        digest.update(Path(source).read_bytes())
    return f"{name}-{digest.hexdigest()[:16]}"


def _checksum(path: Path) -> str:
    value = 0
    with path.open("rb") as file:
        while block := file.read(_BLOCK):
            value = zlib.crc32(block, value)
    return f"{value:08x}"


def _store(folder: Path, stem: str, write: Callable[[Path], object]) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    with _draft(folder) as draft:
        write(draft)
        path = draft.replace(folder / f"{stem}.{_checksum(draft)}")
    for other in folder.glob(f"{stem.rpartition('-')[0]}-{'?' * 16}.*"):
        with suppress(OSError):
            if other.stat().st_mtime < time.time() - _KEEP_SECONDS:
                other.unlink()
    return path


@contextmanager
def _draft(folder: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(dir=folder, prefix="draft") as drafts:
        yield Path(drafts) / "file"


def _write(path: Path, arrays: Arrays) -> None:
    """NumPy's own records one after another, each aligned, the first of them naming the rest."""
    with path.open("wb") as file:
        for array in (pack_text(arrays), *arrays.values()):
            npy.write_array(file, np.ascontiguousarray(array), version=(1, 0), allow_pickle=False)
            file.write(bytes(-file.tell() % _ALIGNMENT))


def _map(path: Path) -> Arrays:
    arrays = []
    with path.open("rb") as file:
        memory = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        while file.tell() < len(memory):
            npy.read_magic(file)
            shape, _, dtype = npy.read_array_header_1_0(file)
            arrays.append(np.ndarray(shape, dtype, memory, file.tell()))
            file.seek(arrays[-1].nbytes + -arrays[-1].nbytes % _ALIGNMENT, io.SEEK_CUR)
    return dict(zip(unpack_text(arrays[0]), arrays[1:], strict=True))
