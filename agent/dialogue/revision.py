"""How a new statement bears on what was said before: it adds, replaces, rejects or drops."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..index.index import Index
from ..lexicon.facets import FACETS
from ..text import terms
from .contrasts import opposed
from .state import Preference, State, Status

_STYLE_FAMILY = {
    tuple(terms(value)): family for family, line in enumerate(FACETS["style"].splitlines()) for value in line.split(",")
}
_LASTING = ("material", "color", "brand")
"""One who refuses leather in a bag refuses it in a belt, but "no hood" was about the jacket."""
_BRIEF = 3
_ONE_AT_A_TIME = ("color", "size", "brand", "audience")
"""A second value of these replaces the first unannounced. Materials and the rest add up unless a change is meant."""


def end(state: State, preferences: Iterable[Preference], status: Status) -> bool:
    """Take preferences back, and say whether there were any."""
    ended = list(preferences)
    for preference in ended:
        preference.status, preference.ended = status, state.turn
    return bool(ended)


def earlier(state: State, *statuses: Status) -> list[Preference]:
    """The preferences of past turns with one of these statuses."""
    return [each for each in state.preferences if each.status in statuses and each.turn < state.turn]


def overlaps(one: Preference, other: Preference) -> bool:
    """Whether the second is about the same value as the first."""
    held = {term for group in other.terms for term in group}
    parts_agree = one.part is None or other.part is None or one.part == other.part
    return parts_agree and bool(one.terms) and all(held.intersection(group) for group in one.terms)


def take_back(state: State, named: Preference, status: Status) -> bool:
    """End what the shopper has now rejected, replaced or dropped. Of "black or navy", the other one stands."""
    gone = {term for group in named.terms for term in group}
    hit = [each for each in earlier(state, "active", "doubted") if overlaps(named, each)]
    for each in hit:
        values = each.text.split(" or ")
        if named.text in values and len(values) > 1 and (rest := tuple(t for t in each.terms[0] if t not in gone)):
            each.text, each.terms = " or ".join(value for value in values if value != named.text), (rest,)
        else:
            end(state, [each], status)
    return bool(hit)


def relent(state: State, new: list[Preference]) -> bool:
    """End the rejection of whatever is now asked for."""
    wanted = (old for old in earlier(state, "rejected") if any(overlaps(old, each) for each in new))
    return end(state, wanted, "superseded")


def displace(state: State, new: list[Preference], *, meant: bool) -> bool:
    """End the earlier values that the new ones replace. `meant` is whether the message reads as a correction."""
    standing = earlier(state, "active", "doubted")
    brief = meant or len(new) <= _BRIEF
    displaced = [old for old in standing if brief and any(opposed(each, old) for each in new)]
    for slot in dict.fromkeys(map(_slot, new)):
        attribute = slot[0]
        if attribute not in _ONE_AT_A_TIME and not (meant and attribute in ("material", "style", "use_case")):
            continue
        values = [each for each in new if _slot(each) == slot]
        rivals = [old for old in standing if _slot(old) == slot and old.like is None]
        if attribute == "audience" and not meant and len(new) > 1:
            # Who it is for is seldom corrected in passing.
            rivals = [old for old in rivals if not old.naming]
        if len(new) == 1:
            # After "navy or green", "green" chooses.
            displaced += [old for old in rivals if new[0].text in old.text.split(" or ") and old.text != new[0].text]
        repeated = any(overlaps(each, old) for each in values for old in standing)
        if not repeated and brief:
            displaced += [old for old in rivals if meant or old.weight <= max(each.weight for each in values)]
    return end(state, displaced, "superseded")


def displace_unlisted(state: State, index: Index, new: list[Preference], *, announced: bool) -> bool:
    """Let the catalog tell rivals where the lexicon cannot: no desk is both oak and metal, nor a pan 10 and 12 inch.

    A lone material may replace a material. Anything else replaces only when the shopper says that it does.
    """
    noun = state.noun()
    fresh = [each for each in new if each.terms and not any(overlaps(each, old) for old in earlier(state, "active"))]
    if noun is None or len(fresh) != 1 or not (announced or (len(new) == 1 and new[0].attribute == "material")):
        return False
    value, kind = fresh[0], np.concatenate([index.of_kind(term) for term in noun.terms[-1]])
    rivals = [
        old
        for old in earlier(state, "active")
        if old.terms and old.like is None and _slot(old) == _slot(value) and _is_amount(old) == _is_amount(value)
    ]
    if _is_amount(value) and len(rivals) == 1:
        return end(state, rivals, "superseded")
    rows = kind[_held(index, value, kind)]
    return bool(len(rows)) and end(state, [old for old in rivals if not _held(index, old, rows).any()], "superseded")


def _is_amount(preference: Preference) -> bool:
    return preference.text[:1].isdigit() and preference.wish is None


def _held(index: Index, preference: Preference, rows: NDArray[Any]) -> NDArray[np.bool_]:
    held: NDArray[np.bool_] = np.logical_or.reduce([index.holds(term, rows) for term in preference.terms[-1]])
    return held


def _slot(preference: Preference) -> tuple[str, str | int | None]:
    """Values compete only within one: a long dress may be flowy too, and a leather upper have a wool lining."""
    if preference.attribute == "style":
        return "style", _STYLE_FAMILY.get(tuple(group[0] for group in preference.terms))
    return preference.attribute, preference.part


def begin_product(state: State) -> None:
    """Another kind of product: the budget and who it is for stay, and what described the old one goes."""
    end(state, (each for each in earlier(state, "active", "doubted") if each.attribute != "audience"), "superseded")
    end(state, (each for each in earlier(state, "rejected") if each.attribute not in _LASTING), "dropped")
    state.declined = {name: turn for name, turn in state.declined.items() if name == "budget"}
    state.category = None
    if state.budget and state.budget.inferred:
        state.budget = None
    state.intent_turn = state.product_turn = state.turn


def start_over(state: State) -> None:
    """Nothing said so far stands."""
    end(state, earlier(state, "active", "doubted", "rejected"), "dropped")
    begin_product(state)
    state.budget, state.declined, state.disliked = None, {}, {}
