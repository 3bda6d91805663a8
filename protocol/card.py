"""The intent card: what the customer knows about the target."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain

import msgspec

from protocol.product import Product

MATERIALS = ("cotton", "polyester", "nylon", "leather", "wool", "spandex", "silk", "rayon", "fabric")
COLORS = ("black", "white", "blue", "red", "pink", "green", "brown", "gray", "grey", "purple", "yellow", "orange")
MAX_WISH_LENGTH = 180
NO_CATEGORY = "clothing item"

_CARD_SIZE = 4
_ROOT_CATEGORIES = ("clothing", "clothing shoes & jewelry")
# The word comes first so that the search can skip ahead to it; the look-behind then checks its left edge.
_WHOLE_WORD = {word: re.compile(rf"{word}\b(?<!\w{word})") for word in MATERIALS + COLORS}


class Card(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """The hard constraints and soft preferences of one session."""

    hard: tuple[str, ...]
    soft: tuple[str, ...]

    @property
    def wishes(self) -> tuple[str, ...]:
        """The hard list, then the soft list, repeats included."""
        return self.hard + self.soft


def intent_card(product: Product, mentions: Sequence[str] | None = None) -> Card:
    """The card that the kit derives. Pass `mentioned(product.text())` if you have it already."""
    if mentions is None:
        mentions = mentioned(product.text())
    entries = list(chain(_entries(product.features), _entries(product.details)))
    if material := next((word for word in mentions if word in MATERIALS), None):
        entries.insert(0, material)
    if color := next((word for word in mentions if word in COLORS), None):
        entries.insert(1, f"color: {color}")
    if product.price not in (None, ""):
        entries.append(f"budget around ${product.price}")
    wishes: list[str] = []
    for entry in entries:
        if (wish := clean(entry)) and wish not in wishes:
            wishes.append(wish)
            if len(wishes) == _CARD_SIZE:
                break
    wishes = wishes or [clean(str(product.title or "product"))]
    return Card(tuple(wishes[:2]), tuple(wishes[2:] or wishes[:1]))


def mentioned(text: str) -> tuple[str, ...]:
    """The kit's material and color words that stand whole in `text`, in order of first appearance."""
    lowered = text.lower()
    found = [
        (match.start(), word)
        for word, pattern in _WHOLE_WORD.items()
        if word in lowered and (match := pattern.search(lowered))
    ]
    return tuple([word for _, word in sorted(found)])


def clean(entry: str) -> str:
    """An entry as the customer says it."""
    return " ".join(entry.split()).strip(" -;,.")[:MAX_WISH_LENGTH].rstrip()


def category_name(product: Product) -> str:
    """The category as the customer names it."""
    return _category_name(tuple(map(str, product.categories or ())))


@lru_cache(maxsize=8192)
def _category_name(path: tuple[str, ...]) -> str:
    parts = [part.strip() for entry in path for part in entry.split(",")]
    kept = [part for part in parts if part and part.lower() not in _ROOT_CATEGORIES]
    return " ".join(kept[-2:]) or NO_CATEGORY


def _entries(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        yield from (f"{key}: {item}" for key, item in value.items() if item not in (None, "", []))
    elif isinstance(value, list):
        yield from (str(item) for item in value if item not in (None, ""))
    elif value not in (None, ""):
        yield str(value)
