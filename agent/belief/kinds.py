"""Whether a product is of the kind named. Dress socks are no dress, and a laptop bag is no laptop."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ..index.index import Index
from ..index.postings import IN_LEAF, IN_PATH, IN_TITLE, PLACE_BITS
from ..lexicon.kinds import ACCESSORIES, KINDS, MISLEADING
from ..lexicon.relatives import FAMILIES
from ..text import terms, words
from .words import EVERY, Effect, glossed

OTHER, TITLED, FILED, LEAF = range(4)
"""The noun is nowhere; in the title only; somewhere in the category's path; the category itself."""

_GAINS = np.array([0, 0.45, 0.7, 1], np.float32)
_QUALIFIED = 0.4
_PLACES = np.arange(1 << PLACE_BITS)
_LEVEL_OF_PLACE = np.select(
    [_PLACES & IN_LEAF == IN_LEAF, _PLACES & IN_PATH > 0, _PLACES & IN_TITLE > 0], [LEAF, FILED, TITLED]
).astype(np.uint8)
_NOUNS = frozenset(terms(f"{KINDS} {ACCESSORIES}"))
_NARROWER = {wide: frozenset(narrower) for wide, *narrower in map(terms, FAMILIES.strip().splitlines())}
_MISLEADING = {tuple(terms(name)) for name in MISLEADING.split(",")}
_BREAK = re.compile(r"[&,/|(]| - |\b(?:and|for|with)\b", re.IGNORECASE)


class Kinds:
    """`levels(noun)` gives each product's level for any one of the noun's terms."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._corrections: dict[str, list[tuple[int, int]]] = {}
        for category, (name, leaf) in enumerate(zip(index.categories.phrases, index.category_leaves, strict=True)):
            for term, level in _corrections(name.removesuffix(leaf), leaf):
                self._corrections.setdefault(term, []).append((category, level))
        self.levels = lru_cache(maxsize=64)(self._levels)

    def effect(self, noun: tuple[str, ...], qualifiers: tuple[str, ...], strength: float) -> Effect:
        """Products of the kind come first, by up to `strength`; more if filed as "dress" or "men's" shirts."""
        levels = self.levels(noun)
        gains = (strength * _GAINS).take(levels)
        for term in qualifiers:
            rows = self._filed(term, levels)
            if not len(rows):
                # A row listed twice still gains once.
                rows = np.concatenate([rows, *(self._filed(kind, levels) for kind in glossed().get(term, ()))])
            gains[rows] += strength * _QUALIFIED
        return EVERY, gains

    def _filed(self, term: str, levels: NDArray[np.uint8]) -> NDArray[np.int32]:
        """The products of the kind whose category has the term too."""
        rows, places = self._index.prominent(term)
        rows = rows[places & IN_PATH > 0]
        return rows[levels[rows] >= FILED]

    def fits(self, noun: tuple[str, ...], row: int) -> bool:
        """Whether one product is of the kind, reading its title if its category does not say."""
        level = self.levels(noun)[row]
        return bool(level > TITLED or (level and _titled_as(self._index.title(row), noun)))

    def _levels(self, noun: tuple[str, ...]) -> NDArray[np.uint8]:
        levels = np.maximum.reduce([self._placed(term) for term in noun])
        for narrow in (term for wide in noun for term in _NARROWER.get(wide, ())):
            levels[(self._placed(narrow) >= FILED) & (levels < FILED)] = FILED
        if levels.max() < FILED:
            # No category has the noun: cardigans are the sweaters so titled, and other sweaters are the next best.
            wider = [self._placed(wide) >= FILED for wide, narrower in _NARROWER.items() if narrower & set(noun)]
            if wider and (family := np.logical_or.reduce(wider)).any():
                levels = (levels + 1) * family
        found: NDArray[np.uint8] = levels
        return found

    def _placed(self, term: str) -> NDArray[np.uint8]:
        rows, places = self._index.prominent(term)
        levels = np.zeros(self._index.size, np.uint8)
        levels[rows] = _LEVEL_OF_PLACE.take(places)
        for category, level in self._corrections.get(term, ()):
            levels[self._index.category_rows(category)] = level
        return levels


def _corrections(parent: str, leaf: str) -> Iterator[tuple[str, int]]:
    """Where a term's place in a category's name misleads: "Dress Socks" are not dresses, and "Dresses Casual" are."""
    above, own = _heads(parent), _heads(leaf)
    yield from ((term, OTHER) for term in terms(f"{parent} {leaf}") if term not in above + own)
    yield from ((term, LEAF) for term in above if any(_narrows(narrow, term) for narrow in own))
    if _NOUNS.isdisjoint(own):
        # Under "Shoes & Jewelry", a leaf such as "Men" leaves open which of the two a product is.
        yield from ((term, LEAF if len(_NOUNS.intersection(above)) <= 1 else TITLED) for term in above)
    yield from ((last, FILED) for first, last in pairwise(terms(f"{parent} {leaf}")) if (first, last) in _MISLEADING)


@lru_cache(maxsize=4096)
def _heads(name: str) -> list[str]:
    """The nouns that a category's name ends its phrases with. In "Shoe & Boot Trees" that is only the trees."""
    phrases = [found for phrase in _BREAK.split(name) if (found := words(phrase))]
    heads = []
    for phrase in phrases:
        if phrase is phrases[-1] or len(phrase) > 1 or len(phrases[-1]) == 1 or phrase[0].endswith("s"):
            found = terms(" ".join(phrase))
            heads += [term for term, after in pairwise([*found, ""]) if not after or _narrows(term, after)]
    return heads


def _titled_as(title: str, noun: tuple[str, ...]) -> bool:
    """Whether the title has the noun other than to qualify another."""
    pairs = (pair for phrase in _BREAK.split(title) for pair in pairwise([*terms(phrase), ""]))
    return any(term in noun and (after not in _NOUNS or _narrows(term, after)) for term, after in pairs)


def _narrows(term: str, after: str) -> bool:
    """A tank top is a tank."""
    return term in _NARROWER.get(after, ())
