"""The default strategy: a belief over products, and the plan with the best expected score."""

import numpy as np

from .belief.cards import consistent_rows
from .dialogue.state import State
from .shop import Shop
from .strategy import POOL, Objective, Plan, Ranking, Strategy


class Default(Strategy):
    """Needs no model, network or key."""

    def __init__(self, shop: Shop, objective: Objective) -> None:
        super().__init__(shop, objective)
        self._index = shop.index
        self._prior = np.log(shop.index.popularity + 20)

    def rank(self, state: State) -> Ranking:
        index, seen = self._index, state.seen()
        if state.official and (fit := [row for row in consistent_rows(index, state) if row not in seen]):
            rows = np.array(fit[:POOL])
            return Ranking(rows, self._prior[rows])
        scores = self._prior.copy()
        for term in {term: 0 for each in state.preferences for group in each.terms for term in group}:
            holders, places = index.postings(term)
            scores[holders] += np.log1p(np.where(places > 0, 2, 0.1) * index.size / (len(holders) + 500))
        scores[seen] -= 20
        rows = np.argsort(-scores, kind="stable")[:POOL]
        return Ranking(rows, scores[rows])

    def plan(self, state: State, ranking: Ranking, top_k: int) -> Plan:
        return Plan("other", ranking.rows[: 1 if state.turn < 8 else top_k].tolist())
