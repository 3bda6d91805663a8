"""Scores over the whole catalog: the prior, plus the effect of every clue."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ..dialogue.state import State
from ..index.index import Index
from ..text import terms
from .clues import Clue
from .weights import Weights
from .words import Floats

_MAX_TAGS = 8
_COLUMNS = 512


class Belief:
    """Adds up the clues of conversations about one catalog."""

    def __init__(self, index: Index, weights: Weights) -> None:
        self._index = index
        self._weights = weights
        self.prior = _prior(index, weights)
        self._with_profile = lru_cache(maxsize=16)(self._add_profile)
        self._latest: tuple[tuple[str, ...], list[Clue], Floats] = ((), [], self._with_profile(()))

    def scores(self, state: State, clues: list[Clue], fleeting: list[Clue]) -> Floats:
        """A fresh array. Work is kept from the last call where this one only adds clues, and the result is the same."""
        tags = profile_tags(state)
        known_tags, known, scores = self._latest
        if tags != known_tags or clues[: len(known)] != known:
            known, scores = [], self._with_profile(tags)
        scores = _applied(scores, clues[len(known) :])
        self._latest = tags, clues, scores
        return _applied(scores, fleeting)

    def breakdown(self, clues: list[Clue], rows: NDArray[np.intp]) -> list[dict[str, float]]:
        """What each clue gave each of a few products."""
        totals = {"popularity": self.prior[rows] * (self._weights.prior_in_words if clues else 1)}
        for clue in clues:
            dense = np.zeros(self._index.size, np.float32)
            where, values = clue.effect(*clue.arguments)
            dense[where] = values
            totals[clue.label] = totals.get(clue.label, 0) + dense[rows]
        table = np.round(np.array(list(totals.values()), np.float64), 2).T.tolist()
        return [{label: value for label, value in zip(totals, column, strict=True) if value} for column in table]

    def _add_profile(self, tags: tuple[str, ...]) -> Floats:
        scores = self.prior * np.float32(self._weights.prior_in_words)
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


def _applied(scores: Floats, clues: list[Clue]) -> Floats:
    scores = scores.copy()
    for clue in clues:
        rows, values = clue.effect(*clue.arguments)
        if isinstance(rows, slice):
            scores[rows] += values
        else:
            np.add.at(scores, rows, np.asarray(values, np.float32))
    return scores


def _prior(index: Index, weights: Weights) -> Floats:
    relative = index.popularity / max(float(index.popularity.mean(dtype=np.float64)), 1e-9)
    mixed = np.log((1 - weights.uniform_share) * relative + weights.uniform_share)
    prior: Floats = (weights.popularity * mixed + weights.priced * ~np.isnan(index.prices)).astype(np.float32)
    return prior


def profile_tags(state: State) -> tuple[str, ...]:
    """The terms of the profile's preference tags, whatever the profile holds."""
    tags = state.profile.get("preference_tags")
    named = [tag[:100] for tag in tags[:_MAX_TAGS] if isinstance(tag, str)] if isinstance(tags, list) else []
    return tuple(sorted(set(terms(" ".join(named))))[:_MAX_TAGS])
