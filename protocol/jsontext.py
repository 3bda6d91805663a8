"""JSON as the kit reads it, at msgspec's speed.

The kit uses the standard `json` module, which accepts `NaN` and lone surrogates. msgspec rejects both,
so such a value takes the slow path and keeps its exact form.
"""

import json
from typing import Any, TypeVar

import msgspec

T = TypeVar("T")


def loads(text: bytes | str) -> Any:
    """Parse one JSON value. Raises `ValueError`, or `RecursionError` for absurd nesting."""
    try:
        return msgspec.json.decode(text)
    except (msgspec.DecodeError, UnicodeError):
        return json.loads(text)


def loads_as(text: bytes | str, kind: type[T]) -> T:
    """Parse what `dumps` wrote back into its type."""
    try:
        return msgspec.json.decode(text, type=kind)
    except msgspec.DecodeError:
        return msgspec.convert(json.loads(text), kind)


def dumps(value: object) -> bytes:
    """Compact JSON for plain values and structs. Lone surrogates are escaped; NaN is not kept."""
    try:
        return msgspec.json.encode(value)
    except UnicodeEncodeError:
        return json.dumps(msgspec.to_builtins(value), separators=(",", ":")).encode()
