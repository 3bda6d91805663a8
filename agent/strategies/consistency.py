"""After NarrowCart: keep only the products that explain the whole dialogue, and wait until few are left."""

import numpy as np

from protocol.scoring import MAX_TURNS

from ..belief.cards import consistent_rows
from ..belief.passing import turned_down
from ..dialogue.state import State
from ..strategy import Ranking
from .stages.agreement import weighted
from .stages.candidates import Candidates
from .stages.questions import Question, best_split
from .stages.scope import MISMATCH, Mask, allowed, category_tiers
from .stages.staged import Staged
from .stages.wishes import constraints, product_words, query

FEW = 3

_MAX_SURVIVORS = 2000
_CERTAIN = 0.85
"""A lighter preference may be small talk or a misreading, so it only orders the survivors."""


class Consistency(Staged):
    """The kit's sentences are replayed against each card. Other words must all be in the listing.

    Where no product explains the dialogue, BM25 ranks the closest ones.
    """

    def retrieve(self, state: State) -> Candidates:
        tiers = category_tiers(self.index, state)
        scope = allowed(self.index, state, tiers > MISMATCH)
        # In the benchmark, a product that was shown and did not end the session cannot explain what followed.
        passed = state.seen() if self.objective == "score" else turned_down(state)
        unseen = scope.copy()
        unseen[list(passed)] = False
        if (survivors := unseen & self._explaining(state)).any():
            routes = {"consistent": self.routes.best(tiers, survivors, _MAX_SURVIVORS)}
        else:
            words = self.routes.bm25.scores(query([*product_words(state), *constraints(state, "doubted")]))
            routes = {"keyword": self.routes.best(words + 1, unseen if unseen.any() else scope)}
        candidates = Candidates(routes)
        hints = [each for each in constraints(state) if each.weight < _CERTAIN]
        candidates.signals = {
            "standing": candidates.normalised(dict.fromkeys(routes, 1)),
            "hints": weighted(hints, self.agreement.shares(hints, candidates.rows)),
            "popularity": self.agreement.popularity(candidates.rows),
        }
        state.notes["survivors"] = int(survivors.sum())
        return candidates

    def order(self, state: State, candidates: Candidates) -> Ranking:
        return candidates.ranking(*candidates.signals.values(), survivors=state.notes["survivors"])

    def ask(self, state: State, ranking: Ranking) -> Question:
        return best_split(self.index, state, self.candidates(state).rows)

    def show(self, state: State, ranking: Ranking, question: Question, top_k: int) -> tuple[list[int], str]:
        left = ranking.notes["survivors"]
        if self.objective == "score" and left > FEW and question.value and state.turn < MAX_TURNS - 1:
            return [], f"held back: {left} products explain the dialogue"
        why = f"{left} products explain the dialogue" if left else "nothing explains the dialogue; these come closest"
        return ranking.rows[:top_k].tolist(), why

    def _explaining(self, state: State) -> Mask:
        if not state.official:
            return self.routes.meeting(each for each in constraints(state) if each.weight >= _CERTAIN)
        explaining = np.zeros(self.index.size, np.bool_)
        explaining[consistent_rows(self.index, state)] = True
        return explaining
