"""Downloads the kit's catalog and public sessions, and verifies them."""

import hashlib
import logging
import re
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import msgspec

from harness.inputs.refusal import refusal
from harness.inputs.settings import KIT_CATALOG
from harness.inputs.textfile import TextFile
from harness.jobs.writing.output import output_file
from protocol.errors import BadInput, RunFailed

_REPOSITORY = "https://github.com/TechJam2026/techjam-conversational-search"
_TIMEOUT = (10, 60)
_CHUNK = 2**18


class KitFile(NamedTuple):
    """One of the kit's files. The download has a hash of its own where it is compressed."""

    name: str
    sha256: str
    url: str
    download_sha256: str

    @property
    def download_name(self) -> str:
        """What a mirror calls it, and what a browser saves it as."""
        return self.url.rpartition("/")[2]


_PUBLIC_SET_SHA256 = "857259f7a438e6188ac63e18995b6ff4489bfcfc4a716a798b9a2aa0ee8f7579"
KIT_FILES = (
    KitFile(
        "catalog.jsonl",
        "da979b05a68af864cb0dcf9ee6a81c010c7e66a57978ad286c7a2e005fc69a67",
        f"{_REPOSITORY}/releases/download/participant-kit/catalog.jsonl.gz",
        "07fd142631fd6b03e2b4d09988c3eb7d53720e9d57010c79db48eeaada50a8f8",
    ),
    KitFile(
        "public_set.jsonl", _PUBLIC_SET_SHA256, f"{_REPOSITORY}/raw/HEAD/data/public_set.jsonl", _PUBLIC_SET_SHA256
    ),
)


class Fetched(msgspec.Struct, frozen=True):
    """A verified file. `downloaded` is false where it, or its archive, was there already."""

    path: str
    sha256: str
    downloaded: bool


def fetch(
    *,
    folder: str | Path = Path(KIT_CATALOG).parent,
    mirror: str | None = None,
    force: bool = False,
    say: Callable[[str], object] = lambda note: None,
) -> list[Fetched]:
    """Leave `catalog.jsonl` and `public_set.jsonl` in `folder`, downloading only what is not there.

    `mirror` is the URL of a folder that holds the two downloads. `force` allows replacing other files of those names.
    Raises `BadInput`, or `RunFailed` with the way to place the files by hand.
    """
    if mirror and not re.match(r"https?://\S+$", mirror):
        raise BadInput("--mirror is not an http(s) URL.\nGive the URL of the folder that holds the kit's two files.")
    folder = Path(folder)
    wanted = [file for file in KIT_FILES if not _holds(folder / file.name, file)]
    for file in wanted:
        if (folder / file.name).exists() and not force:
            problem = "this is not the kit's file: its SHA256 differs"
            raise refusal(folder / file.name, None, problem, "Move it away, or pass --force to replace it.")
    failures = []
    downloads = [file for file in wanted if not _holds(folder / file.download_name, file)]
    for file in wanted:
        try:
            if file in downloads:
                say(f"Downloading {file.download_name}")
                _download(file, f"{mirror.rstrip('/')}/{file.download_name}" if mirror else file.url, folder)
            else:
                _unpack(folder / file.download_name, folder / file.name)
        except _DownloadFailed as failure:
            failures.append((file, str(failure)))
    if failures:
        raise RunFailed(_by_hand(failures, folder))
    return [Fetched(str(folder / file.name), file.sha256, file in downloads) for file in KIT_FILES]


class _DownloadFailed(Exception):
    """Says why, without the URL, which may hold a password."""


def _holds(path: Path, file: KitFile) -> bool:
    """Whether `path` has the file's content, gzipped or with Windows line ends or not."""
    digest = hashlib.sha256()
    try:
        for _, block in TextFile(path).blocks():
            digest.update(block.replace(b"\r\n", b"\n"))
    except BadInput:
        return False
    return digest.hexdigest() == file.sha256


def _download(file: KitFile, url: str, folder: Path) -> None:
    import pooch

    pooch.get_logger().setLevel(logging.WARNING)
    downloader = pooch.HTTPDownloader(chunk_size=_CHUNK, timeout=_TIMEOUT)
    with tempfile.TemporaryDirectory(prefix="footfall-fetch-") as scratch:
        try:
            path = Path(pooch.retrieve(url, file.download_sha256, file.download_name, scratch, downloader=downloader))
        except OSError as error:
            response = getattr(error, "response", None)
            cause = error.strerror or "the server cannot be reached, or the connection broke"
            if response is not None:
                cause = f"the server answered {response.status_code}"
            raise _DownloadFailed(cause) from None
        except ValueError:
            path = None
        if path is None or not _holds(path, file):
            raise _DownloadFailed("what arrived has another SHA256, and was discarded")
        _unpack(path, folder / file.name)


def _unpack(source: Path, target: Path) -> None:
    with output_file(target, force=True) as output:
        output.writelines(block for _, block in TextFile(source).blocks())


def _by_hand(failures: list[tuple[KitFile, str]], folder: Path) -> str:
    lines = [f"{file.download_name} could not be fetched: {cause}." for file, cause in failures]
    lines.append("Get each on a machine that is online, then run `footfall fetch` again to verify and unpack it:")
    for file, _ in failures:
        lines += [f"  {file.url}", f"    save as {folder / file.download_name} (SHA256 {file.download_sha256})"]
    return "\n".join(lines)
