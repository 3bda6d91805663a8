"""Vectors for a catalog's categories, likeliest wishes and commonest words, rather than for every product."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..cache import Arrays, pack_text, unpack_text
from ..index.build import SOURCES
from ..index.index import Index
from ..shop import Shop
from ..text import term
from .model import Encoder

MAX_WISHES = 4000
MAX_WORDS = 5000


class Meanings:
    """Built once for a catalog and a model, then mapped from the cache."""

    def __init__(self, shop: Shop, encoder: Encoder) -> None:
        code = [Path(__file__), Path(__file__).with_name("model.py"), *SOURCES]
        arrays = shop.cache.arrays(f"meanings-{encoder.digest}", lambda: _build(shop.index, encoder), code=code)
        self.categories: NDArray[np.float32] = arrays["categories"]
        self.wishes: NDArray[np.float32] = arrays["wishes"]
        self.wish_ids: NDArray[np.intp] = arrays["wish_ids"]
        self.words: NDArray[np.float32] = arrays["words"]
        self.terms = unpack_text(arrays["terms"])


def _build(index: Index, encoder: Encoder) -> Arrays:
    weights = np.tile(1 + index.popularity / max(index.popularity.mean(), 1), len(index.cards))
    held = np.bincount(index.cards.ravel() + 1, weights, len(index.wishes) + 1)[1:]
    wish_ids = np.argsort(-held, kind="stable")[:MAX_WISHES]
    spellings: dict[str, str] = {}
    for word in sorted(index.words, key=len):
        if len(word) > 2 and (found := term(word)) and not index.is_brand(found):
            spellings.setdefault(found, word)
    terms = sorted(spellings, key=index.frequency, reverse=True)[:MAX_WORDS]
    return {
        "categories": encoder.encode(index.categories.phrases),
        "wishes": encoder.encode([index.wishes[wish] for wish in wish_ids.tolist()]),
        "wish_ids": wish_ids,
        "words": encoder.encode([spellings[each] for each in terms] or [""])[: len(terms)],
        "terms": pack_text(terms),
    }
