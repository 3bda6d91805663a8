"""The ways to retrieve candidates. Each gives the best rows within a scope."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...belief.limits import needs_of
from ...dialogue.state import Preference
from ...index.postings import offsets
from ...shop import Shop
from ...text import terms
from .bm25 import Bm25, Floats
from .scope import Mask, holding
from .wishes import strength

DEPTH = 100

_TIE_BREAK = 1e-7


class Route(NamedTuple):
    """Best first."""

    rows: NDArray[np.intp]
    scores: NDArray[np.float64]


class Routes:
    """Of two products that a route scores alike, the more popular comes first."""

    def __init__(self, shop: Shop) -> None:
        self._index = index = shop.index
        self.bm25 = Bm25(shop)
        self._ties = np.empty(index.size)
        self._ties[np.argsort(-index.popularity, kind="stable")] = np.linspace(_TIE_BREAK, 0, index.size)
        slots = index.cards.ravel()
        self._card_rows = np.argsort(slots)[np.count_nonzero(slots < 0) :] % index.size
        self._card_starts = offsets(np.bincount(slots[slots >= 0], minlength=len(index.wishes)))
        self._phrase_rows = lru_cache(maxsize=256)(self.bm25.phrase)

    def best(self, scores: NDArray[Any], scope: Mask, depth: int = DEPTH) -> Route:
        """The route of any scores over the catalog. A product must score above 0."""
        rows = np.flatnonzero(scope & (scores > 0))
        keys = scores[rows] + self._ties[rows]
        kept = np.argpartition(-keys, depth)[:depth] if len(rows) > depth else np.arange(len(rows))
        rows = rows[kept[np.argsort(-keys[kept], kind="stable")]]
        return Route(rows, scores[rows].astype(np.float64))

    def keyword(self, query: Mapping[str, float], scope: Mask, depth: int = DEPTH) -> Route:
        """BM25 over products with any of the terms."""
        return self.best(self.bm25.scores(query), scope, depth)

    def popular(self, scope: Mask) -> Route:
        """The most rated products, for when nothing else finds any."""
        return self.best(scope, scope)

    def meeting(self, preferences: Iterable[Preference]) -> Mask:
        """The products that hold every term of every preference."""
        return holding(self._index, {group for each in preferences for group in needs_of(each)})

    def phrases(self, preferences: Iterable[Preference]) -> Floats:
        """For each product, how many of the preferences of two terms or more it holds word for word."""
        counts = np.zeros(self._index.size, np.float32)
        for each in preferences:
            if len(phrase := _phrase(each)) > 1:
                counts[self._phrase_rows(phrase)] += strength(each)
        return counts

    def exact(self, preferences: Sequence[Preference]) -> Floats:
        """For each product, how many of the preferences are entries of its card, to the letter."""
        counts = np.zeros(self._index.size, np.float32)
        for each in preferences:
            if (wish := self._index.wishes.find(each.text) if each.wish is None else each.wish) is not None:
                counts[self._card_rows[self._card_starts[wish] : self._card_starts[wish + 1]]] += strength(each)
        return counts


def _phrase(preference: Preference) -> tuple[str, ...]:
    if preference.wish is not None:
        return tuple(terms(preference.text))
    return (*(group[0] for group in preference.terms), *filter(None, [preference.part]))
