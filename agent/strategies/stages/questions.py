"""Which question to ask: by how its answer would split the candidates, or from a fixed list."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...belief.cards import answers, told_wishes
from ...dialogue.state import State
from ...index.index import Index

ORDER = ("other", "feature", "material", "color", "style", "size", "use_case", "budget")

_OPEN_ENDED = ("other", "feature")


class Question(NamedTuple):
    attribute: str | None = None
    why: str = "nothing is left to ask"
    value: float = 0
    """The bits that the answer is expected to give, where that was worked out."""
    examples: tuple[str, ...] = ()


class Split(NamedTuple):
    gain: float
    """The entropy of the answer, in bits."""
    answerable: float
    """The share of the candidates whose shopper would have something to say."""


def askable(state: State, order: Sequence[str] = ORDER) -> list[str]:
    """What is neither declined nor settled. One entry of a listing settles nothing: it may have more of that kind."""
    if "other" in state.declined:
        return []
    settled = {each.attribute for each in state.having("active") if each.wish is None}.difference(_OPEN_ENDED)
    closed = {*state.declined, *settled, *(["budget"] if state.budget else [])}
    return [attribute for attribute in order if attribute not in closed]


def splits(index: Index, state: State, rows: NDArray[np.intp], belief: NDArray[np.float64]) -> dict[str, Split]:
    """How each askable question would divide these products, whose `belief` sums to 1."""
    cards, told = index.cards.take(rows, axis=1), told_wishes(state)
    found = {}
    for question in askable(state):
        first, second = answers(index, cards, question, told).astype(np.int64)
        shares = np.bincount(np.unique((first << 32) + second, return_inverse=True)[1], belief)
        shares = shares[shares > 0]
        gain = float(-(shares * np.log2(shares)).sum()) if len(shares) > 1 else 0.0
        found[question] = Split(gain, float(belief[first >= 0].sum()))
    return found


def best_split(index: Index, state: State, rows: NDArray[np.intp], *, fresh: bool = False) -> Question:
    """The question that divides these products most evenly; with `fresh`, of those not asked before."""
    found = splits(index, state, rows, np.full(len(rows), 1 / len(rows)))
    gains = {name: split.gain for name, split in found.items() if not (fresh and name in state.asked())}
    if not gains:
        return Question()
    best = max(gains, key=gains.__getitem__)
    return Question(best, f"it splits the {len(rows)} candidates best, by {gains[best]:.1f} bits", gains[best])
