"""One cell as text, an id, a list, a mapping or a flag. A cell is text from CSV, or any value from JSON or Parquet."""

import ast
import csv
import json
import math
import re
import unicodedata
import warnings
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from typing import Any

from harness.inputs import limits
from harness.inputs.refusal import Flaw, shown
from protocol import jsontext

_NOTHING = frozenset(["", "-", "--", "–", "—", "n/a", "#n/a", "na", "<na>", "nan", "null", "none", "\\n", "[]", "{}"])
_YES = """true t yes y x 1 1.0 on active published publish live enabled visible available new in_stock out_of_stock
    sold_out wahr ja vrai oui verdadero sí si vero waar"""
_NO = """false f no n 0 0.0 -1 off draft archived unlisted unpublished inactive disabled hidden private pending
    deleted discontinued falsch nein faux non falso onwaar"""
_FLAGS = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d+E\+?|E\+)\d+", re.IGNORECASE)
# The two ways to make a spreadsheet keep an id as text.
_GUARDED = re.compile(r'="(.*)"|\'(.+)')
_LARGEST_EXACT = 2**53
_LONGEST_LITERAL = 100_000
_STRINGS_APART = re.compile(r"""['"]\s+['"]""")


def is_blank(value: object) -> bool:
    """Whether the cell is empty, or holds one of the marks that exports write for nothing."""
    if isinstance(value, str):
        return len(value := value.strip()) < 5 and value.casefold() in _NOTHING
    return value is None or value != value or value == [] or value == {}


def text(value: object) -> str:
    """The cell on one line, with accents composed. An object stands for its name."""
    if isinstance(value, dict):
        value = value.get("name") or value.get("title") or value.get("value") or ", ".join(map(text, value.values()))
    if isinstance(value, list):
        value = ", ".join(filter(None, map(text, value)))
    if isinstance(value, bytes):
        raise Flaw(f"{shown(value)} is binary data", "Store the column as text.")
    return "" if is_blank(value) else unicodedata.normalize("NFC", " ".join(str(value).split()))


def identifier(value: object) -> str:
    """An id or a SKU, as text; empty where there is none. Raises `Flaw` for one that has lost digits."""
    if value is None or value != value:
        return ""
    if isinstance(value, float) and value.is_integer() and abs(value) < _LARGEST_EXACT:
        value = int(value)
    if isinstance(value, bool | list | dict | bytes):
        raise Flaw(f"{shown(value)} is not an id", "An id must be text or a whole number.")
    written = format(value, "f") if isinstance(value, Decimal) else str(value).strip()
    if _SCIENTIFIC.fullmatch(written):
        problem = f"the id {written} was rounded to a number, probably by a spreadsheet, and has lost digits"
        raise Flaw(problem, "Export the file again from its source, or import that column as Text before you save.")
    guarded = _GUARDED.fullmatch(written)
    return (guarded[1] or guarded[2] or "").strip() if guarded else written


def unpacked(value: Any) -> Any:
    """A list or a mapping in a text cell, as JSON, Python or PostgreSQL writes it; else the value itself."""
    if not isinstance(value, str) or (written := value.strip())[:1] + written[-1:] not in ("[]", "{}"):
        return value
    with suppress(ValueError, RecursionError):
        return _plain(jsontext.loads(written))
    if len(written) > _LONGEST_LITERAL:
        return value
    if written[0] == "{" and ":" not in written:
        return next(csv.reader([" ".join(written[1:-1].split())]))
    # NumPy prints a list without commas, which Python would read as one joined string.
    literal = written if "', " in written else _STRINGS_APART.sub(lambda gap: f"{gap[0][0]},{gap[0][-1]}", written)
    with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return _plain(json.loads(json.dumps(ast.literal_eval(literal))))
    return value


def entries(value: object, separators: str) -> list[str]:
    """A list's items, or a text's parts at the first of `separators` that it holds."""
    value = unpacked(value)
    if isinstance(value, str):
        separator = next((mark for mark in separators if mark in value), None)
        value = value.split(separator) if separator and not is_blank(value) else [value]
    elif isinstance(value, dict):
        value = [f"{key}: {item}" for key, item in pairs(value, "")]
    return [entry for item in (value if isinstance(value, list) else [value]) if (entry := text(item))]


def pairs(value: object, column: str) -> Iterator[tuple[str, Any]]:
    """A mapping's entries. Text is read as `Key: value` parts, or else as one value named after its column."""
    value = unpacked(value)
    if isinstance(value, dict):
        yield from ((str(key), plain) for key, item in value.items() if (plain := _plain(item)) is not None)
    elif isinstance(value, list) and all(isinstance(item, dict) for item in value):
        for item in value:
            yield text(item.get("name") or item.get("key") or column), text(item.get("values") or item.get("value"))
    else:
        # Google Merchant writes section:name:value, with commas between.
        sectioned = "product" in column.casefold() and isinstance(value, str) and value.count(":") > 1
        for entry in entries(value, "\n|;," if sectioned else "\n|;"):
            *names, item = entry.split(":", 2 if sectioned else 1)
            yield (names[-1].strip() if names else "") or column, item.strip()


def flag(value: object, field: str) -> bool:
    """Whether the cell says that the product is on sale. Raises `Flaw` where it says neither."""
    try:
        return _FLAGS[text(value).casefold().replace(" ", "_")]
    except KeyError:
        remedy = f"Write true or false, or leave the column out with --map {field}=."
        raise Flaw(f"{field} is {shown(value)}, which says neither published nor unpublished", remedy) from None


def _plain(value: object, depth: int = 0) -> object:
    """What JSON can hold: dates, decimals and infinities become text."""
    if depth > limits.MAX_NESTING // 2:
        raise Flaw("a value is nested too deeply", "Flatten or remove it.")
    if isinstance(value, list):
        return [_plain(item, depth + 1) for item in value]
    if isinstance(value, dict):
        return {str(key): _plain(item, depth + 1) for key, item in value.items()}
    if value is None or value != value:
        return None
    exact = isinstance(value, str | int) or (isinstance(value, float) and math.isfinite(value))
    return value if exact else str(value)
