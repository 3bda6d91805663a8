"""Field-weighted BM25 and phrase search over precomputed arrays.

The formula is FTS5's. Each term's score for each product is worked out once, so a query only adds up slices.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

from protocol.product import Product

from ...cache import Arrays, pack_text, unpack_text
from ...index.build import SOURCES, category_levels
from ...index.postings import Ints, PostingsBuilder, offsets
from ...shop import Shop
from .fields import FIELD_WEIGHTS, field_texts

Floats = NDArray[np.float32]

_K1, _B = 1.2, 0.75
_BATCH = 2000
_WEIGHTS = np.array(list(FIELD_WEIGHTS.values()))


class Bm25:
    """Terms are those of `agent.text`. Scores come as one number for each row of the catalog."""

    def __init__(self, shop: Shop) -> None:
        code = [Path(__file__), Path(__file__).with_name("fields.py"), *SOURCES]
        self._arrays = shop.cache.arrays("bm25", lambda: _build(shop.products()), code=code)
        self._ids = {term: at for at, term in enumerate(unpack_text(self._arrays["terms"]))}
        self._size = len(self._arrays["row_starts"]) - 1

    def scores(self, query: Mapping[str, float]) -> Floats:
        """The weighted sum over the query's terms. It is 0 for a product with none of them."""
        total = np.zeros(self._size, np.float32)
        for term, weight in query.items():
            run = self._run("starts", term)
            np.add.at(total, self._arrays["rows"][run], self._arrays["impacts"][run] * np.float32(weight))
        return total

    def phrase(self, terms: Sequence[str]) -> NDArray[np.intp]:
        """The rising rows of the products in which the terms stand one after another, within one field."""
        runs = [self._run("position_starts", term) for term in terms]
        first, *others = sorted(range(len(terms)), key=lambda at: runs[at].stop - runs[at].start)
        starts = self._arrays["positions"][runs[first]] - first
        for at in others:
            if len(starts):
                starts = starts[self._arrays["text"].take(starts + at, mode="wrap") == self._ids[terms[at]]]
        rows = self._arrays["row_starts"].searchsorted(starts, "right") - 1
        return rows[np.diff(rows, prepend=-1) > 0]

    def _run(self, table: str, term: str) -> slice:
        at = self._ids.get(term)
        return slice(0, 0) if at is None else slice(*self._arrays[table][at : at + 2].tolist())


def _build(products: Sequence[Product]) -> Arrays:
    builder = PostingsBuilder()
    gap = builder.term_ids[""]
    texts, counts = [], []
    for first in range(0, len(products), _BATCH):
        fields = [text for product in products[first : first + _BATCH] for text in _fields(product)]
        found, owners = builder.analyse(fields)
        # A term that no query holds closes each field, so that no phrase runs on into the next.
        sizes = np.bincount(owners, minlength=len(fields))
        texts.append(np.insert(found, np.cumsum(sizes), gap).astype(np.int32))
        counts.append(sizes + 1)
    text, sizes = np.concatenate(texts), np.concatenate(counts)
    positions = np.sort(text.astype(np.int64) << 32 | np.arange(len(text))).astype(np.int32)
    field_at = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)[positions]
    position_starts = offsets(np.bincount(text, minlength=len(builder.term_ids)))
    lengths = sizes.reshape(len(products), -1).sum(axis=1)
    return {
        "terms": pack_text(builder.term_ids),
        "text": text,
        "positions": positions,
        "position_starts": position_starts,
        "row_starts": offsets(lengths).astype(np.int32),
        **_postings(field_at, position_starts, lengths - len(_WEIGHTS)),
    }


def _fields(product: Product) -> list[str]:
    """Without the root category, which would make every product a shoe."""
    return field_texts(msgspec.structs.replace(product, categories=category_levels(product)[0]))


def _postings(field_at: NDArray[np.int32], position_starts: Ints, lengths: Ints) -> Arrays:
    """`field_at` holds row × fields + field for each occurrence, term by term."""
    rows, fields = np.divmod(field_at, len(_WEIGHTS))
    opens = np.append(np.diff(rows, prepend=-1) != 0, True)
    opens[position_starts] = True
    firsts = np.flatnonzero(opens[:-1])
    starts = np.searchsorted(firsts, position_starts)
    holders = np.diff(starts)
    rarity = np.maximum(np.log((len(lengths) - holders + 0.5) / (holders + 0.5)), 1e-6).astype(np.float32)
    frequency = np.add.reduceat(_WEIGHTS.astype(np.float32)[fields], firsts)
    damping = (_K1 * (1 - _B + _B * lengths / max(lengths.mean(), 1))).astype(np.float32)
    rows = rows[firsts]
    impacts = np.repeat(rarity, holders) * frequency * (_K1 + 1) / (frequency + damping[rows])
    return {"starts": starts, "rows": rows, "impacts": impacts}
