"""Which products may be retrieved at all, and the category tier of each."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from protocol.card import NO_CATEGORY

from ...belief.limits import FIRM, excluded_rows, needs_of, outside_budget
from ...dialogue.state import State
from ...index.index import Index
from ...index.postings import IN_PATH, IN_TITLE
from .wishes import product_words

Mask = NDArray[np.bool_]

MISMATCH, UNKNOWN, TITLED, FILED, NAMED = range(5)
"""Another kind of product; no category; the noun is in the title; it is in the category's path; that very category."""


def holding(index: Index, groups: Iterable[Sequence[str]], place: int = 0) -> Mask:
    """The products with one term of every group: anywhere, or in a place of `index.postings`."""
    every = np.ones(index.size, np.bool_)
    for group in groups:
        one = np.zeros(index.size, np.bool_)
        for term in group:
            rows, places = index.postings(term)
            one[rows[places & place > 0] if place else rows] = True
        every &= one
    return every


def category_tiers(index: Index, state: State) -> NDArray[np.int8]:
    """Where no product answers to the shopper's noun, nothing is known to be a mismatch."""
    tiers = np.full(index.size, MISMATCH, np.int8)
    for tier, place in ((TITLED, IN_TITLE), (FILED, IN_PATH)):
        for noun in product_words(state):
            tiers[holding(index, noun.terms, place)] = tier
    if state.category is not None:
        tiers[index.category_rows(state.category)] = NAMED
    if not tiers.any():
        tiers[:] = UNKNOWN
    elif (unfiled := index.categories.find(NO_CATEGORY)) is not None:
        run = index.category_rows(unfiled)
        tiers[run] = np.maximum(tiers[run], UNKNOWN)
    return tiers


def allowed(index: Index, state: State, within: Mask | None = None) -> Mask:
    """The products that break no exclusion or budget and were not turned down by name; all of them, if none is left."""
    scope = np.ones(index.size, np.bool_) if within is None else within
    kept = scope.copy()
    for each in state.having("rejected"):
        if each.weight >= FIRM:
            kept[excluded_rows(index, needs_of(each), each.attribute)] = False
    if state.budget:
        kept &= ~outside_budget(index.prices, state.budget)
    kept[list(state.disliked)] = False
    return kept if kept.any() else scope
