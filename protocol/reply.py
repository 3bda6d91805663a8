"""How an agent's reply is read.

The host loads this file by its path inside the agent's interpreter, so it uses only the standard
library of Python 3.9 and imports nothing else of footfall.
"""

from __future__ import annotations

from collections.abc import Container, Iterable
from typing import Optional

TOP_K = 10

Reply = tuple[str, Optional[str], list[str], int, int]
"""The message, the question, the recommended ids, and the prompt and completion tokens."""

EMPTY: Reply = ("", None, [], 0, 0)


def read_reply(raw: object) -> Reply | None:
    """Reduce what `respond` returned to plain values, or None where the kit counts an empty turn."""
    if not isinstance(raw, dict):
        return None
    message = raw.get("message")
    if not isinstance(message, str):
        return None
    asked = raw.get("ask_attribute")
    items = raw.get("recommendations")
    usage = raw.get("usage")
    # `str.__str__` turns a subclass, such as NumPy's string or an enum member, into the plain text that it holds.
    return (
        str.__str__(message),
        str.__str__(asked) if isinstance(asked, str) and asked else None,
        [str(item.get("parent_asin", "") if isinstance(item, dict) else item).strip() for item in items]
        if isinstance(items, list)
        else [],
        _count(usage.get("prompt_tokens")) if isinstance(usage, dict) else 0,
        _count(usage.get("completion_tokens")) if isinstance(usage, dict) else 0,
    )


def slate_of(ids: Iterable[str], catalog: Container[str]) -> tuple[list[str], list[str]]:
    """The products that the customer sees, and the ids passed over on the way because the catalog lacks them."""
    slate: list[str] = []
    unknown: list[str] = []
    for product in ids:
        if product not in catalog:
            unknown.append(product)
        elif product not in slate:
            slate.append(product)
            if len(slate) == TOP_K:
                break
    return slate, unknown


def _count(value: object) -> int:
    return int(value) if isinstance(value, int) and value >= 0 else 0
