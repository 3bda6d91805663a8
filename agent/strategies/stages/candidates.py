"""The union of several routes, and the signals that rank it."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...strategy import POOL, Ranking
from .routes import Route

Values = NDArray[np.float64]

_RANK_OFFSET = 60


class Candidates:
    """`rows` rise, and every array here has one entry for each of them."""

    def __init__(self, routes: Mapping[str, Route]) -> None:
        self.routes = routes
        self.rows = np.unique(np.concatenate([route.rows for route in routes.values()]))
        self.signals: dict[str, NDArray[Any]] = {}
        """What `explain` shows of each candidate."""

    def reciprocal_rank(self, weights: Mapping[str, float]) -> Values:
        """Weighted reciprocal-rank fusion, scaled so that first place in a route is worth that route's weight."""
        fused = np.zeros(len(self.rows))
        for name, route in self.routes.items():
            places = np.arange(1, len(route.rows) + 1)
            fused[self.at(route.rows)] += weights[name] * (_RANK_OFFSET + 1) / (_RANK_OFFSET + places)
        return fused

    def normalised(self, weights: Mapping[str, float]) -> Values:
        """The weighted sum of each route's scores, as shares of that route's best."""
        fused = np.zeros(len(self.rows))
        for name, route in self.routes.items():
            if len(route.rows):
                fused[self.at(route.rows)] += weights[name] * route.scores / route.scores[0]
        return fused

    def weigh(self, weights: Mapping[str, float]) -> Values:
        """The weighted sum of these signals."""
        return sum((weight * self.signals[name] for name, weight in weights.items()), np.zeros(len(self.rows)))

    def at(self, rows: NDArray[np.intp]) -> NDArray[np.intp]:
        """Where these rows stand in the arrays."""
        return self.rows.searchsorted(rows)

    def ranking(self, scores: NDArray[Any], *then: NDArray[Any], **notes: Any) -> Ranking:
        """The best by `scores`, with ties settled by each of `then` in turn."""
        order = np.lexsort([-key for key in reversed((scores, *then))])[:POOL]
        sizes = {name: len(route.rows) for name, route in self.routes.items()}
        return Ranking(self.rows[order], scores[order].astype(np.float64), {"routes": sizes, **notes})

    def evidence(self, row: int) -> dict[str, Any]:
        """A candidate's place in each route that found it, and its signals."""
        found = {name: np.flatnonzero(route.rows == row) for name, route in self.routes.items()}
        at = self.rows.searchsorted(row)
        return {
            "routes": {name: int(places[0]) + 1 for name, places in found.items() if len(places)},
            **{name: round(float(values[at]), 3) for name, values in self.signals.items()},
        }
