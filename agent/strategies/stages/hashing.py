"""Dense vectors with no model: terms and their letter trigrams, hashed with a sign into a few dimensions."""

import math
from collections.abc import Sequence
from functools import lru_cache
from zlib import crc32

import numpy as np

from protocol.card import category_name
from protocol.product import Product

from ...cache import Arrays
from ...index.build import SOURCES
from ...index.postings import PostingsBuilder, offsets, spread
from ...shop import Shop
from ...text import terms
from .bm25 import Floats

DIMENSIONS = 512

_BATCH = 2000
_SCALE = 127
_QUERY_DIMENSIONS = 48
"""A query keeps only its strongest dimensions, which bounds its cost."""


class HashedVectors:
    """Of each product's title and category. Shared trigrams bring "raincoat" near "rain coat", which BM25 cannot."""

    def __init__(self, shop: Shop) -> None:
        self._index = shop.index
        arrays = shop.cache.arrays("hashed", lambda: _build(shop.products()), code=[__file__, *SOURCES])
        self._vectors = arrays["vectors"]

    def similarities(self, text: str) -> Floats:
        """The cosine with each product, the text's rarer terms counting for more."""
        query = np.zeros(DIMENSIONS, np.float32)
        for term in dict.fromkeys(terms(text)):
            dimensions, values = _features(term)
            rarity = math.log1p(self._index.size / (1 + self._index.frequency(term)))
            np.add.at(query, dimensions, np.array(values) * rarity)
        kept = np.argsort(-np.abs(query), kind="stable")[: min(np.count_nonzero(query), _QUERY_DIMENSIONS)]
        weights = query[kept] / np.float32(_SCALE * (np.linalg.norm(query) or 1))
        total = np.zeros(self._index.size, np.float32)
        for dimension, weight in zip(kept, weights, strict=True):
            total += self._vectors[dimension] * weight
        return total


@lru_cache(maxsize=1 << 14)
def _features(term: str) -> tuple[list[int], list[float]]:
    """The term's dimensions, and its signed value in each. The whole term weighs as much as all its trigrams."""
    marked = f"<{term}>"
    trigrams = [marked[at : at + 3] for at in range(len(term))]
    hashes = [crc32(piece.encode(errors="surrogatepass")) for piece in (marked, *trigrams)]
    weights = [1.0, *(len(trigrams) ** -0.5 for _ in trigrams)]
    signed = [weight if code >> 31 else -weight for code, weight in zip(hashes, weights, strict=True)]
    return [code % DIMENSIONS for code in hashes], signed


def _build(products: Sequence[Product]) -> Arrays:
    builder = PostingsBuilder()
    found, rows = builder.analyse(f"{product.title or ''} {category_name(product)}" for product in products)
    features = [_features(term) for term in builder.term_ids]
    starts = offsets([len(dimensions) for dimensions, _ in features])
    dimensions, values = (np.concatenate(column) for column in zip(*features, strict=True))
    # One row for each dimension, so that a query reads only the rows that it needs.
    vectors = np.empty((DIMENSIONS, len(products)), np.int8)
    for first in range(0, len(products), _BATCH):
        count = min(_BATCH, len(products) - first)
        run = slice(*rows.searchsorted([first, first + count]))
        places, owners = spread(starts, found[run])
        cells = dimensions[places] * count + rows[run][owners] - first
        block = np.bincount(cells, values[places], DIMENSIONS * count).reshape(DIMENSIONS, count)
        vectors[:, first : first + count] = np.rint(_SCALE * block / np.maximum(np.linalg.norm(block, axis=0), 1e-9))
    return {"vectors": vectors}
