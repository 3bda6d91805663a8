"""Writes synthetic catalogs and sessions as kit-format files."""

from pathlib import Path
from typing import Any

import msgspec

from generators import catalog as catalogs
from generators.sessions import draw_sessions, session_line
from generators.targets import Targets
from harness.inputs.catalog import DEMO, load_catalog
from harness.inputs.settings import resolve_settings
from harness.jobs.writing.lines_file import write_lines
from protocol.jsontext import dumps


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
    output: str | Path, *, count: int = catalogs.DEMO_PRODUCTS, seed: int = 0, force: bool = False
) -> Generated:
    """Write a catalog of up to 500,000 products, gzipped if `output` ends in `.gz`. The defaults give the demo.

    `force` allows replacing a file that footfall did not write. Raises `BadInput`.
    """
    lines = (dumps(row) + b"\n" for row in catalogs.generate_catalog(count, seed))
    return Generated(str(output), count, seed, write_lines(lines, output, force=force))


def generate_sessions(
    output: str | Path, *, count: int | None = None, force: bool = False, **options: Any
) -> GeneratedSessions:
    """Write sessions for a catalog, gzipped if `output` ends in `.gz`.

    `options` are `catalog`, `map`, `targets` and `seed`. They are found as for `run`, which draws the same sessions.
    With no `count`, `targets="all"` takes every eligible product once and the other kinds take 200.
    `force` allows replacing a file that footfall did not write. Raises `BadInput`.
    """
    settings = resolve_settings(options)
    targets = settings.targets or "popular"
    catalog = load_catalog(settings.catalog or DEMO, mapping=settings.map)
    sample = draw_sessions(list(catalog.listings.values()), count=count, seed=settings.seed, targets=targets)
    source = None if catalog.is_demo else settings.catalog
    return GeneratedSessions(
        path=str(output),
        count=sample.count,
        seed=settings.seed,
        sha256=write_lines(map(session_line, sample), output, force=force, catalog=source),
        catalog=catalog.name,
        targets=targets,
        distinct=sample.distinct,
        quartiles=sample.quartiles,
        notes=catalog.notes + sample.notes,
    )
