"""The paired test of two agents' scores on the same sessions.

A t test is fooled by an agent that is a little faster and now and then misses: in a sample without a miss it looks
surely better. So each claim is tested as if one more cluster had gone wholly against it (Gaffke's test), by the chance
that a Dirichlet reweighting of the clusters reverses it. Where sessions only flip between 0 and 1, that is the exact
sign test.
"""

import math
from statistics import NormalDist

import msgspec
import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.optimize import brentq

from harness.analysis.statistics.interval import LEVEL, effective_size

POWER = 0.8
_TAIL = (1 - LEVEL) / 2
_NORMAL = NormalDist()
_EDGE = 1 - 1e-12

Floats = NDArray[np.float64]


class Difference(msgspec.Struct, frozen=True):
    """The candidate's mean score less the baseline's, with its 95% interval. No p-value here is corrected."""

    delta: float
    low: float
    high: float
    p_value: float
    """Two-sided."""
    p_worse: float
    """One-sided: small when the candidate is worse."""


class Paired:
    """Score differences, given as each cluster's sum of (candidate - baseline) and its number of sessions."""

    def __init__(self, totals: ArrayLike, counts: ArrayLike) -> None:
        sums, sizes = np.asarray(totals, dtype=float), np.asarray(counts, dtype=float)
        self.delta = float(sums.sum() / sizes.sum())
        self._clusters = effective_size(sizes)
        unit = sizes.sum() / self._clusters
        # Scores take few values, so the work that follows does not grow with the run.
        kinds, self._times = np.unique(sums.round(9) + 1j * sizes, return_counts=True)
        self._sums, self._sizes = kinds.real / unit, kinds.imag / unit

    def test(self) -> Difference:
        """The difference, its interval and its p-values. The interval leaves out 0 exactly when p < 0.05."""
        return Difference(self.delta, self._bound(1), self._bound(-1), self.p_value(), self.p_worse())

    def p_worse(self) -> float:
        """The one-sided p-value for the claim that the candidate is worse."""
        return self._doubt(0.0, -1)

    def p_value(self) -> float:
        """The two-sided p-value."""
        return min(1.0, 2 * self._doubt(0.0, 1 if self.delta > 0 else -1))

    def detectable(self, *, one_sided_level: float = _TAIL) -> float:
        """The smallest true difference that these sessions would show 80% of the time, if it came as lost sessions.

        Under Holm's correction pass the level divided by the number of tests.
        """
        noise = float(self._times @ (self._sums - self.delta * self._sizes) ** 2)
        significant = _clear_of(1, noise, _NORMAL.inv_cdf(1 - one_sided_level))
        return min(1.0, _clear_of(significant, noise, _NORMAL.inv_cdf(POWER)) / self._clusters)

    def _doubt(self, value: float, side: int) -> float:
        """The p-value for the claim that the difference lies above (side 1) or below (side -1) the value."""
        terms = np.append(side * (self._sums - value * self._sizes), -1 - side * value)
        return _chance_of_negative_sum(terms, np.append(self._times, 1.0))

    def _bound(self, side: int) -> float:
        end = -side * _EDGE
        if side * (self.delta - end) <= 0 or self._doubt(end, side) >= _TAIL:
            return float(-side)
        return float(brentq(lambda value: self._doubt(value, side) - _TAIL, end, self.delta, xtol=1e-9))


def holm(p_values: ArrayLike) -> list[float]:
    """Holm's correction. Compare each result with the level wanted for the whole family of tests."""
    values = np.asarray(p_values, dtype=float)
    order = np.argsort(values)
    corrected = np.empty_like(values)
    corrected[order] = np.maximum.accumulate(values[order] * np.arange(len(values), 0, -1))
    return [min(1.0, float(value)) for value in corrected]


def _clear_of(mark: float, noise: float, z: float) -> float:
    """The number of lost clusters that exceeds the mark by z standard deviations, its own variance included."""
    return mark + z * z / 2 + z * math.sqrt(z * z / 4 + mark + noise)


def _chance_of_negative_sum(terms: Floats, times: Floats) -> float:
    """P(sum of terms, each times a Gamma(times) variable, is at most 0), by the saddlepoint approximation."""
    least, most = terms.min(), terms.max()
    if most <= 1e-12:
        return 1.0
    if least >= 0:
        return 0.0
    saddle = brentq(lambda s: times @ (terms / (1 - s * terms)), _EDGE / least, _EDGE / most, maxiter=200)
    tilted = terms / (1 - saddle * terms)
    curvature = times @ tilted**2
    score = saddle * math.sqrt(curvature)
    if abs(score) < 1e-4:
        return _NORMAL.cdf(float(times @ tilted**3 / (3 * curvature**1.5)))
    root = math.copysign(math.sqrt(2 * (times @ np.log1p(-saddle * terms))), saddle)
    return math.erfc(-(root + math.log(score / root) / root) / math.sqrt(2)) / 2
