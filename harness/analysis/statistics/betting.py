"""The race: a test that stays valid however often it is looked at.

Against each entrant a gambler bets, session by session, that the best of its rivals so far will outscore it. If no
rival is truly better the game is at best fair, so the stake grows forty-fold with a chance of at most 1 in 40 (Ville's
inequality). The rival is named before each session, so a larger field needs no correction.
"""

import numpy as np
from numpy.typing import ArrayLike

from harness.analysis.statistics.interval import LEVEL

# Two-sided: of two equal entrants, either may be the one that is wrongly dropped.
DROP_AT = 2 / (1 - LEVEL)

# The stake is spread evenly over gamblers who each risk a fixed share of their wealth on every session.
_SHARES = np.array([0.03, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.99])


class Bets:
    """The state of a race between entrants numbered from 0. It is won when `alive` holds one of them."""

    def __init__(self, entrants: int) -> None:
        self.alive = list(range(entrants))
        self._totals = np.zeros(entrants)
        self._log_wealth = np.zeros((entrants, len(_SHARES)))
        self.evidence = np.ones(entrants)
        """The most that the stake against each entrant has grown, up to `DROP_AT`."""

    def observe(self, scores: ArrayLike) -> list[int]:
        """Take scores in [0, 1], a row for each of `alive` and a column for each new target. Returns who is out."""
        rows = np.asarray(scores, dtype=float)
        before = self._totals[self.alive, None] + rows.cumsum(axis=1) - rows
        first, second = np.argsort(-before, axis=0, kind="stable")[:2]
        columns = np.arange(rows.shape[1])
        for place, entrant in enumerate(self.alive):
            gains = rows[np.where(first == place, second, first), columns] - rows[place]
            path = self._log_wealth[entrant] + np.log1p(gains[:, None] * _SHARES).cumsum(axis=0)
            self._log_wealth[entrant] = path[-1]
            peak = np.exp(np.minimum(path, np.log(DROP_AT * len(_SHARES)) + 1)).mean(axis=1).max()
            self.evidence[entrant] = min(DROP_AT, max(self.evidence[entrant], peak))
        self._totals[self.alive] += rows.sum(axis=1)

        leader = max(self.alive, key=lambda entrant: self._totals[entrant])
        dropped = [entrant for entrant in self.alive if entrant != leader and self.evidence[entrant] >= DROP_AT]
        self.alive = [entrant for entrant in self.alive if entrant not in dropped]
        return dropped


def next_round(played: int) -> int:
    """How many clusters to play before the next look: few at first, while clear losers are still in the race."""
    return max(25, played // 10)
