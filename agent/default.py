"""The default strategy: a belief over products, and the plan with the best expected score."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .belief.belief import Belief, best_rows
from .belief.cards import consistent
from .belief.clues import Clue, ClueWriter
from .belief.kinds import Kinds
from .belief.passing import passed_over, turned_down
from .belief.weights import SCORE, SHOPPER
from .belief.words import listed_relatives
from .dialogue.state import State
from .plan.score import ScorePlanner
from .plan.shopper import ShopperPlanner
from .shop import Shop
from .strategy import POOL, Objective, Plan, Ranking, Strategy

_BY_CARDS, _BY_WORDS = "cards", "words"


class Default(Strategy):
    """Needs no model, network or key."""

    def __init__(self, shop: Shop, objective: Objective) -> None:
        super().__init__(shop, objective)
        self._index = shop.index
        self._listener = shop.listener
        self._weights = SHOPPER if objective == "shopper" else SCORE
        self._belief = Belief(shop.index, self._weights)
        kinds = Kinds(shop.index)
        self._writer = ClueWriter(shop.index, self._weights, kinds, self.relatives)
        self._planner = ShopperPlanner(shop.index, kinds) if objective == "shopper" else ScorePlanner(shop.index)

    def hear(self, state: State) -> None:
        self._listener.hear(state)

    def rank(self, state: State) -> Ranking:
        if self.objective == "score" and state.official and (ranking := self._rank_by_cards(state)):
            return ranking
        scores = self._belief.scores(state, self.clues(state), self._writer.fleeting(state))
        penalties = self._penalties(state)
        scores[list(penalties)] -= list(penalties.values())
        rows = best_rows(scores, POOL)
        return Ranking(rows, scores[rows], {"route": _BY_WORDS})

    def plan(self, state: State, ranking: Ranking, top_k: int) -> Plan:
        if isinstance(self._planner, ShopperPlanner):
            return self._planner.plan(state, ranking, top_k)
        return self._planner.plan(state, ranking, top_k, exact=ranking.notes["route"] == _BY_CARDS)

    def evidence(self, state: State, ranking: Ranking, count: int) -> list[dict[str, Any]]:
        rows = ranking.rows[:count]
        if ranking.notes["route"] == _BY_CARDS:
            told = {each.text: "on its card" for each in state.preferences if each.wish is not None}
            return [each | told for each in self._belief.breakdown([], rows)]
        penalties = self._penalties(state)
        reasons = self._belief.breakdown(self.clues(state) + self._writer.fleeting(state), rows)
        return [
            each | {"shown before": -penalties[row]} if penalties.get(row) else each
            for row, each in zip(rows.tolist(), reasons, strict=True)
        ]

    def clues(self, state: State) -> list[Clue]:
        """All the evidence in the conversation. A subclass may add to it."""
        return self._writer.clues(state)

    def relatives(self, term: str) -> Sequence[tuple[str, float]]:
        """A term's near synonyms. A subclass may know more."""
        return listed_relatives(term)

    def _penalties(self, state: State) -> dict[int, float]:
        return turned_down(state) if self.objective == "shopper" else passed_over(state)

    def _rank_by_cards(self, state: State) -> Ranking | None:
        """The unseen products that explain every message, if any does. No other could then outrank them."""
        rows = consistent(self._index, state)
        if not state.expects_change:
            for row in state.seen():
                rows = rows[rows != row]
        if not len(rows):
            return None
        scores = self._belief.prior[rows]
        order = np.argsort(-scores, kind="stable")[:POOL]
        return Ranking(rows[order], scores[order], {"route": _BY_CARDS, "consistent": len(rows)})
