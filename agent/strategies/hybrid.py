"""After IntentCart: broad and strict retrieval united, optionally with a semantic route, and no repeats."""

from protocol.errors import BadInput

from ..belief.belief import profile_tags
from ..dialogue.state import State
from ..shop import Shop
from ..strategy import Objective, Ranking
from .stages.agreement import weighted
from .stages.candidates import Candidates
from .stages.dense import SentenceVectors
from .stages.paging import seen
from .stages.questions import Question, askable
from .stages.scope import allowed, category_tiers
from .stages.staged import Staged
from .stages.wishes import constraints, intent_text, product_words, query

ROUTE_WEIGHTS = {"query": 1.0, "constraints": 0.5, "category": 0.5, "profile": 0.1, "strict": 1.0}
SIGNAL_WEIGHTS = {"retrieval": 1, "category": 3, "met": 4, "contradictions": -2, "price": 1, "popularity": 0.8}

_BATCHES = (1, 1, 2, 3, 5)
"""The slate's length on the first turns of an intent: short lists let later answers improve the target's rank."""


class Hybrid(Staged):
    """`semantic` is the weight of a sentence model's route; at 0, the default, no model is loaded."""

    def __init__(
        self,
        shop: Shop,
        objective: Objective,
        *,
        semantic: float = 0,
        model: str | None = None,
        provider: str | None = None,
    ) -> None:
        if not isinstance(semantic, int | float) or not 0 <= semantic <= 100:
            raise BadInput(f"semantic is the weight of the semantic route, from 0 to 100, not {semantic!r}. Try 0.75.")
        if not semantic and (model or provider):
            raise BadInput("model and provider are for the semantic route. Give it a weight, such as semantic=0.75.")
        self._vectors = SentenceVectors(shop, model, provider) if semantic else None
        self._weights = ROUTE_WEIGHTS | {"semantic": semantic}
        super().__init__(shop, objective)

    def retrieve(self, state: State) -> Candidates:
        routes, nouns, wishes = self.routes, product_words(state), constraints(state)
        scope = allowed(self.index, state)
        scope[list(seen(state, self.objective))] = False
        tiers = category_tiers(self.index, state)
        of_wishes = routes.bm25.scores(query(wishes))
        whole = of_wishes + routes.bm25.scores(query(nouns))
        found = {
            "query": routes.best(whole, scope),
            "constraints": routes.best(of_wishes, scope),
            "category": routes.best(tiers, scope),
            "profile": routes.keyword(dict.fromkeys(profile_tags(state), 1.0), scope & (tiers == tiers.max())),
            "strict": routes.best(whole, scope & routes.meeting([*nouns, *wishes])),
        }
        if self._vectors and (nouns or wishes):
            found["semantic"] = routes.best(self._vectors.similarities(intent_text(state)), scope)
        candidates = Candidates(found)
        rows = candidates.rows
        shares = self.agreement.shares(wishes, rows)
        candidates.signals = {
            "retrieval": candidates.normalised(self._weights),
            "category": tiers[rows],
            "met": weighted(wishes, shares),
            "contradictions": self.agreement.contradictions(wishes, rows),
            "price": self.agreement.affordable(state, rows),
            "popularity": self.agreement.popularity(rows),
        }
        return candidates

    def order(self, state: State, candidates: Candidates) -> Ranking:
        return candidates.ranking(candidates.weigh(SIGNAL_WEIGHTS))

    def ask(self, state: State, ranking: Ranking) -> Question:
        fields = askable(state)
        return Question(fields[0], "the first field that is neither settled nor declined") if fields else Question()

    def show(self, state: State, ranking: Ranking, question: Question, top_k: int) -> tuple[list[int], str]:
        early = self.objective == "score" and state.turn <= len(_BATCHES)
        size = _BATCHES[state.turn - 1] if early else top_k
        return ranking.rows[:size].tolist(), "the best not yet shown under this intent"
