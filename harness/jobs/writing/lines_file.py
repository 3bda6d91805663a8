"""Writes a JSON Lines file that the user names."""

import gzip
import hashlib
import os
from collections.abc import Iterable
from contextlib import nullcontext
from itertools import islice
from pathlib import Path

from harness.inputs.refusal import refusal
from harness.jobs.writing.output import output_file

_LINES_PER_WRITE = 500


def write_lines(lines: Iterable[bytes], output: str | Path, *, force: bool, catalog: str | Path | None = None) -> str:
    """Write `lines`, gzipped if `output` ends in `.gz`, and return their SHA256.

    `catalog` is the file that they were made from, which not even `force` replaces.
    """
    if catalog and os.path.exists(output) and os.path.samefile(output, os.path.expanduser(catalog)):
        raise refusal(output, None, "is the catalog itself", "Name another --output.")
    digest, rest = hashlib.sha256(), iter(lines)
    with output_file(output, force=force) as file:
        # With no name and no time in its header, a gzip file too has the same bytes for the same lines.
        zipped = Path(output).suffix == ".gz"
        with gzip.GzipFile("", "wb", 1, file, mtime=0) if zipped else nullcontext(file) as stream:
            while chunk := b"".join(islice(rest, _LINES_PER_WRITE)):
                digest.update(chunk)
                stream.write(chunk)
    return digest.hexdigest()
