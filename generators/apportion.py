"""Whole numbers in given proportions."""

from collections.abc import Sequence
from itertools import accumulate, pairwise


def apportion(total: int, weights: Sequence[float]) -> list[int]:
    """Split `total` by `weights`. Each part, and each running sum of parts, is within one of its exact share."""
    sums = list(accumulate(weights, initial=0.0))
    return [high - low for low, high in pairwise(round(total * value / sums[-1]) for value in sums)]
