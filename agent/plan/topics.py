"""Specific questions for a person: which attribute the candidates differ in, and its commonest values."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..dialogue.state import State
from ..index.index import Index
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
_UNSAYABLE = ("imported", "fabric", "sole", "lining", "comfortable", "gift", "strap", "soft", "durable")


class Topic(NamedTuple):
    attribute: str
    value: float
    """The bits that an answer would give, times the chance of one."""
    examples: tuple[str, ...]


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
        asked = [exchange.asked for exchange in state.exchanges if exchange.turn >= state.product_turn]
        settled = {*state.declined, *asked, *(each.attribute for each in active if each.attribute != "feature")}
        rows = rows[:_CANDIDATES]
        if "category" not in settled:
            leaves = (self._index.category_leaves[self._index.category_of(row)].lower() for row in rows.tolist())
            return Topic("category", math.inf, tuple(dict.fromkeys(leaves))[:_EXAMPLES])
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
            return Topic(attribute, _ANSWERABLE[attribute] * spread * 2 * len(prices) / len(rows), ())
        if attribute == "brand":
            stores, counts = np.unique(index.store_of[rows], return_counts=True)
            tally = {index.stores[store]: count for store, count in zip(stores, counts.tolist(), strict=True)}
        else:
            values = self._values[attribute]
            tally = {name: int(index.holds(term, rows).sum()) for name, term in values if term not in said}
        splitting = [name for name in tally if name and 0 < tally[name] < len(rows)]
        examples = sorted(splitting, key=lambda name: abs(tally[name] - len(rows) / 2))[:_EXAMPLES]
        bits = sum(_entropy(tally[name] / len(rows)) for name in examples)
        return Topic(attribute, _ANSWERABLE[attribute] * bits, tuple(examples))


def _entropy(share: float) -> float:
    return -share * math.log2(share) - (1 - share) * math.log2(1 - share)
