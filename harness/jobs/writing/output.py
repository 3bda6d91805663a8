"""Writes a file that the user names: whole or not at all, and never over someone else's work."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from harness.inputs.refusal import refusal
from harness.inputs.textfile import stamp_of
from harness.store.files import replacing
from protocol.cache import cache_folder

_MARKED_BYTES = 1024


@contextmanager
def output_file(output: str | Path, *, force: bool = False, mark: bytes | None = None) -> Iterator[BinaryIO]:
    """A draft that takes the place of `output` when the block ends well. Missing folders are made.

    Raises `BadInput` before the block if `check_output` does, and `RunFailed` if writing fails.
    """
    path = check_output(output, force=force, mark=mark)
    with replacing(path) as file:
        yield file
        check_output(output, force=force, mark=mark)
    # Without a receipt the worst outcome is being asked for --force.
    with suppress(OSError):
        _receipt(path).parent.mkdir(parents=True, exist_ok=True)
        _receipt(path).write_text(repr(stamp_of(path.stat())))


def check_output(output: str | Path, *, force: bool = False, mark: bytes | None = None) -> Path:
    """The real path, if it may be written. Call this before long work whose result goes there.

    Without `force`, an existing file may be replaced only if `output_file` wrote it and nothing has touched it
    since, or if it has `mark` in its first kilobyte.
    """
    path = Path(os.path.realpath(output))
    try:
        if Path(output).exists() and not path.is_file():
            raise refusal(output, None, "is a folder or a device", "Name a file with --output.")
        folder = next(parent for parent in path.parents if parent.exists())
        if not folder.is_dir() or not os.access(folder, os.W_OK):
            raise refusal(output, None, f"cannot be written in {folder}", "Name another --output.")
        if path.exists() and not force and not _is_ours(path, mark):
            problem = "already exists, and footfall did not write it or it has changed since"
            raise refusal(output, None, problem, "Name another --output, or pass --force to replace it.")
    except OSError as error:
        raise refusal(output, None, f"cannot be written ({error.strerror})", "Name another --output.") from None
    return path


def _is_ours(path: Path, mark: bytes | None) -> bool:
    with suppress(OSError), path.open("rb") as file:
        is_marked = mark is not None and mark in file.read(_MARKED_BYTES)
        return is_marked or _receipt(path).read_text() == repr(stamp_of(path.stat()))
    return False


def _receipt(path: Path) -> Path:
    return cache_folder() / "written" / hashlib.sha256(os.fsencode(path)).hexdigest()
