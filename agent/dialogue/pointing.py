"""What the shopper says of the products on show: "not the first", "the second one, but cheaper"."""

import math
from statistics import median

from ..index.index import Index
from ..lexicon.facets import FACETS
from ..text import terms
from .reading import Reading
from .state import Budget, Preference, State

_LIKENESS_WEIGHT = 0.5
_VALUES = {attribute: frozenset(terms(FACETS[attribute])) for attribute in ("color", "material")}
_CENT = 0.01


def hear_pointing(state: State, index: Index, reading: Reading, new: list[Preference]) -> None:
    """Apply feedback on the latest slate, or on part of it. `new` is what else the message asks for."""
    shown = next((exchange for exchange in reversed(state.exchanges) if exchange.slate), None)
    if shown is None:
        return
    shown.turned_down |= "feedback" in reading.signals and not reading.disliked
    for row in rows_at(shown.slate, reading.disliked):
        state.disliked[row] = state.turn
    liked = rows_at(shown.slate, reading.liked)[:1]
    for row in liked:
        _like(state, index, row, new)
    if reading.signals & {"cheaper", "dearer"} and not (state.budget and state.budget.turn == state.turn):
        _move_budget(state, index, liked, shown.slate, cheaper="cheaper" in reading.signals)


def rows_at(slate: list[int], places: list[int]) -> list[int]:
    """The products at these places of a slate, of those that it has."""
    return [slate[place - 1 if place > 0 else place] for place in places if 0 < abs(place) <= len(slate)]


def _like(state: State, index: Index, row: int, new: list[Preference]) -> None:
    """ "The first one in brown" asks for all of it but its own color."""
    for earlier in state.having("active"):
        if earlier.like is not None:
            earlier.status, earlier.ended = "superseded", state.turn
    title = index.title(row)
    changed = [_VALUES[each.attribute] for each in new if each.attribute in _VALUES and each.status == "active"]
    needs = tuple((term,) for term in dict.fromkeys(terms(title)) if not any(term in values for values in changed))
    state.preferences.append(Preference("style", f"like {title}", needs, state.turn, weight=_LIKENESS_WEIGHT, like=row))
    state.intent_turn = state.turn


def _move_budget(state: State, index: Index, liked: list[int], slate: list[int], *, cheaper: bool) -> None:
    """Measure from the product pointed at; failing a price there, from the slate, then from its category."""
    category = index.category_rows(index.category_of(slate[0]))
    known = ([p for p in index.prices[rows].tolist() if not math.isnan(p)] for rows in (liked, slate, category))
    prices = next(filter(None, known), None)
    state.disliked.update(dict.fromkeys(liked, state.turn))
    if prices is None:
        return
    price = median(prices)
    low, high = state.budget[:2] if state.budget else (None, None)
    if cheaper:
        high = round(min(price, high or price) - _CENT, 2)
        low = low if low and low < high else None
    else:
        low = round(price + _CENT, 2)
        high = high if high and high > low else None
    state.budget, state.intent_turn = Budget(low, high, state.turn, inferred=True), state.turn
