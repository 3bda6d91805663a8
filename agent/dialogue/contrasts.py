"""Words that are understood by contrast: "lighter", "too heavy", and "long" said of a dress."""

from ..lexicon.contrasts import GRADED, LENGTHS, OPPOSITE_QUALITIES, WORN_BY_LENGTH
from ..text import term, terms
from .state import Preference

OPPOSITE = {
    term(word): line.split()[-1] for line in OPPOSITE_QUALITIES.strip().splitlines() for word in line.split()[:-2]
}
"""By a quality's term, the word for its opposite."""

_WORN_BY_LENGTH = frozenset(terms(WORN_BY_LENGTH))


def _roots(word: str) -> tuple[str, ...]:
    return (word[:-1] + "i",) if word.endswith("y") else (word.removesuffix("e"), word + word[-1])


POSITIVE = {root + end: word for word in GRADED.split() for root in _roots(word) for end in ("er", "est")}
""""Heavy" for "heavier". The forms include some that nobody writes."""


def opposed(one: Preference, other: Preference) -> bool:
    """Whether the two are opposite qualities of the same part."""
    if len(one.terms) != 1 or len(other.terms) != 1 or one.part != other.part:
        return False
    first, second = one.terms[0], other.terms[0]
    return any(term(OPPOSITE[a[0]]) in b for a, b in ((first, second), (second, first)) if a[0] in OPPOSITE)


def read_lengths(new: list[Preference], noun: Preference | None) -> None:
    """Turn a bare "long" or "short" into the length that listings of this product state."""
    if noun is None or not noun.terms or _WORN_BY_LENGTH.isdisjoint(noun.terms[-1]):
        return
    for each in new:
        if each.part is None and len(each.terms) == 1 and (length := LENGTHS.get(each.terms[0][0])):
            each.attribute, each.terms = "style", (tuple(terms(length)),)
