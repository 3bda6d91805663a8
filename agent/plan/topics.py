"""Specific questions for a person: which attribute the candidates differ in, and its commonest values."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from protocol.card import NO_CATEGORY

from ..dialogue.state import State
from ..index.index import Index, among
from ..lexicon.facets import FACETS
from ..text import terms

_ANSWERABLE = {
    "color": 0.9,
    "material": 0.8,
    "use_case": 0.7,
    "style": 0.7,
    "budget": 0.7,
    "feature": 0.6,
    "brand": 0.3,
}
"""How likely a person is to have an answer."""
_VALUES_WEIGHED = 16
_CANDIDATES = 40
_EXAMPLES = 3
_TRIES = 2
_NOTABLE = 0.1
_MIXED = 0.2
_UNSAYABLE = ("imported", "fabric", "sole", "lining", "comfortable", "gift", "strap", "soft", "durable")


class Topic(NamedTuple):
    attribute: str
    value: float
    """The bits that an answer would give, times the chance of one."""
    examples: tuple[str, ...] = ()
    wording: str = ""


class Topics:
    """Knows each attribute's commonest values in one catalog."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._values: dict[str, list[tuple[str, str]]] = {}
        for attribute in _ANSWERABLE.keys() & FACETS.keys():
            names = [name.strip() for name in FACETS[attribute].replace("\n", ",").split(",")]
            single = [(name, found[0]) for name in names if len(found := terms(name)) == 1 and name not in _UNSAYABLE]
            self._values[attribute] = sorted(single, key=lambda pair: -index.frequency(pair[1]))[:_VALUES_WEIGHED]

    def best(self, state: State, rows: NDArray[np.intp]) -> Topic | None:
        """The most useful attribute that the shopper has not settled, declined or been asked about, if any."""
        active = state.having("active")
        asked = state.asked(since=state.product_turn)
        settled = {*state.declined, *asked, *(each.attribute for each in active if each.attribute != "feature")}
        rows = rows[:_CANDIDATES]
        if state.noun() is None and "category" not in state.declined and asked.count("category") < _TRIES:
            leaves = (self._index.category_leaves[self._index.category_of(row)].lower() for row in rows.tolist())
            distinct = {tuple(terms(leaf)): leaf for leaf in leaves if leaf != NO_CATEGORY}
            return Topic("category", math.inf, tuple(distinct.values())[:_EXAMPLES])
        if not settled & {"audience", "style"} and all(self._share(who, rows) > _MIXED for who in ("women", "men")):
            return Topic("style", math.inf, wording="Is it for a woman, a man or a child?")
        if state.budget:
            settled.add("budget")
        said = {term for each in state.preferences for group in each.terms for term in group}
        topics = [self._topic(attribute, rows, said) for attribute in _ANSWERABLE if attribute not in settled]
        return max((topic for topic in topics if topic.value > 0), key=lambda topic: topic.value, default=None)

    def _topic(self, attribute: str, rows: NDArray[np.intp], said: set[str]) -> Topic:
        index = self._index
        if attribute == "budget":
            prices = np.sort(index.prices[rows][~np.isnan(index.prices[rows])])
            spread = len(prices) > 1 and prices[-1] > 1.5 * prices[0]
            return Topic(attribute, _ANSWERABLE[attribute] * spread * 2 * len(prices) / len(rows))
        if attribute == "brand":
            stores, counts = np.unique(index.store_of[rows], return_counts=True)
            shares = {
                index.stores[store]: count / len(rows) for store, count in zip(stores, counts.tolist(), strict=True)
            }
        else:
            values = self._values[attribute]
            shares = {name: self._share(term, rows) for name, term in values if term not in said}
        splitting = [name for name in shares if name and _NOTABLE <= shares[name] < 1]
        examples = sorted(splitting, key=lambda name: abs(shares[name] - 0.5))[:_EXAMPLES]
        return Topic(
            attribute, _ANSWERABLE[attribute] * sum(_entropy(shares[name]) for name in examples), tuple(examples)
        )

    def _share(self, term: str, rows: NDArray[np.intp]) -> float:
        """Of the products that have the term in their title, category or card, and not just in passing."""
        return np.count_nonzero(among(rows, self._index.prominent(term)[0])) / len(rows)


def _entropy(share: float) -> float:
    return -share * math.log2(share) - (1 - share) * math.log2(1 - share)
