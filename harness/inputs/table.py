"""Rows under named columns, whatever the file's format."""

from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from harness.inputs.jsonfile import Record, json_records
from harness.inputs.refusal import Place
from harness.inputs.textfile import TextFile


class Table(NamedTuple):
    """A file whose column names are known, and whose rows are yet to be read."""

    names: list[str]
    header: Place
    records: Callable[[Collection[str]], Iterator[Record]]
    """Given the columns that are needed, each row with at least those of them that it has."""


def json_table(file: TextFile) -> Table:
    """The columns are the keys that any object has."""
    names = dict.fromkeys(key for record in json_records(file) for key in record.row)
    return Table(list(names), None, lambda _: json_records(file))
