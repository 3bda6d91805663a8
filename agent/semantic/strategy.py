"""The `semantic` strategy: what a phrase means counts too, beside the words that it shares with a listing."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ..belief.clues import Clue
from ..belief.telling import UNKNOWN, Due, due_slots
from ..belief.words import EVERY, Effect
from ..default import Default
from ..dialogue.state import Exchange, State
from ..shop import Shop
from ..strategy import Objective
from .meanings import Meanings
from .model import DEFAULT_MODEL, DEFAULT_PROVIDER, Encoder

_MAX_PHRASES = 4
_CATEGORY_SLOPE, _CATEGORY_RANGE = 6.0, 0.4
"""Nats lost per unit of similarity below the nearest category, down to this far below."""
_WISH_EVEN, _WISH_SLOPE, _WISH_SURE = 0.55, 14.0, 0.8
"""A wish this similar to a phrase doubles the odds; they grow at this rate up to this similarity."""
_WISH_FLOOR, _WISH_RANGE = 0.45, 0.3
_NEIGHBOURS, _NEIGHBOUR_FLOOR, _NEIGHBOUR_SHARE = 3, 0.6, 1.2


class Semantic(Default):
    """`model` is a name on Hugging Face or a folder; `provider` is ONNX Runtime's. There is no fallback without it."""

    def __init__(
        self, shop: Shop, objective: Objective, *, model: str = DEFAULT_MODEL, provider: str = DEFAULT_PROVIDER
    ) -> None:
        encoder = Encoder(model, provider=provider)
        super().__init__(shop, objective)
        self._meanings = Meanings(shop, encoder)
        # One text at a time, so that its vector does not depend on what else was said.
        self._vector = lru_cache(maxsize=4096)(lambda text: encoder.encode([text])[0])
        self._word_places = {term: at for at, term in enumerate(self._meanings.terms)}
        self._neighbours = lru_cache(maxsize=4096)(self._find_neighbours)

    def clues(self, state: State) -> list[Clue]:
        clues = super().clues(state)
        due = due_slots(state)
        for exchange in state.exchanges:
            if exchange.turn >= state.product_turn:
                clues += self._meant(state, exchange, due.get(exchange.turn, UNKNOWN))
        return sorted(clues, key=lambda clue: clue.turn)

    def relatives(self, term: str) -> Sequence[tuple[str, float]]:
        return [*super().relatives(term), *self._neighbours(term)]

    def _meant(self, state: State, exchange: Exchange, due: Due) -> list[Clue]:
        said = [each for each in state.preferences if each.turn == exchange.turn]
        gone = [each.text for each in said if each.status not in ("active", "doubted")]
        phrases = [phrase for phrase in exchange.phrases if not any(text in phrase for text in gone)]
        clues = []
        name = exchange.name or " ".join(phrases)
        if name and exchange.turn == state.product_turn and state.category is None:
            clues.append(Clue(self._named, f"sounds like {name}", (name,), exchange.turn))
        if not exchange.wishes:
            clues += [
                Clue(self._wished, f"means {each}", (each, due), exchange.turn) for each in phrases[:_MAX_PHRASES]
            ]
        return clues

    def _named(self, name: str) -> Effect:
        near = _similarities(self._meanings.categories, self._vector(name))
        gains = _CATEGORY_SLOPE * np.maximum(near - near.max(), -_CATEGORY_RANGE)
        return EVERY, np.repeat(gains, np.diff(self._index.category_starts))

    def _wished(self, phrase: str, due: Due) -> Effect:
        near = _similarities(self._meanings.wishes, self._vector(phrase))
        close = np.flatnonzero(near > max(_WISH_FLOOR, near.max() - _WISH_RANGE))
        odds = np.zeros(len(self._index.wishes) + 1, np.float32)
        odds[self._meanings.wish_ids[close]] = np.exp(_WISH_SLOPE * (np.minimum(near[close], _WISH_SURE) - _WISH_EVEN))
        best = np.zeros(self._index.size, np.float32)
        for chance, wishes in zip(due, self._index.cards, strict=True):
            np.maximum(best, odds.take(wishes) * max(chance, self._weights.out_of_turn), out=best)
        return EVERY, np.log1p(best)

    def _find_neighbours(self, term: str) -> list[tuple[str, float]]:
        if not term.isalpha() or not self._meanings.terms:
            return []
        at = self._word_places.get(term)
        near = _similarities(self._meanings.words, self._vector(term) if at is None else self._meanings.words[at])
        best = [each for each in np.flatnonzero(near > _NEIGHBOUR_FLOOR).tolist() if each != at]
        best.sort(key=lambda each: -near[each])
        return [(self._meanings.terms[each], _NEIGHBOUR_SHARE * float(near[each]) ** 2) for each in best[:_NEIGHBOURS]]


def _similarities(vectors: NDArray[np.float32], vector: NDArray[np.float32]) -> NDArray[np.float32]:
    """Not by BLAS, whose threads spin on other workers' cores and change the order of summing."""
    found: NDArray[np.float32] = np.einsum("ij,j->i", vectors, vector)
    return found
