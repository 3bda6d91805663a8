"""Evidence from the kit's own sentences: would this product's card have produced the conversation?"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from protocol.attributes import ATTRIBUTES, WISHES_PER_ANSWER

from ..dialogue.state import State
from ..index.index import Index
from ..index.postings import SLOTS


def consistent_rows(index: Index, state: State) -> list[int]:
    """The products of the named category whose own customer would have said all this, most popular first.

    Only for a conversation that is wholly in the kit's sentences.
    """
    if state.category is None:
        return []
    run = index.category_rows(state.category)
    cards = index.cards[:, run]
    told: set[int] = set()
    fits = np.ones(cards.shape[1], np.bool_)
    for exchange in state.exchanges:
        wishes = exchange.wishes
        if exchange.act == "open" and wishes and _opened_softly(state):
            fits &= np.where(cards[3] >= 0, cards[3], np.where(cards[2] >= 0, cards[2], cards[1])) == wishes[0]
            continue
        if exchange.act in ("open", "change") and wishes:
            fits &= cards[0] == wishes[0]
        elif exchange.act in ("tell", "exhausted") and exchange.answers:
            fits &= _answers_so(index, cards, exchange.answers, told, wishes)
        told.update(wishes)
    rows: list[int] = (fits.nonzero()[0] + run.start).tolist()
    return rows


def open_slots(index: Index, cards: NDArray[np.int32], told: set[int]) -> NDArray[np.bool_]:
    """Which wishes of these cards are still to be told."""
    untold = cards >= 0
    for wish in told:
        untold &= cards != wish
    return untold


def told_wishes(state: State) -> set[int]:
    """The wishes that the kit's customer will not say again."""
    exchanges = state.exchanges[1:] if _opened_softly(state) else state.exchanges
    return {wish for exchange in exchanges for wish in exchange.wishes}


def _opened_softly(state: State) -> bool:
    return len(state.preferences) > 1 and state.preferences[1].turn == 1 and not state.preferences[1].hard


def _answers_so(
    index: Index, cards: NDArray[np.int32], asked: str, told: set[int], wishes: tuple[int, ...]
) -> NDArray[np.bool_]:
    offered = open_slots(index, cards, told)
    if asked != "other":
        offered &= index.wish_kinds[cards] == ATTRIBUTES.index(asked)
    order = _first_slots()[_BITS @ offered]
    columns = np.arange(cards.shape[1])
    fits = np.ones(cards.shape[1], np.bool_)
    for place in range(WISHES_PER_ANSWER):
        slots = order[:, place]
        fits &= (slots >= 0) & (cards[slots, columns] == wishes[place]) if place < len(wishes) else slots < 0
    return fits


_BITS = 1 << np.arange(SLOTS)


@lru_cache
def _first_slots() -> NDArray[np.intp]:
    """For each set of slots as bits, the first two of them, padded with -1."""
    sets = [[slot for slot in range(SLOTS) if bits >> slot & 1] for bits in range(1 << SLOTS)]
    return np.array([[*slots, -1, -1][:WISHES_PER_ANSWER] for slots in sets])
