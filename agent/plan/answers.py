"""How each question would split the candidates, for a customer who answers from the card."""

from collections.abc import Hashable, Sequence

import numpy as np
from numpy.typing import NDArray

from protocol.attributes import ATTRIBUTES, WISHES_PER_ANSWER

from ..index.index import Index


def answers_by_question(index: Index, rows: NDArray[np.intp], told: set[int]) -> dict[str, list[tuple[int, ...]]]:
    """For each question that some candidate can answer, the wishes with which each candidate would. For a few rows."""
    cards = index.cards.take(rows, axis=1)
    found: dict[int, list[tuple[int, ...]]] = {}
    every = []
    for place, (card, kinds) in enumerate(zip(cards.T.tolist(), index.wish_kinds.take(cards).T.tolist(), strict=True)):
        untold: tuple[int, ...] = ()
        for wish, kind in zip(card, kinds, strict=True):
            if wish >= 0 and wish not in told:
                untold += (wish,)
                if kind not in found:
                    found[kind] = [()] * len(rows)
                found[kind][place] = (*found[kind][place], wish)[:WISHES_PER_ANSWER]
        every.append(untold[:WISHES_PER_ANSWER])
    return {"other": every, **{ATTRIBUTES[kind]: found[kind] for kind in sorted(found)}} if found else {}


def expected_wait(replies: Sequence[Hashable], chances: Sequence[float]) -> float:
    """The turns lost, weighted by chance, to candidates that give the same answer as a likelier one.

    The wait grows slowly with their number, since later questions split them further.
    """
    ahead: dict[Hashable, int] = {}
    wait = 0.0
    for reply, chance in zip(replies, chances, strict=True):
        count = ahead[reply] = ahead.get(reply, -1) + 1
        if count:
            wait += chance * count**0.4
    return wait
