"""Evidence that is more than a word: exact phrases, exclusions, contradictions and prices."""

from functools import cached_property, lru_cache, partial, reduce

import numpy as np

from ..dialogue.state import Budget
from ..index.index import Index
from ..text import denied_term
from .limits import FIRM, contradicted, excluded_rows, outside_budget
from .telling import Due
from .weights import Weights
from .words import EVERY, Effect, Floats

_MISQUOTED = 0.03
"""The chance that a wish in a listing's exact words is not the target's."""
_RAREST = 0.001
_SAME_CATEGORY = 5.0
_DENIAL = 2.0
_THRIFT = 2.0
_EXACT_PRICE = 4.0


class FactModel:
    """Each method gives the effect of one kind of clue."""

    def __init__(self, index: Index, weights: Weights) -> None:
        self._index = index
        self._weights = weights
        self._contradictions = lru_cache(maxsize=32)(partial(contradicted, index))

    def category(self, category: int) -> Effect:
        """The category was named in the catalog's own words."""
        return self._index.category_rows(category), self._weights.exact_category

    def quoted(self, wish: int, weight: float, due: Due) -> Effect:
        """A wish was said in a listing's exact words."""
        slots, rows = np.divmod(np.flatnonzero(self._index.cards == wish), self._index.size)
        rows, firsts = np.unique(rows, return_index=True)
        chances = np.maximum(due, self._weights.out_of_turn).astype(np.float32)[slots[firsts]]
        return rows, weight * np.log1p(chances / (_MISQUOTED * (len(rows) / self._index.size + _RAREST)))

    def likeness(self, row: int) -> Effect:
        """The shopper wants one like this."""
        return self._index.category_rows(self._index.category_of(row)), _SAME_CATEGORY

    def contradicted(self, attribute: str, wanted: tuple[str, ...], weight: float) -> Effect:
        """A product that states another value falls behind one that states none."""
        penalty = self._weights.other_audience if attribute == "audience" else self._weights.contradiction
        return EVERY, self._contradictions(attribute, wanted) * np.float32(-penalty * weight**2)

    def excluded(self, needs: tuple[tuple[str, ...], ...], attribute: str, weight: float) -> Effect:
        """The shopper does not want this."""
        return excluded_rows(self._index, needs, attribute), -self._weights.excluded if weight >= FIRM else -weight

    def denied(self, rejected: tuple[str, ...]) -> Effect:
        """The listing makes a point of lacking what the shopper does not want: "no sleeves", "sleeveless"."""
        denials = [denial for term in rejected for denial in (denied_term(term), f"{term}less", f"{term}eless")]
        return reduce(np.union1d, [self._index.postings(denial)[0] for denial in denials]), _DENIAL

    def thrift(self) -> Effect:
        """The shopper wants a low price and names none. An unknown price counts as a middling one."""
        return EVERY, self._cheapness

    @cached_property
    def _cheapness(self) -> Floats:
        logs = np.log1p(np.maximum(self._index.prices, 0))
        known = logs[np.isfinite(logs)]
        below = np.nan_to_num((np.median(known) if len(known) else 0) - logs)
        gains: Floats = (_THRIFT * np.clip(below, -2, 2)).astype(np.float32)
        return gains

    def budget(self, budget: Budget) -> Effect:
        """A price within the budget beats an unknown one, which beats one outside."""
        prices, weights = self._index.prices, self._weights
        gains = np.where(np.isnan(prices), 0, weights.within_budget).astype(np.float32)
        gains[outside_budget(prices, budget)] = -weights.over_budget
        if budget.near:
            gains[np.abs(prices - budget.near) <= max(1, 0.03 * budget.near)] += _EXACT_PRICE
        return EVERY, gains
