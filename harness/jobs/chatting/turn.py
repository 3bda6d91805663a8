"""One exchange of a chat, and how its message and explanation are read for showing."""

import json
import re
from collections.abc import Iterator
from typing import Any

import msgspec

from generators.listing import Listing

MAX_DEPTH = 32
"""Levels kept of an explanation."""

_NUMBERED = re.compile(r"\s*(\d{1,2})[.)]\s+(.*)")
_TITLE_END = re.compile(r"(?:…|\.\.\.)?(?::\s|\s[-–—]\s|$)")
_LONGEST_LINE = 1000
_MAX_TITLE = 500
_MAX_FEATURE = 200


class Offer(msgspec.Struct, frozen=True):
    """A recommended product, as the catalog describes it."""

    id: str
    title: str
    category: str
    store: str
    price: float | None
    ratings: int
    features: list[str]


class Turn(msgspec.Struct, kw_only=True):
    """What the person said and what came of it. Credentials are already hidden."""

    conversation: int
    """From 1. It rises with each new conversation."""
    turn: int
    """The number that the agent was given, or 0 if its `reset` failed."""
    user_message: str
    message: str
    ask_attribute: str | None
    recommendations: list[str]
    products: list[Offer]
    unknown_ids: list[str] | None
    latency_ms: float
    prompt_tokens: int
    completion_tokens: int
    fault: str | None
    fault_cause: str | None
    traceback: str | None
    printed: str | None
    explain: Any = None
    forgotten: bool = False
    """The agent lost its session in this turn, and will hear the next message as the first of a new one."""


class Layout(msgspec.Struct, frozen=True):
    """A message parted round its products, with what it says of each."""

    before: str
    reasons: list[str]
    after: str = ""


def offer_of(listing: Listing) -> Offer:
    """Each text on one line, and short enough to show."""
    features = [_one_line(wish, _MAX_FEATURE) for wish in dict.fromkeys(listing.card.wishes)]
    title, category, store = (_one_line(text, _MAX_TITLE) for text in (listing.title, listing.category, listing.store))
    return Offer(listing.id, title, category, store, listing.price, listing.popularity, features)


def layout_of(turn: Turn) -> Layout:
    """Where the message lists the products as `1. Title: reason`, the list gives way to the products themselves."""
    lines, count = turn.message.split("\n"), len(turn.products)
    for start in range(len(lines) - count + 1 if count else 0):
        reasons = []
        for rank, product in enumerate(turn.products, 1):
            if (reason := _reason(lines[start + rank - 1], rank, product.title or product.id)) is None:
                break
            reasons.append(_without_price(reason, product.price))
        else:
            return Layout("\n".join(lines[:start]).strip(), reasons, "\n".join(lines[start + count :]).strip())
    return Layout(turn.message.strip(), [""] * count)


def read_explanation(text: str) -> Any:
    """Values that any JSON reader takes: `NaN` becomes text, and so does what is no longer JSON once redacted."""
    try:
        return _pruned(json.loads(text, parse_constant=str), MAX_DEPTH)
    except (ValueError, RecursionError):
        return text


def texts_in(value: Any) -> Iterator[str]:
    """Every key and string of an explanation."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from texts_in(item)


def _reason(line: str, rank: int, title: str) -> str | None:
    """What the line adds to the title, which it may have shortened. None if it is not this product's line."""
    numbered = _NUMBERED.fullmatch(line) if len(line) <= _LONGEST_LINE else None
    if numbered is None or int(numbered[1]) != rank:
        return None
    text = numbered[2].rstrip()
    ends = [end for end in _TITLE_END.finditer(text) if end.start() and title.startswith(text[: end.start()])]
    return text[ends[-1].end() :] if ends else None


def _without_price(reason: str, price: float | None) -> str:
    """The price is shown beside the reason, so a clause need not begin with it."""
    if price is None:
        return reason
    return re.sub(rf"(^|(?<=; )){re.escape(f'${price:.2f}')}([,;] |$)", "", reason).removesuffix("; ")


def _pruned(value: Any, depth: int) -> Any:
    if not isinstance(value, dict | list):
        return value
    if depth == 0:
        return "[cut]"
    if isinstance(value, list):
        return [_pruned(item, depth - 1) for item in value]
    return {key: _pruned(item, depth - 1) for key, item in value.items()}


def _one_line(text: str, limit: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= limit else f"{text[:limit]}…"
