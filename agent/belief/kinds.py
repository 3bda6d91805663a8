"""Whether a product is of the kind named. Dress socks are no dress, and a laptop bag is no laptop."""

import re
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ..index.index import Index
from ..index.postings import IN_LEAF, IN_PATH, IN_TITLE
from ..lexicon.kinds import ACCESSORIES, KINDS
from ..lexicon.relatives import FAMILIES
from ..text import terms
from .words import EVERY, Effect

OTHER, TITLED, FILED, LEAF = range(4)
"""The noun is nowhere; in the title only; somewhere in the category's path; the category itself."""

_GAINS = np.array([0, 0.55, 0.85, 1], np.float32)
_NOUNS = frozenset(terms(f"{KINDS} {ACCESSORIES}"))
_NARROWER = {wide: narrower for wide, *narrower in map(terms, FAMILIES.strip().splitlines())}
_BREAK = re.compile(r"[&,/|(]| - |\b(?:and|for|with)\b", re.IGNORECASE)


class Kinds:
    """`levels(noun)` gives each product's level for any one of the noun's terms."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._modified: dict[str, list[int]] = {}
        for category, (name, leaf) in enumerate(zip(index.categories.phrases, index.category_leaves, strict=True)):
            uses = [*_uses(name.removesuffix(leaf)), *_uses(leaf)]
            for term in {term for term, heads in uses if not heads} - {term for term, heads in uses if heads}:
                self._modified.setdefault(term, []).append(category)
        self.levels = lru_cache(maxsize=64)(self._levels)

    def effect(self, noun: tuple[str, ...], strength: float) -> Effect:
        """Products of the kind come first, by up to `strength`."""
        return EVERY, (strength * _GAINS).take(self.levels(noun))

    def fits(self, noun: tuple[str, ...], row: int) -> bool:
        """Whether one product is of the kind, reading its title if its category does not say."""
        level = self.levels(noun)[row]
        return bool(
            level > TITLED or (level and any(term in noun and heads for term, heads in _uses(self._index.title(row))))
        )

    def _levels(self, noun: tuple[str, ...]) -> NDArray[np.uint8]:
        levels = np.zeros(self._index.size, np.uint8)
        narrower = [(term, FILED) for wide in noun for term in _NARROWER.get(wide, ())]
        for term, most in [*narrower, *((term, LEAF) for term in noun)]:
            rows, places = self._index.postings(term)
            found = np.zeros(self._index.size, np.uint8)
            found[rows[places & IN_TITLE > 0]] = TITLED if most == LEAF else OTHER
            found[rows[places & IN_PATH > 0]] = FILED
            found[rows[places & IN_LEAF == IN_LEAF]] = most
            for category in self._modified.get(term, ()):
                found[self._index.category_rows(category)] = OTHER
            np.maximum(levels, found, out=levels)
        return levels


@lru_cache(maxsize=4096)
def _uses(name: str) -> list[tuple[str, bool]]:
    """Each term of a name, and whether it heads its phrase rather than qualifies another noun."""
    return [use for phrase in _BREAK.split(name) for use in _phrase_uses(terms(phrase))]


def _phrase_uses(found: list[str]) -> Iterator[tuple[str, bool]]:
    for term, after in zip(found, [*found[1:], ""], strict=False):
        yield term, after not in _NOUNS or term in _NARROWER.get(after, ()) or term not in _NOUNS
