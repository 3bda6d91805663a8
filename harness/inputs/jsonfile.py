"""The objects of a JSON Lines file or a JSON array."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from harness.inputs import limits
from harness.inputs.refusal import Flaw, Place, refusal, shown
from harness.inputs.textfile import TextFile
from protocol import jsontext

# An array, an array under one key (as shop APIs answer), or objects that each spread over several lines.
_ARRAY = r'(?:\{\s*"(?:products|items|data|rows|sessions)"\s*:\s*)?\['
_DOCUMENT = re.compile(rf"{_ARRAY}|\{{[ \t]*[\r\n]".encode())
_OPENING = re.compile(rf"\s*{_ARRAY}\s*")
_SPACE = re.compile(r"\s*")
_COMMA = re.compile(r"\s*,\s*")
_CLOSING = re.compile(r"\s*\]\s*(?:\}\s*)?\Z")
_TOO_DEEP = (f"the JSON is nested more than {limits.MAX_NESTING} levels deep", "Flatten or remove that value.")
_MEND = "Correct it, or export the file again."


class Record(NamedTuple):
    """One row of a user's file."""

    place: Place
    row: dict[str, Any]
    line: bytes = b""
    """The row as one line of JSON, where the file is JSON."""


def json_records(file: TextFile) -> Iterator[Record]:
    """Each object in turn. Values keep the form that the standard `json` module gives them."""
    number = 0
    try:
        for number, line in _items(file) if _DOCUMENT.match(file.head()) else file.lines():
            yield Record(number, _object(line), line)
    except Flaw as flaw:
        raise flaw.at(file.path, number) from None


def _object(line: bytes) -> dict[str, Any]:
    try:
        row = jsontext.loads(line)
    except RecursionError:
        raise Flaw(*_TOO_DEEP) from None
    except json.JSONDecodeError as error:
        raise Flaw(_broken(error), f"Each line must hold one whole JSON object. {_MEND}") from None
    except ValueError:
        raise Flaw("a number has thousands of digits", _MEND) from None
    if not isinstance(row, dict):
        raise Flaw(f"{shown(row)} is not a JSON object", "Write each record as {...}.")
    if line.count(b"[") + line.count(b"{") > limits.MAX_NESTING and _too_deep(row):
        raise Flaw(*_TOO_DEEP)
    return row


def _too_deep(row: dict[str, Any]) -> bool:
    level: list[Any] = [row]
    for _ in range(limits.MAX_NESTING):
        level = [
            item
            for value in level
            for item in (value.values() if isinstance(value, dict) else value)
            if isinstance(item, dict | list)
        ]
        if not level:
            return False
    return True


def _items(file: TextFile) -> Iterator[tuple[int, bytes]]:
    """The items of a document as lines of JSON, one at a time, each with the line that it starts on."""
    file.plain = False
    text = file.text(limit=limits.MAX_DOCUMENT, remedy="Write it as JSON Lines, one record a line.").rstrip()
    opening = _OPENING.match(text)
    start = opening.end() if opening else len(text) - len(text.lstrip())
    number = 1 + text.count("\n", 0, start)
    decoder = json.JSONDecoder()
    try:
        while not (_CLOSING.match(text, start) if opening else start == len(text)):
            item, end = decoder.raw_decode(text, start)
            yield number, json.dumps(item).encode()
            gap = (_COMMA if opening else _SPACE).match(text, end)
            if gap is None and not _CLOSING.match(text, end):
                raise json.JSONDecodeError("Expecting ',' or a final ']'", text, end)
            end = gap.end() if gap else end
            number += text.count("\n", start, end)
            start = end
    except RecursionError:
        raise refusal(file.path, number, *_TOO_DEEP) from None
    except json.JSONDecodeError as error:
        raise refusal(file.path, error.lineno, _broken(error), _MEND) from None
    except ValueError:
        raise refusal(file.path, number, "a number has thousands of digits", _MEND) from None


def _broken(error: json.JSONDecodeError) -> str:
    near = error.doc[max(0, error.pos - 20) : error.pos + 20]
    return f"broken JSON at column {error.colno}, near {shown(near)} ({error.msg.removesuffix(' at')})"
