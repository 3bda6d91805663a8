"""What rules a product out: a stated exclusion, a price limit, a known contradiction. Missing data never does."""

from functools import reduce

import numpy as np
from numpy.typing import NDArray

from protocol.attributes import ATTRIBUTES
from protocol.card import COLORS, MATERIALS

from ..dialogue.state import Budget, Preference, State
from ..index.index import Index, among
from ..index.postings import IN_PATH, IN_TITLE
from ..lexicon.facets import OPPOSITES
from ..lexicon.relatives import COVERS
from ..text import denied_term, part_term, terms

Rows = NDArray[np.int32]

FIRM = 0.75
"""Below this weight a rejected word may be only talk, and sinks nothing."""

_OPPOSITES = {terms(who)[0]: terms(others) for who, others in OPPOSITES.items()}
_ANYWHERE = ("material", "color", "brand")
"""For these, a mention anywhere in the listing counts. Of anything else the text may speak in passing."""
_NEVER_DENIED = frozenset(terms(" ".join(MATERIALS + COLORS)))
"""Listings boast of having no nickel, but "cotton, wrinkle free" is cotton."""
_COVERS = {wide: narrower for wide, *narrower in map(terms, COVERS.strip().splitlines())}
_CARD_SLOT = {"material": 0, "color": 1}


def violations(index: Index, state: State, rows: NDArray[np.intp]) -> NDArray[np.int64]:
    """For each of a few products, how many stated exclusions and price limits it is known to break."""
    count = np.zeros(len(rows), np.int64)
    for rejected in state.having("rejected"):
        if rejected.weight >= FIRM:
            count += among(rows, excluded_rows(index, needs_of(rejected), rejected.attribute))
    if state.budget:
        count += outside_budget(index.prices[rows], state.budget)
    return count


def within_limits(index: Index, state: State, rows: NDArray[np.intp]) -> NDArray[np.intp]:
    """Those of a few products that break no stated limit or, if all do, all of them."""
    if not state.budget and not state.having("rejected"):
        return rows
    sound = rows[violations(index, state, rows) == 0]
    return sound if len(sound) else rows


def needs_of(preference: Preference) -> tuple[tuple[str, ...], ...]:
    """A preference's terms, tied to its part if it has one."""
    if preference.part is None:
        return preference.terms
    return (tuple(part_term(term, preference.part) for term in preference.terms[-1]),)


def excluded_rows(index: Index, needs: tuple[tuple[str, ...], ...], attribute: str) -> Rows:
    """The products that have what the shopper rejects. "No wires" in a listing does not count as wires."""
    if not needs:
        return np.empty(0, np.int32)
    covered = [[each for term in group for each in (term, *_COVERS.get(term, ()))] for group in needs]
    holders = [reduce(np.union1d, [_having(index, term, attribute) for term in group]) for group in covered]
    return reduce(np.intersect1d, holders)


def outside_budget(prices: NDArray[np.float64], budget: Budget) -> NDArray[np.bool_]:
    """An unknown price is never outside."""
    return (prices < (budget.low or 0)) | (prices > (np.inf if budget.high is None else budget.high))


def contradicted(index: Index, attribute: str, wanted: tuple[str, ...]) -> NDArray[np.bool_]:
    """The products that state another material, color or audience, and nowhere the wanted one."""
    if attribute == "audience":
        stated = np.zeros(index.size, np.bool_)
        for term in _OPPOSITES.get(wanted[0], ()):
            rows, places = index.postings(term)
            stated[rows[places & (IN_PATH | IN_TITLE) > 0]] = True
        wanted += ("unisex",)
    else:
        stated = index.wish_kinds.take(index.cards[_CARD_SLOT[attribute]]) == ATTRIBUTES.index(attribute)
    for term in wanted:
        stated[index.postings(term)[0]] = False
    return stated


def _having(index: Index, term: str, attribute: str) -> Rows:
    rows, _ = index.postings(term)
    if term in _NEVER_DENIED or "@" in term:
        return rows
    if attribute == "category":
        return index.of_kind(term)
    rows = rows if attribute in _ANYWHERE else index.prominent(term)[0]
    denying = index.postings(denied_term(term))[0]
    if attribute == "style":
        # The "no" of a title such as "No-Gap Skinny Jeans" is not about the style.
        titled, places = index.prominent(term)
        denying = np.setdiff1d(denying, titled[places & (IN_PATH | IN_TITLE) > 0], assume_unique=True)
    return np.setdiff1d(rows, denying, assume_unique=True)
