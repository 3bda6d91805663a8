"""What an agent may ask about, and which wishes answer it."""

import re
from collections.abc import Container, Iterable
from functools import lru_cache

from protocol.card import MATERIALS
from protocol.reply import ATTRIBUTES as ATTRIBUTES

WISHES_PER_ANSWER = 2

_KINDS = (
    ("budget", re.compile(r"budget|(?:\$|<=|under)\s*\d")),
    ("material", re.compile("|".join(MATERIALS))),
    ("color", re.compile("color|black|white|blue|red|pink|green")),
    ("size", re.compile("size|sizing|width|wide|narrow")),
    ("style", re.compile("department|style|fit|sleeve|neck")),
    ("use_case", re.compile("hiking|running|gym|winter|outdoor|work")),
)


@lru_cache(maxsize=16384)
def wish_kind(wish: str) -> str:
    """The attribute that draws this wish out. The match is by substring, so "Inspired" is a color."""
    lowered = wish.lower()
    return next((kind for kind, pattern in _KINDS if pattern.search(lowered)), "feature")


def known_attribute(asked: str) -> str:
    """An unknown attribute, such as `COLOR`, is read as `other`."""
    return asked if asked in ATTRIBUTES else "other"


def answer_to(attribute: str, wishes: Iterable[str], told: Container[object]) -> list[str]:
    """The wishes that the customer reveals when asked about a known attribute."""
    untold = [wish for wish in wishes if wish not in told and (attribute == "other" or wish_kind(wish) == attribute)]
    return untold[:WISHES_PER_ANSWER]
