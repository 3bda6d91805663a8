"""Tells a catalog's format, and gives its products as kit-format records."""

import json
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from harness.inputs.jsonfile import Record, json_records
from harness.inputs.textfile import TextFile

_DEMO_SIZE = 5000


class Source(NamedTuple):
    """Kit-format records, with what is known of them once all have been read."""

    records: Iterable[Record]
    notes: list[str]
    is_plain: Callable[[], bool] = lambda: False
    """Whether an agent written for the kit can read the user's own file."""


def demo_source() -> Source:
    """The embedded demo."""
    from generators.catalog import generate_catalog

    rows = generate_catalog(_DEMO_SIZE, 0)
    return Source((Record(number, row, json.dumps(row).encode()) for number, row in enumerate(rows, 1)), [])


def file_source(file: TextFile, mapping: Mapping[str, str]) -> Source:
    """Raises `BadInput`, here or while the records are read."""
    return Source(json_records(file), [], lambda: file.plain)
