"""Evidence from the kit's own sentences: would this product's card have produced the conversation?"""

import numpy as np
from numpy.typing import NDArray

from protocol.attributes import ATTRIBUTES, WISHES_PER_ANSWER

from ..dialogue.state import Exchange, State
from ..index.index import Index
from ..index.postings import SLOTS

_BITS = 1 << np.arange(SLOTS)
_FIRST_SLOTS = np.array(
    [[*(slot for slot in range(SLOTS) if bits >> slot & 1), SLOTS, SLOTS][:WISHES_PER_ANSWER] for bits in range(16)]
).T
"""For each set of slots as bits, the first two of them, padded with `SLOTS`."""


def consistent_rows(index: Index, state: State) -> list[int]:
    """The products of the named category whose own customer would have said all this, most popular first.

    Only for a conversation that is wholly in the kit's sentences.
    """
    rows: list[int] = consistent(index, state).tolist()
    return rows


def consistent(index: Index, state: State) -> NDArray[np.intp]:
    """`consistent_rows` as an array. Each turn narrows what the turn before left."""
    if state.category is None:
        return np.empty(0, np.intp)
    run = index.category_rows(state.category)
    rows: NDArray[np.intp]
    done, rows = state.notes.get("consistent") or (0, np.arange(run.start, run.stop))
    for at, exchange in enumerate(state.exchanges[done:], done):
        if exchange.wishes or exchange.act == "exhausted":
            rows = rows[_would_say(index, index.cards.take(rows, axis=1), state, exchange, told_wishes(state, at))]
    state.notes["consistent"] = len(state.exchanges), rows
    return rows


def told_wishes(state: State, before: int | None = None) -> set[int]:
    """The wishes that the kit's customer will not say again, from all exchanges or from the first `before`."""
    return {wish for exchange in state.exchanges[_opened_softly(state) : before] for wish in exchange.wishes}


def answers(index: Index, cards: NDArray[np.int32], asked: str, told: set[int]) -> NDArray[np.int32]:
    """The two wishes with which each card answers a question, as two rows padded with -1."""
    offered = cards >= 0 if asked == "other" else index.wish_kinds.take(cards) == ATTRIBUTES.index(asked)
    for wish in told:
        offered &= cards != wish
    padded = np.full((SLOTS + 1, cards.shape[1]), -1, np.int32)
    padded[:SLOTS] = cards
    said: NDArray[np.int32] = padded[_FIRST_SLOTS.take(_BITS @ offered, axis=1), np.arange(cards.shape[1])]
    return said


def _opened_softly(state: State) -> bool:
    return len(state.preferences) > 1 and state.preferences[1].turn == 1 and not state.preferences[1].hard


def _would_say(
    index: Index, cards: NDArray[np.int32], state: State, exchange: Exchange, told: set[int]
) -> NDArray[np.bool_]:
    first, second = (*exchange.wishes, -1, -1)[:WISHES_PER_ANSWER]
    if exchange.act == "open" and _opened_softly(state):
        fits = np.where(cards[3] >= 0, cards[3], np.where(cards[2] >= 0, cards[2], cards[1])) == first
    elif exchange.act in ("open", "change"):
        fits = cards[0] == first
    else:
        said = answers(index, cards, exchange.answers or "other", told)
        fits = (said[0] == first) & (said[1] == second)
    return np.asarray(fits, np.bool_)
