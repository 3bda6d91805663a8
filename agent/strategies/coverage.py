"""After CartChatter: search with everything ever said, then rerank by what is wanted now."""

import numpy as np

from ..belief.passing import turned_down
from ..dialogue.state import State
from ..strategy import Ranking
from .stages.candidates import Candidates
from .stages.questions import Question, askable
from .stages.scope import allowed
from .stages.staged import Staged
from .stages.wishes import constraints, product_words, query

_DEPTH = 300
_SLOTS = ("material", "color", "feature", "style", "size", "use_case", "budget", "other")


class Coverage(Staged):
    """A replaced preference still retrieves, since it may be true of the product, but it no longer reranks."""

    def retrieve(self, state: State) -> Candidates:
        live = [*product_words(state), *constraints(state)]
        evidence = [*product_words(state), *constraints(state, "doubted", "superseded")]
        scope = allowed(self.index, state)
        found = self.routes.keyword(query(evidence), scope, _DEPTH)
        candidates = Candidates({"evidence": found} if len(found.rows) else {"popular": self.routes.popular(scope)})
        rows = candidates.rows
        shares = self.agreement.shares(live, rows)
        lengths = np.array([len(each.terms) for each in live])
        candidates.signals = {
            "term coverage": np.round(lengths @ shares / max(lengths.sum(), 1), 6),
            "slot coverage": (shares == 1).sum(axis=0),
            "phrases": self.routes.phrases(live)[rows],
            "bm25": candidates.normalised(dict.fromkeys(candidates.routes, 1)),
            "popularity": self.agreement.popularity(rows),
        }
        state.notes["slots"] = {"live": [each.text for each in live], "evidence": [each.text for each in evidence]}
        return candidates

    def order(self, state: State, candidates: Candidates) -> Ranking:
        return candidates.ranking(*candidates.signals.values(), **state.notes["slots"])

    def ask(self, state: State, ranking: Ranking) -> Question:
        slot = min(askable(state, _SLOTS), key=state.asked().count, default=None)
        return Question(slot, "the first open slot of the live intent") if slot else Question()

    def show(self, state: State, ranking: Ranking, question: Question, top_k: int) -> tuple[list[int], str]:
        slate = sorted(ranking.rows.tolist(), key=turned_down(state).__contains__)[:top_k]
        return slate, "the best by term coverage, then slot coverage, then phrase"
