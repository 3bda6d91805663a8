"""Evidence from free wording: how likely is each word, given where the product's listing holds it?"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ..index.index import Index
from ..index.postings import BREVITY, IN_LEAF, IN_PARENT, IN_PATH, IN_TITLE, PLACE_BITS, SLOTS, brevity
from ..lexicon.glosses import GLOSSES
from ..lexicon.relatives import FAMILIES, RELATED
from ..text import rounded_term, terms
from .telling import Due
from .weights import Weights

Floats = NDArray[np.float32]
Effect = tuple[NDArray[np.integer[Any]] | slice, Floats | float]
"""Some rows, none twice, and what to add to their scores."""

Role = Literal["noun", "naming", "opening", "later", "again"]
"""Where a word was said. `again` is its second time in one message, which takes a second wish to explain."""

Relatives = Callable[[str], Sequence[tuple[str, float]]]
"""A term's near synonyms, each with a closeness up to 1."""

EVERY = slice(None)

_PLACES = np.arange(1 << PLACE_BITS)
_IN_SLOT = _PLACES[:, None] >> np.arange(SLOTS) & 1
_BREVITY = sum((_PLACES & level == level).astype(int) for level in BREVITY[1:])
_LEVEL = sum((_PLACES & level == level).astype(int) for level in (IN_PATH, IN_PARENT, IN_LEAF))
_TITLED = _PLACES & IN_TITLE > 0
_ANY_SLOT = (1 << SLOTS) - 1
_NOUN_IN_WISH = 0.02
"""A bullet that mentions shoes hardly makes a product a shoe."""
_DESCRIBING = ("noun", "naming", "opening")
_WIDER = 0.1
_SMALL_CATALOG = 200
"""In a catalog smaller than this, shares overstate how common a word is."""
_TITLE_NAMES = 2.0
"""How much likelier a title's word is in naming the product than in describing it."""


@lru_cache(maxsize=1)
def _related() -> dict[str, list[tuple[str, float]]]:
    related = defaultdict(list)
    for first, *others in map(terms, RELATED.strip().splitlines()):
        for other in others:
            related[first].append((other, 1.0))
            related[other].append((first, 1.0))
    for wide, *narrower in map(terms, FAMILIES.strip().splitlines()):
        for narrow in narrower:
            related[wide].append((narrow, 1.0))
            related[narrow].append((wide, _WIDER))
    return dict(related)


@lru_cache(maxsize=1)
def glossed() -> dict[str, list[str]]:
    """By a describing term, the terms of the kinds that it describes."""
    kinds: dict[str, list[str]] = defaultdict(list)
    for line in GLOSSES.strip().splitlines():
        names, _, gloss = line.partition(":")
        for term in terms(gloss):
            kinds[term] += terms(names)
    return dict(kinds)


def listed_relatives(term: str) -> Sequence[tuple[str, float]]:
    """The lexicon's near synonyms."""
    if rounded := rounded_term(term):
        return [(rounded, 1.0)]
    return _related().get(term, ())


