"""What the five published designs have in common."""

from abc import abstractmethod
from typing import Any

from ...dialogue.state import State
from ...plan.topics import Topics
from ...shop import Shop
from ...strategy import Objective, Plan, Ranking, Strategy
from .agreement import Agreement
from .candidates import Candidates
from .questions import Question
from .routes import Routes


class Staged(Strategy):
    """A strategy that retrieves candidates by routes and ranks them by named signals."""

    def __init__(self, shop: Shop, objective: Objective) -> None:
        super().__init__(shop, objective)
        self.index = shop.index
        self.routes = Routes(shop)
        self.agreement = Agreement(shop.index)
        self._listener = shop.listener
        self._topics = Topics(shop.index) if objective == "shopper" else None

    @abstractmethod
    def retrieve(self, state: State) -> Candidates:
        """The candidates, with their signals."""

    @abstractmethod
    def order(self, state: State, candidates: Candidates) -> Ranking:
        """The best of them."""

    @abstractmethod
    def ask(self, state: State, ranking: Ranking) -> Question:
        """The question for the benchmark's customer, who answers from a card."""

    @abstractmethod
    def show(self, state: State, ranking: Ranking, question: Question, top_k: int) -> tuple[list[int], str]:
        """The slate, and the reason for it."""

    def hear(self, state: State) -> None:
        self._listener.hear(state)

    def rank(self, state: State) -> Ranking:
        state.notes["candidates"] = candidates = self.retrieve(state)
        return self.order(state, candidates)

    def plan(self, state: State, ranking: Ranking, top_k: int) -> Plan:
        if self._topics is None:
            question = self.ask(state, ranking)
        elif len(ranking.rows) and (topic := self._topics.best(state, ranking.rows)):
            why = "the candidates differ most in it, of what a person can answer"
            question = Question(topic.attribute, why, topic.value, topic.examples)
        else:
            question = Question()
        slate, why_slate = self.show(state, ranking, question, top_k)
        return Plan(question.attribute, slate, question.why, why_slate, question.examples)

    def say(self, state: State, ranking: Ranking, plan: Plan) -> str:
        if plan.slate or plan.question:
            return super().say(state, ranking, plan)
        return "I have nothing more to show for this request."

    def candidates(self, state: State) -> Candidates:
        """Those of the latest turn."""
        found: Candidates = state.notes["candidates"]
        return found

    def evidence(self, state: State, ranking: Ranking, count: int) -> list[dict[str, Any]]:
        return [self.candidates(state).evidence(row) for row in ranking.rows[:count].tolist()]
