"""The dialogue state as a list of clues, each of which moves the scores independently."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from ..dialogue.state import TALK, Preference, State, Status
from ..dialogue.talk import HINT
from ..index.index import Index
from .facts import FactModel
from .kinds import Kinds
from .limits import needs_of
from .telling import NONE, UNKNOWN, Due, due_slots
from .weights import Weights
from .words import Effect, Relatives, Role, WordModel

_QUOTED_TERMS = 2.5
"""A quotation's own terms count as at most this many words, since the quotation itself is the evidence."""
_LIKENESS_TERMS = 6.0
_NEGLIGIBLE = 2.0
_CHEAP = (("cheap",),)
_QUALIFIERS = 2
_REPEATED = 0.6
_CONTRADICTABLE = ("material", "color", "audience")


class Clue(NamedTuple):
    """`effect(*arguments)` is what it adds to the scores. `label` is for `explain`."""

    effect: Callable[..., Effect]
    label: str
    arguments: tuple[Any, ...]
    turn: int


class ClueWriter:
    """Writes the clues of conversations about one catalog."""

    def __init__(self, index: Index, weights: Weights, kinds: Kinds, relatives: Relatives) -> None:
        self._weights = weights
        self._words = WordModel(index, weights, relatives)
        self._kinds = kinds
        self._trust = 1 / (1 + len(index.category_leaves) / weights.confusable_categories)
        self._facts = FactModel(index, weights)

    def clues(self, state: State) -> list[Clue]:
        """Oldest first, so that most turns only add to the list of the turn before."""
        clues: list[Clue] = []
        heard: set[tuple[str, ...]] = set()
        due = due_slots(state)
        standing: tuple[Status, ...] = ("active", "doubted") if self._weights.doubted else ("active",)
        for turn, group in groupby(state.having(*standing), key=lambda each: each.turn):
            said = list(group)
            clues += self._silences(said, due.get(turn, UNKNOWN), opening=turn == state.product_turn)
            clues += self._wishes(said, due.get(turn, UNKNOWN), heard, opening=turn == state.product_turn)
            heard.update(group for each in said for group in each.terms)
        clues += [clue for each in state.having("rejected") for clue in self._rejection(each)]
        if state.category is not None:
            clues.append(Clue(self._facts.category, "category", (state.category,), state.product_turn))
        if state.budget:
            clues.append(Clue(self._facts.budget, "budget", (state.budget,), state.budget.turn))
        return sorted(clues, key=lambda clue: clue.turn)

    def fleeting(self, state: State) -> list[Clue]:
        """The clues that hold for this turn only."""
        strength = self._weights.kind_at_first * self._trust ** max(state.turn - state.product_turn, 0)
        if strength < _NEGLIGIBLE or state.category is not None or (named := state.noun()) is None:
            return []
        active = state.having("active")
        naming = [each for each in active if each.naming and each.turn == named.turn and each.attribute != "audience"]
        # Only the shopper's own words: "non-slip" is no slip-on.
        words = [group[0] for each in filter(_is_whole, naming) for group in each.terms if len(group) == 1]
        qualifiers = tuple(dict.fromkeys(word for word in words if word not in named.terms[-1]))[-_QUALIFIERS:]
        qualifiers += tuple(each.terms[0][0] for each in active if each.attribute == "audience" and each.terms)[-1:]
        return [Clue(self._kinds.effect, named.text, (named.terms[-1], qualifiers, strength), state.turn)]

    def _silences(self, said: list[Preference], due: Due, *, opening: bool) -> Iterator[Clue]:
        if self._owed(said, due) and due != NONE and not all(each.naming for each in said):
            yield Clue(self._words.unsaid, "wishes not mentioned", (due,), said[0].turn)
        if opening and any(each.naming for each in said):
            yield Clue(self._words.unnamed, "category words not mentioned", (), said[0].turn)

    def _owed(self, said: list[Preference], due: Due) -> bool:
        """Whether what a message leaves out counts against the wishes that were due."""
        return any(self._weights.unsaid) and due != UNKNOWN and all(each.wish is None for each in said)

    def _wishes(
        self, said: list[Preference], due: Due, heard: set[tuple[str, ...]], *, opening: bool
    ) -> Iterator[Clue]:
        owed = self._owed(said, due)
        times: Counter[tuple[str, ...]] = Counter()
        for each in said:
            weight = each.weight * (self._weights.doubted if each.status == "doubted" else 1)
            if each.wish is not None:
                yield Clue(self._facts.quoted, each.text, (each.wish, weight, due), each.turn)
                weight *= _QUOTED_TERMS / max(len(each.terms), _QUOTED_TERMS)
            elif each.like is not None:
                yield Clue(self._facts.likeness, each.text, (each.like,), each.turn)
                weight *= _LIKENESS_TERMS / max(len(each.terms), _LIKENESS_TERMS)
            elif each.terms == _CHEAP and weight > TALK:
                yield Clue(self._facts.thrift, each.text, (), each.turn)
            elif each.attribute in _CONTRADICTABLE and each.terms and each.part is None and weight > HINT:
                arguments = (each.attribute, each.terms[-1], weight)
                yield Clue(self._facts.contradicted, f"states another {each.attribute}", arguments, each.turn)
            for group in each.terms + (needs_of(each) if each.part else ()):
                times[group] += 1
                if times[group] <= 2:
                    role = _role(each, group, opening) if times[group] == 1 else "again"
                    share = weight * (_REPEATED if group in heard else 1)
                    told = (group, share, role, NONE if each.naming else due, owed and weight > TALK, _is_whole(each))
                    yield Clue(self._words.said, each.text, told, each.turn)

    def _rejection(self, each: Preference) -> Iterator[Clue]:
        label = f"not {each.text}"
        yield Clue(self._facts.excluded, label, (needs_of(each), each.attribute, each.weight), each.turn)
        if each.terms and each.attribute not in ("material", "color", "brand", "category"):
            yield Clue(self._facts.denied, label, (each.terms[0],), each.turn)


def _is_whole(preference: Preference) -> bool:
    return preference.part is None and (len(preference.terms) == 1 or preference.attribute != "style")


def _role(preference: Preference, group: tuple[str, ...], opening: bool) -> Role:
    if preference.attribute == "category" and group == preference.terms[-1]:
        return "noun"
    return "naming" if preference.naming else "opening" if opening else "later"
