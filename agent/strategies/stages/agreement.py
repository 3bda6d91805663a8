"""How listings bear on preferences: they meet them, contradict them, or do not say."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ...belief.limits import contradicted, needs_of, outside_budget
from ...dialogue.state import Preference, State
from ...index.index import Index
from ...lexicon.spellings import PART_QUALITIES
from ...text import part_term, terms
from .candidates import Values
from .wishes import strength

_EXCLUSIVE = ("material", "color", "audience")
_QUALITIES = terms(PART_QUALITIES)


class Agreement:
    """Each method gives one value for each of `rows`."""

    def __init__(self, index: Index) -> None:
        self._index = index

    def shares(self, preferences: Sequence[Preference], rows: NDArray[np.intp]) -> Values:
        """For each preference, then each product, the share of the preference's terms that the listing holds."""
        shares = np.zeros((len(preferences), len(rows)))
        for share, each in zip(shares, preferences, strict=True):
            for group in (groups := needs_of(each)):
                share += self._any(group, rows)
            share /= max(len(groups), 1)
        return shares

    def contradictions(self, preferences: Sequence[Preference], rows: NDArray[np.intp]) -> Values:
        """How many wanted values a listing lacks while it states another. Silence is no contradiction."""
        count = np.zeros(len(rows))
        for each in preferences:
            if each.status != "active" or each.attribute not in _EXCLUSIVE or len(each.terms) != 1:
                continue
            if each.part:
                stated = self._any([part_term(quality, each.part) for quality in _QUALITIES], rows)
                count += stated & ~self._any(needs_of(each)[0], rows)
            else:
                count += contradicted(self._index, each.attribute, each.terms[0])[rows]
        return count

    def affordable(self, state: State, rows: NDArray[np.intp]) -> Values:
        """1 for a price known to be within the budget, -1 for one outside it, 0 with no price or no budget."""
        if state.budget is None:
            return np.zeros(len(rows))
        prices = self._index.prices[rows]
        return np.where(outside_budget(prices, state.budget), -1.0, ~np.isnan(prices))

    def popularity(self, rows: NDArray[np.intp]) -> Values:
        """The logarithm of the number of ratings, smoothed."""
        return np.log1p(self._index.popularity[rows].astype(np.float64) / 10)

    def _any(self, group: Sequence[str], rows: NDArray[np.intp]) -> NDArray[np.bool_]:
        held = np.zeros(len(rows), np.bool_)
        for term in group:
            held |= self._index.holds(term, rows)
        return held


def weighted(preferences: Sequence[Preference], values: Values) -> Values:
    """The sum over preferences of a value for each product, by their strength."""
    total: Values = np.array([strength(each) for each in preferences]) @ values
    return total
