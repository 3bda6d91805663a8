"""Tells a catalog's format, and gives its products as kit-format records."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from harness.inputs.csvfile import csv_table
from harness.inputs.jsonfile import Record, json_records
from harness.inputs.refusal import Flaw, refusal
from harness.inputs.shop.columns import header_fitness, is_kit_row
from harness.inputs.shop.convert import kit_records
from harness.inputs.table import json_table
from harness.inputs.textfile import TextFile
from protocol import jsontext

_OTHER_FORMATS = {
    b"PK\x03\x04": ("a workbook or a zip archive", 'Save the sheet as "CSV UTF-8", or unpack the archive.'),
    b"\xd0\xcf\x11\xe0": ("an Excel workbook", 'Save the sheet as "CSV UTF-8".'),
    b"<": ("XML or a web page", "Export the products as CSV, TSV, JSON or Parquet."),
    b"version https://git-lfs": ("a Git LFS pointer, not the data", "Run `git lfs pull`."),
}
_OTHER_RECORDS = {
    ("sample_id", "ground_truth"): ("sessions", "Pass it with --dataset, and the products with --catalog."),
    ("parent_asin", "user_id", "rating"): ("reviews", "Use the file of products, whose name starts with meta_."),
}


class Source(NamedTuple):
    """Kit-format records, with what is known of them once all have been read."""

    records: Iterable[Record]
    notes: list[str]
    is_plain: Callable[[], bool] = lambda: False
    """Whether an agent written for the kit can read the user's own file."""


def demo_source() -> Source:
    """The embedded demo."""
    from generators.catalog import DEMO_PRODUCTS, generate_catalog

    rows = generate_catalog(DEMO_PRODUCTS, 0)
    return Source((Record(number, row, jsontext.dumps(row)) for number, row in enumerate(rows, 1)), [])


def file_source(file: TextFile, mapping: Mapping[str, str]) -> Source:
    """Raises `BadInput`, here or while the records are read."""
    try:
        return _file_source(file, mapping)
    except Flaw as flaw:
        raise flaw.at(file.path, None) from None


def _file_source(file: TextFile, mapping: Mapping[str, str]) -> Source:
    head = file.head()
    if not head:
        return Source(json_records(file), [])
    for start, (what, remedy) in _OTHER_FORMATS.items():
        if head.startswith(start):
            raise Flaw(f"this is {what}", remedy)
    if head.startswith(b"PAR1"):
        from harness.inputs.parquetfile import parquet_table

        table = parquet_table(file)
    elif _is_json(head, file.path.suffixes):
        first = next(json_records(file), None)
        if first is None or (is_kit_row(_keys(file, first)) and not mapping):
            return Source(json_records(file), [], lambda: file.plain)
        table = json_table(file)
    else:
        table = csv_table(file, lambda cells: header_fitness(cells, mapping))
    notes: list[str] = []
    return Source(kit_records(str(file.path), table, mapping, notes), notes)


def _is_json(head: bytes, suffixes: list[str]) -> bool:
    """The content decides. The name only tells whose error message suits a broken file."""
    named = {suffix.lower() for suffix in suffixes}
    if named & {".csv", ".tsv"}:
        return bool(re.match(rb'[\[\s]*\{\s*"', head))
    return head.startswith((b"{", b"[")) or bool(named & {".json", ".jsonl", ".ndjson"})


def _keys(file: TextFile, first: Record) -> list[str]:
    """The first object's keys, unless they show that the user named the wrong file."""
    for keys, (what, remedy) in _OTHER_RECORDS.items():
        if first.row.keys() >= set(keys):
            raise refusal(file.path, first.place, f"this file holds {what}, not products", remedy)
    return list(first.row)
