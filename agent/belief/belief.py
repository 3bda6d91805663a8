"""Scores over the whole catalog: the prior, plus the effect of every clue."""

from collections.abc import Sequence
from functools import lru_cache, reduce

import numpy as np
from numpy.typing import NDArray

from ..dialogue.state import Budget, State
from ..index.index import Index
from ..text import terms
from .clues import Clue
from .limits import contradicted, excluded_rows, outside_budget
from .weights import Weights
from .words import EVERY, Effect, Floats, Relatives, WordModel, listed_relatives

_MAX_TAGS = 8
_COLUMNS = 512
_SAME_CATEGORY = 5.0
_DENIAL = 2.0
_EXACT_PRICE = 4.0
_FIRM = 0.75
"""Below this weight a rejected word may be only talk, and sinks nothing."""


class Belief:
    """The methods that give an `Effect` are the kinds of `Clue`."""

    def __init__(self, index: Index, weights: Weights, relatives: Relatives = listed_relatives) -> None:
        self._index = index
        self._weights = weights
        self.prior = _prior(index, weights)
        words = WordModel(index, weights, relatives)
        self.said, self.unsaid, self.unnamed = words.said, words.unsaid, words.unnamed
        self.quoted = lru_cache(maxsize=256)(words.quoted)
        self._contradictions = lru_cache(maxsize=32)(lambda *key: contradicted(index, *key))
        self._with_profile = lru_cache(maxsize=16)(self._add_profile)
        self._latest: tuple[tuple[str, ...], list[Clue], Floats] = ((), [], self.prior.copy())

    def scores(self, state: State, clues: list[Clue]) -> Floats:
        """A fresh array. Work is kept from the last call where this one only adds clues, and the result is the same."""
        tags = _tags(state)
        known_tags, known, scores = self._latest
        if tags != known_tags or clues[: len(known)] != known:
            known, scores = [], self._with_profile(tags)
        scores = scores.copy()
        for clue in clues[len(known) :]:
            rows, values = self._effect(clue)
            if isinstance(rows, slice):
                scores[rows] += values
            else:
                np.add.at(scores, rows, np.asarray(values, np.float32))
        self._latest = tags, clues, scores
        return scores.copy()

    def breakdown(self, clues: list[Clue], rows: NDArray[np.intp]) -> list[dict[str, float]]:
        """What each clue gave each of a few products."""
        totals = {"popularity": self.prior[rows]}
        for clue in clues:
            dense = np.zeros(self._index.size, np.float32)
            where, values = self._effect(clue)
            dense[where] = values
            totals[clue.label] = totals.get(clue.label, 0) + dense[rows]
        table = np.round(np.array(list(totals.values()), np.float64), 2).T.tolist()
        return [{label: value for label, value in zip(totals, column, strict=True) if value} for column in table]

    def category(self, category: int) -> Effect:
        return self._index.category_rows(category), self._weights.exact_category

    def categories(self, gains: Sequence[float]) -> Effect:
        return EVERY, np.repeat(np.array(gains, np.float32), np.diff(self._index.category_starts))

    def likeness(self, row: int) -> Effect:
        return self._index.category_rows(self._index.category_of(row)), _SAME_CATEGORY

    def contradicted(self, attribute: str, wanted: tuple[str, ...], weight: float) -> Effect:
        penalty = self._weights.other_audience if attribute == "audience" else self._weights.contradiction
        return EVERY, self._contradictions(attribute, wanted) * np.float32(-penalty * weight**2)

    def excluded(self, needs: tuple[tuple[str, ...], ...], attribute: str, weight: float) -> Effect:
        return excluded_rows(self._index, needs, attribute), -self._weights.excluded if weight >= _FIRM else -weight

    def denied(self, denials: tuple[str, ...]) -> Effect:
        return reduce(np.union1d, [self._index.postings(term)[0] for term in denials]), _DENIAL

    def budget(self, budget: Budget) -> Effect:
        prices, weights = self._index.prices, self._weights
        gains = np.where(np.isnan(prices), 0, weights.within_budget).astype(np.float32)
        gains[outside_budget(prices, budget)] = -weights.over_budget
        if budget.near:
            gains[np.abs(prices - budget.near) <= max(1, 0.03 * budget.near)] += _EXACT_PRICE
        return EVERY, gains

    def _effect(self, clue: Clue) -> Effect:
        effect: Effect = getattr(self, clue.kind)(*clue.arguments)
        return effect

    def _add_profile(self, tags: tuple[str, ...]) -> Floats:
        scores = self.prior.copy()
        for tag in tags:
            np.add.at(scores, self._index.postings(tag)[0], np.float32(self._weights.profile))
        return scores


def best_rows(scores: Floats, count: int) -> NDArray[np.intp]:
    """The rows of the highest scores, best first; equal scores stay in row order."""
    whole = len(scores) // _COLUMNS * _COLUMNS
    # Each column's maximum is some product's score, so the count-th best of them is a floor that spares a full sort.
    floor = np.sort(scores[:whole].reshape(-1, _COLUMNS).max(axis=0))[-count] if whole else -np.inf
    rows = np.flatnonzero(scores >= floor)
    return rows[np.argsort(-scores[rows], kind="stable")[:count]]


def _prior(index: Index, weights: Weights) -> Floats:
    relative = index.popularity / max(float(index.popularity.mean(dtype=np.float64)), 1e-9)
    mixed = np.log((1 - weights.uniform_share) * relative + weights.uniform_share)
    prior: Floats = (weights.popularity * mixed + weights.priced * ~np.isnan(index.prices)).astype(np.float32)
    return prior


def _tags(state: State) -> tuple[str, ...]:
    tags = state.profile.get("preference_tags")
    named = [tag[:100] for tag in tags[:_MAX_TAGS] if isinstance(tag, str)] if isinstance(tags, list) else []
    return tuple(sorted(set(terms(" ".join(named))))[:_MAX_TAGS])
