"""How an agent's reply is read.

The host loads this file by its path inside the agent's interpreter, so it uses only the standard
library of Python 3.9 and imports nothing else of footfall.
"""

from __future__ import annotations

from collections.abc import Container, Iterable
from typing import Optional

TOP_K = 10
MAX_RECOMMENDATIONS = 100
ATTRIBUTES = ("category", "material", "color", "size", "style", "brand", "budget", "feature", "use_case", "other")

_REQUIRED_KEYS = ("message", "ask_attribute", "recommendations")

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


def contract_breaches(raw: object) -> list[str]:
    """Each way in which a reply leaves the written contract, which is stricter than the reading above."""
    if not isinstance(raw, dict):
        return [f"respond returned {type(raw).__name__}, not a dict"]
    breaches = []
    if not isinstance(raw.get("message"), str):
        breaches.append(f"message is {type(raw.get('message')).__name__}, not a str")
    breaches += [f"the key {key!r} is missing" for key in _REQUIRED_KEYS if key not in raw]
    breaches += [f"the key {key!r} is not allowed" for key in raw if key not in (*_REQUIRED_KEYS, "usage")]
    asked = raw.get("ask_attribute")
    if asked is not None and not (isinstance(asked, str) and asked in ATTRIBUTES):
        breaches.append(f"ask_attribute {asked!r:.60} is not one of the ten attributes")
    items = raw.get("recommendations", [])
    if not isinstance(items, list):
        breaches.append(f"recommendations is {type(items).__name__}, not a list")
    elif len(items) > MAX_RECOMMENDATIONS:
        breaches.append(f"there are more than {MAX_RECOMMENDATIONS} recommendations")
    elif not all(map(_is_recommendation, items)):
        breaches.append('a recommendation is not {"parent_asin": str, "score": optional number}')
    if "usage" in raw and not _is_usage(raw["usage"]):
        breaches.append('usage is not {"prompt_tokens": int, "completion_tokens": int} with counts of 0 or more')
    return breaches


def _is_recommendation(item: object) -> bool:
    if not isinstance(item, dict) or not item.keys() <= {"parent_asin", "score"}:
        return False
    score = item.get("score", 0)
    is_number = isinstance(score, (int, float)) and not isinstance(score, bool) and score - score == 0
    return isinstance(item.get("parent_asin"), str) and is_number


def _is_usage(usage: object) -> bool:
    if not isinstance(usage, dict) or usage.keys() != {"prompt_tokens", "completion_tokens"}:
        return False
    return all(type(count) is int and count >= 0 for count in usage.values())
