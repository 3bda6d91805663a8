"""Writes a shop's catalog as a kit-format file."""

from collections.abc import Mapping
from pathlib import Path

import msgspec

from harness.inputs.catalog import load_catalog
from harness.inputs.settings import resolve_settings
from harness.jobs.writing.lines_file import write_lines


class Imported(msgspec.Struct, frozen=True):
    """The file that was written, and what became of the shop's columns."""

    path: str
    products: int
    unpublished: int
    skus: int
    sha256: str
    """Of the lines, before any compression. Runs on the original and on this file both report it."""
    notes: list[str]


def import_catalog(
    source: str | Path, output: str | Path, *, mapping: Mapping[str, str] | None = None, force: bool = False
) -> Imported:
    """Convert any catalog that `--catalog` reads. The result plays like the original; `.gz` compresses it.

    `mapping` names the column of a field, over any in `footfall.toml`. `force` allows replacing a file that footfall
    did not write. Raises `BadInput`.
    """
    catalog = load_catalog(source, mapping=resolve_settings({"map": mapping}).map)
    with catalog.path.open("rb") as lines:
        write_lines(lines, output, force=force, catalog=None if catalog.is_demo else source)
    listings = catalog.listings.values()
    unpublished = sum(not listing.published for listing in listings)
    return Imported(str(output), len(listings), unpublished, len(catalog.aliases), catalog.digest, catalog.notes)
