"""How many products to show, for the best expected session score."""

import numpy as np
from numpy.typing import NDArray

from protocol.reply import TOP_K
from protocol.scoring import MAX_TURNS, Hit, session_score

_VALUES = np.array([[session_score(Hit(turn, rank + 1)) for rank in range(TOP_K)] for turn in range(MAX_TURNS + 2)])
_VALUES[MAX_TURNS + 1] = 0
_ALWAYS_SINGLY = 7
"""Waiting a turn costs 0.02 and second place costs 0.15, so this many candidates are best shown one by one."""
_FADING = 0.5


def slate_length(chances: NDArray[np.floating], turn: int, resolve: float) -> int:
    """A dynamic programme over how far down the ranking each remaining turn reaches.

    `chances` are the candidates', best first. `resolve` is the chance that the coming answer puts the target on top
    wherever it stands now; that of each later answer is half the one before.
    """
    turns_left = MAX_TURNS - turn + 1
    if turns_left <= 1:
        return TOP_K
    if len(chances) <= min(turns_left, _ALWAYS_SINGLY):
        return 1
    count = len(chances)
    padded = np.concatenate([chances, np.zeros(TOP_K)])
    reach = np.arange(count + 1)[:, None] + np.arange(TOP_K)
    shown = padded[reach]
    beyond = np.minimum(reach + 1, count)
    rest = 1 - np.concatenate([[0], np.cumsum(chances)])
    by_rank, mass = np.cumsum(shown * (_VALUES[1] - _VALUES[1, 0]), axis=1), np.cumsum(shown, axis=1)
    later = np.zeros(count + 1)
    for now in range(MAX_TURNS, turn - 1, -1):
        chance = resolve * _FADING ** (now - turn)
        onward = chance * _VALUES[now + 1, 0] * rest + (1 - chance) * later
        options = by_rank + _VALUES[now, 0] * mass + onward[beyond]
        later = options.max(axis=1)
    return int(options[0].argmax()) + 1