class WordModel:
    """Each effect is the logarithm of a likelihood ratio against a product that lacks the word, and is finite."""

    def __init__(self, index: Index, weights: Weights, relatives: Relatives) -> None:
        self._index = index
        self._weights = weights
        self._relatives = relatives
        lengths = np.arange(256)
        costs = np.minimum(lengths * np.array(weights.unsaid)[brevity(lengths)], weights.unsaid_most)
        self._wish_costs: Floats = costs.astype(np.float32)[index.card_lengths]
        self._category_costs = np.repeat(self._name_costs(), np.diff(index.category_starts))
        self._tables = lru_cache(maxsize=512)(self._make_tables)
        self._glossed = glossed()
        self._described = lru_cache(maxsize=256)(self._find_described)
        self._card_share = lru_cache(maxsize=4096)(self._count_cards)

    def said(self, group: tuple[str, ...], weight: float, role: Role, due: Due, owed: bool, whole: bool) -> Effect:
        """One of these terms was said. `owed` is whether `unsaid` was charged, for a match to pay back.

        Only a term that is the `whole` of a wish can describe a kind: the "long" of "long sleeve" is no tunic's.
        """
        chances, refunds = self._tables(role, due, owed)
        stray = self._weights.stray_noun if role == "noun" else self._stray(group)
        gains = weight * np.log1p(chances / stray) + refunds
        near = [pair for pair in self._relatives(group[0]) if pair[0] not in group and self._index.frequency(pair[0])]
        rows, places = self._index.postings(group[0])
        described = self._described(group[0]) if whole and role in _DESCRIBING else None
        if len(group) == 1 and not near and described is None:
            return rows, gains.take(places)
        best = np.zeros(self._index.size, np.float32)
        best[rows] = gains.take(places)
        for term in group[1:]:
            rows, places = self._index.prominent(term) if group[0].isdigit() else self._index.postings(term)
            np.maximum.at(best, rows, gains.take(places))
        for term, closeness in near:
            rows, places = self._index.prominent(term)
            chance = closeness * self._weights.related / (stray + self._weights.stray_by_card * self._card_share(term))
            np.maximum.at(best, rows, (weight * np.log1p(chances * chance) + closeness / 2 * refunds).take(places))
        if described is not None:
            filed, levels = described
            chances = chances * self._weights.described / max(stray, self._weights.stray_noun)
            best[filed] = np.maximum(best[filed], (weight * np.log1p(chances) + refunds / 2).take(levels))
        return EVERY, best

    def unsaid(self, due: Due) -> Effect:
        """Charge for every term of the wishes that were due. Those that were said get it back."""
        total = np.zeros(self._index.size, np.float32)
        # Not a matrix product: BLAS may round equal rows differently, by their position.
        for chance, costs in zip(due, self._wish_costs, strict=True):
            if chance:
                total -= chance**2 * costs
        return EVERY, total

    def unnamed(self) -> Effect:
        """The same for the terms of each category's name: "a necklace" is not "a pendant necklace"."""
        return EVERY, self._category_costs

    def _find_described(self, term: str) -> tuple[NDArray[np.intp], NDArray[np.uint16]] | None:
        """The products filed under a kind that the term describes, and where in their category's name it is."""
        kinds = [kind for kind in self._glossed.get(term, ()) if self._index.frequency(kind)]
        if not kinds:
            return None
        filed = np.zeros(self._index.size, np.uint16)
        for kind in kinds:
            rows, places = self._index.prominent(kind)
            filed[rows] |= places & np.uint16(IN_LEAF)
        found = np.flatnonzero(filed)
        return found, filed[found]

    def _stray(self, group: tuple[str, ...]) -> float:
        weights = self._weights
        cards = sum(map(self._card_share, group))
        texts = max(map(self._index.frequency, group)) / max(self._index.size, _SMALL_CATALOG)
        return weights.stray + weights.stray_by_card * cards + weights.stray_by_text * texts

    def _count_cards(self, term: str) -> float:
        # A NumPy scalar here would turn the gains into float64, and `ufunc.at` is slow on mixed types.
        cards = int(np.count_nonzero(self._index.prominent(term)[1] & _ANY_SLOT))
        return cards / max(self._index.size, _SMALL_CATALOG)

    def _make_tables(self, role: Role, due: Due, owed: bool) -> tuple[Floats, Floats]:
        """For each place: the chance that a term there is said, and the charge that saying it cancels."""
        weights = self._weights
        naming = role in ("noun", "naming")
        pick = -2 if role == "again" else -1
        slots = np.sort(_IN_SLOT * np.maximum(due, weights.out_of_turn))[:, pick]
        charged = np.sort(_IN_SLOT * np.square(due))[:, pick]
        chances = slots * np.take(weights.in_wish, _BREVITY) * (_NOUN_IN_WISH if role == "noun" else 1)
        refunds = owed * charged * np.take(weights.unsaid, _BREVITY)
        if role != "again":
            reach = 1.0 if naming else weights.beside_name if role == "opening" else weights.after_name
            chances += reach * np.take((0, *weights.in_category), _LEVEL)
            chances += np.where(_TITLED, weights.in_title * (_TITLE_NAMES if naming else 1), 0)
            chances += weights.in_text * (_NOUN_IN_WISH if role == "noun" else 1)
        if role not in ("again", "later"):
            refunds += np.take((0, *weights.unsaid_category), _LEVEL)
        return chances.astype(np.float32), refunds.astype(np.float32)

    def _name_costs(self) -> Floats:
        _, parent, leaf = self._weights.unsaid_category
        names = zip(self._index.categories.phrases, self._index.category_leaves, strict=True)
        costs = [parent * len(set(terms(name))) + (leaf - parent) * len(set(terms(last))) for name, last in names]
        return -np.array(costs, np.float32)
