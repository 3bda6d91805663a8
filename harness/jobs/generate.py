"""Writes synthetic catalogs and sessions as kit-format files."""

import gzip
import hashlib
from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from itertools import islice
from pathlib import Path

import msgspec

from generators import catalog as catalogs
from generators.sessions import draw_sessions, session_line
from generators.targets import Targets
from harness.inputs.catalog import DEMO, load_catalog
from harness.inputs.refusal import refusal
from harness.jobs.output import output_file
from protocol.jsontext import dumps

DEFAULT_PRODUCTS = 5_000

_LINES_PER_WRITE = 500


class Generated(msgspec.Struct, frozen=True):
    """A file that was written."""

    path: str
    count: int
    seed: int
    sha256: str
    """Of the lines, before any compression."""


class GeneratedSessions(Generated, frozen=True):
    """A sessions file, and how its targets came out."""

    catalog: str
    targets: Targets
    distinct: int
    quartiles: tuple[int, ...]
    """Of the targets' number of ratings."""
    notes: list[str]


def generate_catalog(
    output: str | Path, *, count: int = DEFAULT_PRODUCTS, seed: int = 0, force: bool = False
) -> Generated:
    """Write a catalog of up to 500,000 products, gzipped if `output` ends in `.gz`. The defaults give the demo.

    `force` allows replacing a file that footfall did not write. Raises `BadInput`.
    """
    lines = (dumps(row) + b"\n" for row in catalogs.generate_catalog(count, seed))
    return Generated(str(output), count, seed, _write(lines, output, force=force))


def generate_sessions(
    output: str | Path,
    *,
    catalog: str | Path = DEMO,
    mapping: Mapping[str, str] | None = None,
    count: int | None = None,
    seed: int = 0,
    targets: Targets = "popular",
    force: bool = False,
) -> GeneratedSessions:
    """Write sessions for a catalog, gzipped if `output` ends in `.gz`.

    With no `count`, `targets="all"` takes every eligible product once and the other kinds take 200.
    `force` allows replacing a file that footfall did not write. Raises `BadInput`.
    """
    loaded = load_catalog(catalog, mapping=mapping)
    if not loaded.is_demo and Path(output).exists() and Path(output).samefile(catalog):
        raise refusal(output, None, "is the catalog itself", "Name another --output.")
    sample = draw_sessions(list(loaded.listings.values()), count=count, seed=seed, targets=targets)
    digest = _write(map(session_line, sample), output, force=force)
    notes = loaded.notes + sample.notes
    return GeneratedSessions(
        str(output), sample.count, seed, digest, loaded.name, targets, sample.distinct, sample.quartiles, notes
    )


def _write(lines: Iterable[bytes], output: str | Path, *, force: bool) -> str:
    digest, rest = hashlib.sha256(), iter(lines)
    with output_file(output, force=force) as file:
        # With no name and no time in its header, a gzip file too has the same bytes for the same seed.
        zipped = Path(output).suffix == ".gz"
        with gzip.GzipFile("", "wb", 1, file, mtime=0) if zipped else nullcontext(file) as stream:
            while chunk := b"".join(islice(rest, _LINES_PER_WRITE)):
                digest.update(chunk)
                stream.write(chunk)
    return digest.hexdigest()
