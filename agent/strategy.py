"""What a strategy and an optional stage must provide."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from .dialogue.state import State
from .shop import Shop
from .voice import compose

Objective = Literal["score", "shopper"]

POOL = 100
"""How many candidates a ranking should hold."""


@dataclass(slots=True)
class Ranking:
    """Candidates, best first. `notes` are plain values that `explain` shows."""

    rows: NDArray[np.intp]
    scores: NDArray[np.floating[Any]]
    notes: dict[str, Any] = field(default_factory=dict)

    def reordered(self, places: Sequence[int]) -> "Ranking":
        """Put the first candidates in this order. The scores keep their places, so they still fall."""
        rows = self.rows.copy()
        rows[: len(places)] = self.rows[list(places)]
        return replace(self, rows=rows)


@dataclass(slots=True)
class Plan:
    """One of the kit's attributes to ask about, the rows to show, and the reason for each."""

    question: str | None
    slate: list[int]
    why_question: str = ""
    why_slate: str = ""
    examples: tuple[str, ...] = ()
    """Values to offer with the question."""
    wording: str = ""
    """The question in full, in place of the usual words for its attribute."""
    caveat: str = ""
    """What to tell a shopper in place of "here are my best matches"."""


class Strategy(ABC):
    """One design of agent. Its options are the keyword-only parameters of its constructor."""

    def __init__(self, shop: Shop, objective: Objective) -> None:
        """Load everything here, so that no turn pays for it."""
        self.shop = shop
        self.objective = objective

    @property
    def ids(self) -> Sequence[str]:
        """The product id of each row."""
        return self.shop.index.ids

    def hear(self, state: State) -> None:
        """Update the state with `state.now.message`."""
        self.shop.listener.hear(state)

    @abstractmethod
    def rank(self, state: State) -> Ranking:
        """The best candidates, about `POOL` of them."""

    @abstractmethod
    def plan(self, state: State, ranking: Ranking, top_k: int) -> Plan:
        """The question, and a slate of at most `top_k` products."""

    def say(self, state: State, ranking: Ranking, plan: Plan) -> str:
        """The reply's message."""
        return compose(self.shop.index, state, plan, detailed=self.objective == "shopper")

    def evidence(self, state: State, ranking: Ranking, count: int) -> list[dict[str, Any]]:
        """Why each of the first `count` candidates stands where it does. Only `explain` calls this."""
        return [{} for _ in ranking.rows[:count]]


class Extra:
    """An optional stage for any strategy. Its options are the keyword-only parameters of its constructor."""

    def __init__(self, shop: Shop) -> None:
        self.shop = shop

    def heard(self, state: State) -> None:
        """Called once the message is in the state, before ranking."""

    def rerank(self, state: State, ranking: Ranking) -> Ranking:
        """Called before planning. See `Ranking.reordered`."""
        return ranking

    def amend(self, state: State, reply: dict[str, Any]) -> None:
        """Called last, to add to the reply's `message` or `usage`."""
