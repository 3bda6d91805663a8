"""The dialogue state as a list of clues, each of which moves the scores independently."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from ..dialogue.state import Preference, State
from ..text import denied_term
from .limits import needs_of
from .telling import NONE, UNKNOWN, Due, due_slots
from .weights import Weights
from .words import Role, owed_share

_QUOTED_TERMS = 2.5
"""A quotation's own terms count as at most this many words, since the quotation itself is the evidence."""
_LIKENESS_TERMS = 6.0
_REPEATED = 0.6
_CONTRADICTABLE = ("material", "color", "audience")


class Clue(NamedTuple):
    """`kind` names the method of `Belief` that takes `arguments`. `label` is for `explain`."""

    kind: str
    label: str
    arguments: tuple[Any, ...]


def clues_of(state: State, weights: Weights) -> list[Clue]:
    """Oldest first, so that most turns only add to the list of the turn before."""
    clues: list[Clue] = []
    heard: set[tuple[str, ...]] = set()
    due = due_slots(state)
    by_turn: dict[int, list[Preference]] = {}
    for preference in state.having("active", "doubted", "rejected"):
        by_turn.setdefault(preference.turn, []).append(preference)
    for turn, said in by_turn.items():
        wanted = [each for each in said if each.status == "active" or (each.status == "doubted" and weights.doubted)]
        clues += _wanted(wanted, due.get(turn, UNKNOWN), turn == state.product_turn, heard, weights)
        clues += [clue for each in said if each.status == "rejected" for clue in _rejected(each)]
        heard.update(group for each in wanted for group in each.terms)
        if turn == state.product_turn and state.category is not None:
            clues.append(Clue("category", "category", (state.category,)))
    if state.budget:
        clues.append(Clue("budget", "budget", (state.budget,)))
    return clues


def _wanted(
    said: list[Preference], due: Due, opening: bool, heard: set[tuple[str, ...]], weights: Weights
) -> Iterator[Clue]:
    owed = owed_share(due, quoting=any(each.wish is not None for each in said))
    if owed and due != NONE and any(not each.naming for each in said) and any(weights.unsaid):
        yield Clue("unsaid", "wishes not mentioned", (due, owed))
    if opening and any(each.naming for each in said):
        yield Clue("unnamed", "category words not mentioned", ())
    times: Counter[tuple[str, ...]] = Counter()
    for each in said:
        weight = each.weight * (weights.doubted if each.status == "doubted" else 1)
        if each.wish is not None:
            yield Clue("quoted", each.text, (each.wish, weight, due))
        if each.like is not None:
            yield Clue("likeness", each.text, (each.like,))
        if (each.wish is not None or each.like is not None) and each.terms:
            weight *= min(1, (_QUOTED_TERMS if each.like is None else _LIKENESS_TERMS) / len(each.terms))
        for group in each.terms + (needs_of(each) if each.part else ()):
            times[group] += 1
            if times[group] <= 2:
                role = _role(each, group, opening) if times[group] == 1 else "again"
                share = weight * (_REPEATED if group in heard else 1)
                yield Clue("said", each.text, (group, share, role, NONE if each.naming else due, owed))
        if each.attribute in _CONTRADICTABLE and each.terms and each.wish is None and each.part is None:
            yield Clue("contradicted", f"states another {each.attribute}", (each.attribute, each.terms[-1], weight))


def _role(preference: Preference, group: tuple[str, ...], opening: bool) -> Role:
    if preference.attribute == "category" and group == preference.terms[-1]:
        return "noun"
    return "naming" if preference.naming else "opening" if opening else "later"


def _rejected(preference: Preference) -> Iterator[Clue]:
    label = f"not {preference.text}"
    yield Clue("excluded", label, (needs_of(preference), preference.attribute, preference.weight))
    if preference.terms and preference.attribute not in ("material", "color", "brand", "category"):
        denied = tuple(map(denied_term, preference.terms[0]))
        yield Clue("denied", label, (denied,))
