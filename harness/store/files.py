"""Writing a file so that it is whole or absent."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from protocol.errors import RunFailed


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write beside `path` and rename into place. A full disk is a `RunFailed` and leaves the old file."""
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.draft")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            yield file
        draft.replace(path)
    except OSError as error:
        raise RunFailed(
            f"cannot write {path}: {error.strerror or error}. Free some space or choose another place."
        ) from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def write_file(path: Path, content: bytes | str) -> Path:
    """`replacing`, for content that is at hand."""
    with replacing(path) as file:
        file.write(content.encode(errors="backslashreplace") if isinstance(content, str) else content)
    return path
