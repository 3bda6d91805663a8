"""Writes a submission with its hashes. Those also tell, on any machine, which files an earlier export wrote."""

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from harness.jobs.writing.output import check_output
from harness.store.files import write_file

HASHES = "SHA256SUMS"
PACKAGE = "starter/footfall_agent"

_MARK = b"# Written by footfall export"


def write_submission(folder: Path, files: Mapping[str, bytes], *, force: bool) -> str:
    """Return the SHA256 of the list of hashes. Raises `BadInput`, with nothing written, if a file is in the way."""
    ours = _unchanged(folder)
    lines = [f"{_sha256(content)}  {name}\n".encode() for name, content in sorted(files.items())]
    hashes = b"".join([_MARK, f". Verify with: sha256sum -c {HASHES}\n".encode(), *lines])
    paths = {
        name: check_output(folder / name, force=force or name in ours or _holds(folder / name, _sha256(content)))
        for name, content in files.items()
    }
    hashes_path = check_output(folder / HASHES, force=force, mark=_MARK)
    for name, content in files.items():
        write_file(paths[name], content)
    for name in ours - files.keys():
        if (folder / name).resolve().is_relative_to((folder / PACKAGE).resolve()):
            with suppress(OSError):
                (folder / name).unlink()
                (folder / name).parent.rmdir()
    write_file(hashes_path, hashes)
    return _sha256(hashes)


def _unchanged(folder: Path) -> set[str]:
    """The files of an earlier export that are as it left them."""
    try:
        content = (folder / HASHES).read_bytes()
    except OSError:
        return set()
    lines = content.decode(errors="replace").splitlines()[1:] if content.startswith(_MARK) else []
    return {name for sha, _, name in (line.partition("  ") for line in lines) if _holds(folder / name, sha)}


def _holds(path: Path, sha: str) -> bool:
    with suppress(OSError):
        return path.is_file() and _sha256(path.read_bytes()) == sha
    return False


def _sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
