"""After ContextCart: each turn runs a program, on a buying track that locks constraints or a browsing track."""

from dataclasses import asdict

import numpy as np
from numpy.typing import NDArray

from protocol.errors import BadInput

from ..dialogue.state import Preference, State
from ..shop import Shop
from ..strategy import Objective, Ranking
from .program import Context, Outcome, Program
from .stages.agreement import weighted
from .stages.candidates import Candidates, Values
from .stages.dense import SentenceVectors
from .stages.hashing import HashedVectors
from .stages.paging import seen
from .stages.questions import Question, best_split
from .stages.scope import MISMATCH, Mask, allowed, category_tiers
from .stages.staged import Staged
from .stages.wishes import constraints, intent_text, product_words, query

COLLAPSE = 3
"""A lock is relaxed if it would leave fewer products than this."""
ROUTE_WEIGHTS = {"keyword": 1.0, "category": 0.7, "metadata": 0.7, "dense": 0.5}
SIGNAL_WEIGHTS = {"fused": 1, "category": 2, "met": 4, "price": 1, "popularity": 0.6, "seen": -8}

_DIVERSITY = 1.5
_DENSE = ("hashing", "sentence")


class Tracks(Staged):
    """`dense` is `hashing`, or `sentence` for the sentence `model` run by an ONNX `provider`."""

    def __init__(
        self,
        shop: Shop,
        objective: Objective,
        *,
        dense: str = "hashing",
        model: str | None = None,
        provider: str | None = None,
    ) -> None:
        if dense not in _DENSE:
            raise BadInput(f"The tracks strategy has no dense route {dense!r}. Choose from: {', '.join(_DENSE)}.")
        if dense == "hashing" and (model or provider):
            raise BadInput("model and provider are for a sentence model. Add the option dense=sentence.")
        self._vectors = HashedVectors(shop) if dense == "hashing" else SentenceVectors(shop, model, provider)
        super().__init__(shop, objective)

    def retrieve(self, state: State) -> Candidates:
        routes, wishes = self.routes, constraints(state, "doubted")
        tiers = category_tiers(self.index, state)
        context = state.notes.setdefault("context", Context())
        program: Program = context.compile(state, int(np.count_nonzero(tiers == tiers.max())))
        scope = allowed(self.index, state)
        locked, relaxed = list[str](), list[str]()
        if program.track == "buying":
            scope, locked, relaxed = self._lock(state, program, allowed(self.index, state, tiers > MISMATCH))
        found = {"category": routes.best(tiers, scope)}
        if not program.cut_off or not len(found["category"].rows):
            found["keyword"] = routes.keyword(query([*product_words(state), *wishes]), scope)
            found["metadata"] = routes.best(routes.exact(wishes), scope & (tiers > MISMATCH))
        if program.track == "browsing" and not program.cut_off:
            found["dense"] = routes.best(self._vectors.similarities(intent_text(state)), scope)
        candidates = Candidates(found)
        rows = candidates.rows
        candidates.signals = {
            "fused": candidates.reciprocal_rank(ROUTE_WEIGHTS),
            "category": tiers[rows],
            "met": weighted(wishes, self.agreement.shares(wishes, rows)),
            "price": self.agreement.affordable(state, rows),
            "popularity": self.agreement.popularity(rows),
            "seen": np.isin(rows, list(seen(state, self.objective))) & program.novelty,
        }
        pool = int(np.count_nonzero(scope))
        state.notes["turn"] = {**asdict(program), "locked": locked, "relaxed": relaxed, "pool": pool}
        return candidates

    def order(self, state: State, candidates: Candidates) -> Ranking:
        scores = candidates.weigh(SIGNAL_WEIGHTS)
        if state.notes["turn"]["track"] == "browsing":
            categories = self.index.category_starts.searchsorted(candidates.rows, "right")
            candidates.signals["crowding"] = _crowding(categories, scores)
            scores = scores - _DIVERSITY * candidates.signals["crowding"]
        return candidates.ranking(scores, **state.notes["turn"])

    def ask(self, state: State, ranking: Ranking) -> Question:
        return best_split(self.index, state, ranking.rows, fresh=True) if len(ranking.rows) else Question()

    def show(self, state: State, ranking: Ranking, question: Question, top_k: int) -> tuple[list[int], str]:
        slate, notes = ranking.rows[:top_k].tolist(), ranking.notes
        repeated = len(set(slate).intersection(state.seen())) > len(slate) / 2
        state.notes["context"].outcomes.append(Outcome(state.turn, notes["pool"], tuple(notes["relaxed"]), repeated))
        return slate, "provisional, until the request is clearer" if notes["cut_off"] else f"the {notes['track']} track"

    def _lock(self, state: State, program: Program, scope: Mask) -> tuple[Mask, list[str], list[str]]:
        """Lock the most reliable constraints first. Gives what passes, and the constraints locked and relaxed."""
        locked, relaxed = [], []
        for each in sorted(constraints(state), key=_reliability, reverse=True):
            narrower = None if each.text in program.unlocked else scope & self.routes.meeting([each])
            if narrower is None or np.count_nonzero(narrower) < COLLAPSE:
                relaxed.append(each.text)
            else:
                scope = narrower
                locked.append(each.text)
        return scope, locked, relaxed


def _reliability(preference: Preference) -> tuple[bool, float, int]:
    return preference.hard, preference.weight, preference.turn


def _crowding(categories: NDArray[np.intp], scores: Values) -> Values:
    """From 0 for the best product of a category towards 1, as more of that category stand ahead."""
    order = np.lexsort((-scores, categories))
    ahead = np.empty(len(order))
    ahead[order] = np.arange(len(order)) - categories.searchsorted(categories[order])
    return ahead / (ahead + 2)
