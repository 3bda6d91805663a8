"""The plan of one turn of `tracks`, compiled from the dialogue state and from how the last few turns went."""

from collections import deque
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ..dialogue.state import State
from .stages.wishes import constraints

REMEMBERED_TURNS = 4

_VAGUE_ABOVE = 100
"""A request that names only a kind of product is vague if the catalog has more than this many of that kind."""
_MANY_WISHES = 3
_SETBACKS = 2


class Outcome(NamedTuple):
    """What came of one turn's program."""

    turn: int
    pool: int
    """How many products passed its locks."""
    relaxed: tuple[str, ...]
    repeated: bool
    """Most of its slate had been shown before."""


@dataclass(frozen=True, slots=True)
class Program:
    track: Literal["buying", "browsing"]
    why: str
    cut_off: bool = False
    """The request is too vague to be worth the dense route or an LLM."""
    novelty: bool = False
    """Products already shown give way to new ones."""
    unlocked: tuple[str, ...] = ()
    """Constraints that made the pool collapse before, and are not locked again."""


@dataclass(slots=True)
class Context:
    """Bounded: the latest outcomes, and only those since the last change of mind count."""

    outcomes: deque[Outcome] = field(default_factory=lambda: deque(maxlen=REMEMBERED_TURNS))

    def compile(self, state: State, of_kind: int) -> Program:
        """`of_kind` is the number of products of the kind asked for."""
        wishes = constraints(state)
        recent = [outcome for outcome in self.outcomes if outcome.turn >= state.intent_turn]
        refused = {each.turn for each in state.exchanges[-1 - REMEMBERED_TURNS :] if each.turned_down}
        setbacks = sum(outcome.turn in refused for outcome in recent)
        stalled = len(recent) > 1 and recent[-1].pool >= recent[-2].pool
        novelty = stalled or setbacks > 0 or any(outcome.repeated for outcome in recent)
        if not (wishes or state.budget) and of_kind > _VAGUE_ABOVE:
            return Program("browsing", f"{of_kind} products fit so vague a request", cut_off=True, novelty=novelty)
        if setbacks >= _SETBACKS:
            return Program("browsing", f"{setbacks} recent lists were turned down", novelty=True)
        if state.budget or len(wishes) >= _MANY_WISHES or any(each.hard for each in wishes):
            unlocked = recent[-1].relaxed if recent else ()
            return Program("buying", "the shopper has firm requirements", novelty=novelty, unlocked=unlocked)
        return Program("browsing", "no requirement is firm yet", novelty=novelty)
