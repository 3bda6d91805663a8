"""Printing. Text from catalogs, agents and users passes through `safe`, so that it cannot steer the terminal."""

import json
import re
import sys
from collections.abc import Iterable, Sequence

import msgspec

from harness.report.text import safe as safe

_NUMBER = re.compile(r"[-+]?[\d,.]+%?|-|")


def say(text: object = "") -> None:
    """A result, on standard output."""
    encoding = sys.stdout.encoding or "utf-8"
    print(safe(text).encode(encoding, "backslashreplace").decode(encoding))


def note(text: object) -> None:
    """Progress or advice, on standard error."""
    print(safe(text), file=sys.stderr, flush=True)


def print_json(value: object) -> None:
    """One ASCII line. A number that JSON lacks becomes null."""
    plain = msgspec.to_builtins(value, enc_hook=str, str_keys=True)
    print(json.dumps(json.loads(json.dumps(plain), parse_constant=lambda _: None)))


def print_table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Aligned columns, numbers to the right. Nothing is cut or wrapped."""
    from rich.cells import cell_len

    cells = [[safe(cell).replace("\n", "\\n").replace("\t", "\\t") for cell in row] for row in (headers, *rows)]
    columns = list(zip(*cells, strict=True))
    widths = [max(map(cell_len, column)) for column in columns]
    numeric = [all(map(_NUMBER.fullmatch, column[1:])) for column in columns]
    for row in cells:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
        say(
            "  ".join(
                gap + cell if right else cell + gap for cell, gap, right in zip(row, gaps, numeric, strict=True)
            ).rstrip()
        )
