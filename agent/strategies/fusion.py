"""After Mercury: five lexical routes fused by rank, category tiers, an adaptive shortlist and guarded paging."""

import math

import numpy as np

from protocol.scoring import MAX_TURNS

from ..dialogue.state import State
from ..strategy import Ranking
from .stages.agreement import weighted
from .stages.candidates import Candidates, Values
from .stages.paging import guarded_page, seen
from .stages.questions import Question, splits
from .stages.scope import MISMATCH, allowed, category_tiers
from .stages.staged import Staged
from .stages.wishes import constraints, product_words, query

ROUTE_WEIGHTS = {
    "buying": {"keyword": 1.0, "phrase": 0.5, "category": 0.5, "constraints": 1.0, "exact": 2.0},
    "browsing": {"keyword": 1.0, "phrase": 0.5, "category": 1.5, "constraints": 0.5, "exact": 1.5},
}
SIGNAL_WEIGHTS = {
    "buying": {"contradictions": -4, "exact": 4, "met": 3, "phrases": 1, "fused": 0.5, "price": 1, "popularity": 0.8},
    "browsing": {"contradictions": -3, "exact": 4, "met": 2, "phrases": 1, "fused": 0.5, "price": 1, "popularity": 1},
}

_REPEAT_WEIGHT = 0.85
_USEFUL_BITS = 0.3
_CONFIDENT = 0.5
_CONTENDERS = 0.95
"""The share of the belief that the shortlists still to come should cover."""
_LAST_TURNS = 3


class Fusion(Staged):
    """Buying, once the shopper states a requirement, leans on requirements; browsing on category and popularity."""

    def retrieve(self, state: State) -> Candidates:
        routes, wishes = self.routes, constraints(state, "doubted")
        tiers = category_tiers(self.index, state)
        scope = allowed(self.index, state, tiers > MISMATCH)
        bm25 = routes.bm25.scores(query([*product_words(state), *wishes]))
        phrases, exact = routes.phrases(wishes), routes.exact(wishes)
        # A route fills up with the best tier before it turns to the next.
        lead = tiers * np.float32(1 + bm25.max() + len(wishes))
        candidates = Candidates(
            {
                "keyword": routes.best(lead + bm25, scope & (bm25 > 0)),
                "phrase": routes.best(lead + phrases, scope & (phrases > 0)),
                "category": routes.best(tiers, scope),
                "constraints": routes.best(lead + bm25, scope & routes.meeting(wishes) & (len(wishes) > 1)),
                "exact": routes.best(lead + exact, scope & (exact > 0)),
            }
        )
        rows = candidates.rows
        shares = self.agreement.shares(wishes, rows)
        candidates.signals = {
            "tier": tiers[rows],
            "contradictions": self.agreement.contradictions(wishes, rows),
            "exact": exact[rows],
            "met": weighted(wishes, shares),
            "phrases": phrases[rows],
            "fused": candidates.reciprocal_rank(ROUTE_WEIGHTS[_policy(state)]),
            "price": self.agreement.affordable(state, rows),
            "popularity": self.agreement.popularity(rows),
        }
        return candidates

    def order(self, state: State, candidates: Candidates) -> Ranking:
        scores = candidates.weigh(SIGNAL_WEIGHTS[_policy(state)])
        return candidates.ranking(scores + candidates.signals["tier"] * (np.ptp(scores) + 1), policy=_policy(state))

    def ask(self, state: State, ranking: Ranking) -> Question:
        found, asked = splits(self.index, state, ranking.rows, _belief(state, ranking)), state.asked()
        values = {name: gain * share * _REPEAT_WEIGHT ** asked.count(name) for name, (gain, share) in found.items()}
        if not values:
            return Question()
        best = max(values, key=values.__getitem__)
        return Question(best, f"{found[best].gain:.1f} bits, {found[best].answerable:.0%} answerable", values[best])

    def show(self, state: State, ranking: Ranking, question: Question, top_k: int) -> tuple[list[int], str]:
        size, why = self._shortlist(state, _belief(state, ranking), question.value, top_k)
        candidates, rows = self.candidates(state), ranking.rows.tolist()
        violations = candidates.signals["contradictions"][candidates.at(ranking.rows)]
        slate = guarded_page(rows, violations.tolist(), seen(state, self.objective), size)
        paged = len(set(slate).difference(rows[:size]))
        return slate, f"{why}; {paged} paged in as unseen" if paged else why

    def _shortlist(self, state: State, belief: Values, question_value: float, top_k: int) -> tuple[int, str]:
        turns_left = MAX_TURNS - state.turn + 1
        if self.objective == "shopper":
            return top_k, "a person gets a full list"
        if turns_left <= _LAST_TURNS:
            return top_k, "few turns remain"
        if belief.max() >= _CONFIDENT:
            return 1, "one product leads clearly"
        if question_value >= _USEFUL_BITS and state.turn <= MAX_TURNS // 2:
            return 1, "the next answer should tell more than a longer list"
        contenders = int(np.searchsorted(np.sort(belief)[::-1].cumsum(), _CONTENDERS)) + 1
        return min(math.ceil(contenders / turns_left), top_k), f"{contenders} contenders for {turns_left} turns"


def _belief(state: State, ranking: Ranking) -> Values:
    """The scores, read as logarithms of odds, over what has not been shown."""
    unseen = ~np.isin(ranking.rows, state.seen())
    scores = np.where(unseen, ranking.scores, -np.inf) if unseen.any() else ranking.scores
    odds: Values = np.exp(scores - scores.max())
    odds /= odds.sum()
    return odds


def _policy(state: State) -> str:
    return "buying" if state.budget or any(each.hard for each in constraints(state)) else "browsing"
