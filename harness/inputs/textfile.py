"""A user's text file, plain or gzipped, read in bounded pieces."""

import gzip
import os
import stat
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedIOBase
from pathlib import Path

from harness.inputs import limits
from harness.inputs.refusal import refusal, shown
from protocol.errors import BadInput

Stamp = tuple[int, int]
"""A file's size and time of change."""

_BLOCK = 2**18
_GZIP = b"\x1f\x8b"
_SAVE_AS_UTF8 = 'Save the file as UTF-8 (in Excel, "CSV UTF-8"; in PowerShell, `-Encoding utf8`).'


class TextFile:
    """Raises `BadInput` for anything but a readable file, and later if the file changes while it is in use."""

    def __init__(self, path: str | Path) -> None:
        self.path = Path(os.path.expanduser(path))
        self.plain = True
        """False once reading has met gzip, a BOM, a blank line or a lone CR, which a plain reader would not survive."""
        with self._explained():
            status = self.path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise refusal(self.path, None, "this is a folder", "Name the file inside it.")
        if not stat.S_ISREG(status.st_mode):
            raise refusal(self.path, None, "this is a pipe or a device", "Save its content to a file, and name that.")
        self._stamp = stamp_of(status)

    def head(self) -> bytes:
        """The start of the content, by which its format is told."""
        with self._open() as (_, stream):
            return stream.read(_BLOCK).removeprefix(BOM_UTF8).lstrip()

    def lines(self) -> Iterator[tuple[int, bytes]]:
        """The number and the stripped bytes of each line that is not blank."""
        for first, block in self.blocks():
            if b"\r" in block and block.count(b"\r") != block.count(b"\r\n"):
                self.plain = False
            for number, line in enumerate(block.splitlines(), first):
                if line := line.strip():
                    yield number, line
                else:
                    self.plain = False

    def text(self, *, limit: int, remedy: str) -> str:
        """The whole content, which may be one line of up to `limit` bytes."""
        content = bytearray()
        for _, block in self.blocks(longest=limit, remedy=remedy):
            content += block
            if len(content) > limit:
                raise refusal(self.path, None, f"it holds more than {limits.in_mib(limit)}", remedy)
        return content.decode()

    def blocks(
        self, *, longest: int = limits.MAX_LINE, remedy: str = "Put each record on a line of its own."
    ) -> Iterator[tuple[int, bytes]]:
        """Runs of whole lines of valid UTF-8, each with the number of its first line."""
        number, size = 1, 0
        with self._open() as (raw, stream):
            while block := stream.read(_BLOCK):
                if not size and block.startswith(BOM_UTF8):
                    block, self.plain = block.removeprefix(BOM_UTF8), False
                parts = [block]
                length = len(block) - block.rfind(b"\n") - 1
                while length and not parts[-1].endswith(b"\n") and (more := stream.readline(_BLOCK)):
                    parts.append(more)
                    length += len(more)
                    self.check_size(size + length, raw.tell())
                    if length > longest:
                        problem = f"the line is longer than {limits.in_mib(longest)}"
                        raise refusal(self.path, number + _line_ends(block), problem, remedy)
                block = b"".join(parts)
                size += len(block)
                self.check_size(size, raw.tell())
                self._check_encoding(block, number)
                self.check_unchanged()
                yield number, block
                number += _line_ends(block)
            self.check_unchanged()

    def check_size(self, size: int, bytes_read: int | None = None) -> None:
        """Raises `BadInput` if `size` is too much content for the file, or for the part of it that was read."""
        if size > limits.MAX_CONTENT:
            raise refusal(
                self.path, None, f"it holds more than {limits.in_mib(limits.MAX_CONTENT)}", "Use a part of it."
            )
        if size > limits.FREE_EXPANSION + limits.MAX_EXPANSION * (bytes_read or self._stamp[0]):
            problem = f"it unpacks to more than {limits.MAX_EXPANSION} times its size"
            raise refusal(self.path, None, problem, "If you trust the file, unpack it and name the result.")

    def check_unchanged(self) -> None:
        """Raises `BadInput` if the file is no longer the one that was first seen."""
        with self._explained():
            if stamp_of(self.path.stat()) != self._stamp:
                raise refusal(self.path, None, "the file changed while it was in use", "Run the command again.")

    @contextmanager
    def binary(self) -> Iterator[BufferedIOBase]:
        """The bytes as they lie on disk."""
        with self._explained(), self.path.open("rb") as raw:
            yield raw

    @contextmanager
    def _open(self) -> Iterator[tuple[BufferedIOBase, BufferedIOBase]]:
        with self.binary() as raw:
            packed = raw.read(len(_GZIP)) == _GZIP
            raw.seek(0)
            self.plain &= not packed
            yield raw, gzip.GzipFile(fileobj=raw) if packed else raw

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except FileNotFoundError:
            remedy = f"Check the path. A relative one starts from {Path.cwd()}."
            raise refusal(self.path, None, "there is no such file", remedy) from None
        except (gzip.BadGzipFile, EOFError, zlib.error):
            problem = "the gzip file is damaged or cut short"
            raise refusal(self.path, None, problem, "Download or compress it again.") from None
        except OSError as error:
            problem = f"it cannot be read ({error.strerror})"
            raise refusal(self.path, None, problem, "Check the path and the file's permissions.") from None

    def _check_encoding(self, block: bytes, first: int) -> None:
        try:
            block.decode()
        except UnicodeDecodeError as error:
            raise self._not_utf8(block, first, error.start) from None
        if (place := block.find(0)) >= 0:
            raise self._not_utf8(block, first, place)

    def _not_utf8(self, block: bytes, first: int, place: int) -> BadInput:
        near = block[max(0, place - 15) : place + 15].decode(errors="replace")
        problem = f"this is not UTF-8 text (byte 0x{block[place]:02X} in {shown(near)})"
        return refusal(self.path, first + _line_ends(block[:place]), problem, _SAVE_AS_UTF8)


def stamp_of(status: os.stat_result) -> Stamp:
    """What an edit changes."""
    return status.st_size, status.st_mtime_ns


def _line_ends(block: bytes) -> int:
    return block.count(b"\n") + (block.count(b"\r") - block.count(b"\r\n") if b"\r" in block else 0)
