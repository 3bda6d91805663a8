"""Writes the file that a user names with `--output`: whole or not at all, and never over someone else's work."""

import hashlib
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from harness.inputs.cache import cache_folder
from harness.inputs.refusal import refusal
from harness.inputs.textfile import stamp_of
from protocol.errors import RunFailed


@contextmanager
def output_file(output: str | Path, *, force: bool = False) -> Iterator[BinaryIO]:
    """A draft that takes the place of `output` when the block ends well. Missing folders are made.

    Without `force`, an existing file is replaced only if this function wrote it and nothing has touched it since.
    Raises `BadInput` before the block if the place will not do, and `RunFailed` if writing fails.
    """
    path = Path(os.path.realpath(output))
    draft = path.with_name(f".footfall-{secrets.token_hex(6)}")
    try:
        _check(output, path, force=force)
        path.parent.mkdir(parents=True, exist_ok=True)
        file = draft.open("xb")
    except OSError as error:
        raise refusal(output, None, f"cannot be written ({error.strerror})", "Name another --output.") from None
    try:
        with file:
            yield file
        _check(output, path, force=force)
        draft.replace(path)
    except OSError as error:
        raise RunFailed(f"{output}: writing failed ({error.strerror}).\nFree some space, or name another.") from None
    finally:
        draft.unlink(missing_ok=True)
    # Without a receipt the worst outcome is being asked for --force.
    with suppress(OSError):
        _receipt(path).parent.mkdir(parents=True, exist_ok=True)
        _receipt(path).write_text(repr(stamp_of(path.stat())))


def _check(output: str | Path, path: Path, *, force: bool) -> None:
    if Path(output).exists() and not path.is_file():
        raise refusal(output, None, "is a folder or a device", "Name a file with --output.")
    if path.exists() and not force and not _is_ours(path):
        problem = "already exists, and footfall did not write it or it has changed since"
        raise refusal(output, None, problem, "Name another --output, or pass --force to replace it.")


def _is_ours(path: Path) -> bool:
    try:
        return _receipt(path).read_text() == repr(stamp_of(path.stat()))
    except OSError:
        return False


def _receipt(path: Path) -> Path:
    return cache_folder() / "written" / hashlib.sha256(os.fsencode(path)).hexdigest()
