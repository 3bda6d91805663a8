"""What must add up over a whole catalog, drawn at once: each row's id, category and number of ratings."""

from collections.abc import Iterator
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from generators.catalog.taxonomy import category_sizes

# (share of products with more ratings, ratings) in the kit's catalog; log-log straight in between.
_RATINGS_CURVE = (
    (1e-6, 600_000),
    (2e-5, 250_000),
    (0.00174, 18_915),
    (0.01, 3_332),
    (0.1, 260),
    (0.25, 59),
    (0.5, 12),
    (0.75, 3),
    (0.88, 1),
)
# The kit's popular products stand in slightly smaller categories than the rest.
_CROWDED_CATEGORY_PENALTY = 0.06
_CROWDED_RANKS = 54
_ID_SPACE = 16**8
_CHUNK = 4096


def layout(count: int, seed: int) -> Iterator[tuple[str, int, int]]:
    """Each row's id, index into `categories()` and number of ratings. Neither order nor id tells the other two."""
    rng = np.random.default_rng(seed)
    sizes = category_sizes(count)
    category = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
    appeal = rng.standard_normal(count) - _CROWDED_CATEGORY_PENALTY * (category < _CROWDED_RANKS)
    ratings = np.empty(count, dtype=np.int64)
    ratings[np.argsort(-appeal, kind="stable")] = _ratings(count)
    table = np.column_stack((rng.choice(_ID_SPACE, count, replace=False), category, ratings))
    rows = chain.from_iterable(table[start : start + _CHUNK].tolist() for start in range(0, count, _CHUNK))
    # Amazon's ids start with B or a digit, so none of these can be taken for a real product.
    return ((f"F0{number:08X}", index, rated) for number, index, rated in rows)


def _ratings(count: int) -> NDArray[np.int64]:
    """Evenly spaced quantiles, highest first, so that the spread holds at any size."""
    shares, ratings = np.log(_RATINGS_CURVE).T
    places = np.log((np.arange(count) + 0.5) / count)
    return np.asarray(np.exp(np.interp(places, shares, ratings)).round(), dtype=np.int64)
