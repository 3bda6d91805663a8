"""The interval round a mean score: a Beta with the sample's moments, plus half a pseudo-cluster at 0 and at 1."""

import msgspec
import numpy as np
from numpy.typing import ArrayLike

LEVEL = 0.95
PRIVATE_SESSIONS = 800


class Estimate(msgspec.Struct, frozen=True):
    """A mean score with its 95% interval."""

    score: float
    low: float
    high: float
    effective_sessions: float
    """How many independent sessions of equal weight would carry as much information."""
    private_low: float
    private_high: float
    """The range that should hold the score of 800 new sessions of the same kind, 95% of the time."""


def score_interval(totals: ArrayLike, counts: ArrayLike) -> tuple[float, float]:
    """The 95% interval of the mean, from each cluster's sum of scores and its number of sessions."""
    if not np.size(totals):
        return 0.0, 1.0
    found = estimate(totals, counts)
    return found.low, found.high


def estimate(totals: ArrayLike, counts: ArrayLike, *, weights: ArrayLike = 1.0) -> Estimate:
    """The mean of one or more clusters, where each session counts with its cluster's positive weight."""
    sums = np.asarray(totals, dtype=float) * np.asarray(weights, dtype=float)
    masses = np.asarray(counts, dtype=float) * np.asarray(weights, dtype=float)
    score, effective = min(1.0, float(sums.sum() / masses.sum())), effective_size(masses)
    # The miss that a sample lacks matters most in a heavy cluster, so the pseudo-cluster is as heavy as those.
    extra = (masses**3).sum() / (masses**2).sum()
    total = masses.sum() + extra
    centre = (sums.sum() + extra / 2) / total
    pseudo = (centre**2 + (1 - centre) ** 2) / 2
    residuals = (sums - centre * masses) ** 2
    variance = (residuals.sum() + pseudo * extra**2) / (total * (total + extra))
    spread = ((residuals / masses).sum() + pseudo * extra) / total

    low, high = _beta_range(centre, variance)
    private_low, private_high = _beta_range(centre, variance + spread / PRIVATE_SESSIONS)
    return Estimate(
        score, min(low, score), max(high, score), effective, min(private_low, score), max(private_high, score)
    )


def effective_size(weights: ArrayLike) -> float:
    """Kish's effective sample size: the count, if all weights are equal, and less otherwise."""
    values = np.asarray(weights, dtype=float)
    return float(values.sum() ** 2 / np.square(values).sum())


def _beta_range(mean: float, variance: float) -> tuple[float, float]:
    from scipy.special import betaincinv

    strength = mean * (1 - mean) / variance - 1
    if strength <= 0:
        return 0.0, 1.0
    low, high = betaincinv(mean * strength, (1 - mean) * strength, [(1 - LEVEL) / 2, (1 + LEVEL) / 2])
    return float(low), float(high)
