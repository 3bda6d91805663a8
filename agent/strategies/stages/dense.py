"""Dense retrieval with a sentence model."""

from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path

import numpy as np

from protocol.card import category_name, intent_card
from protocol.product import Product

from ...cache import Arrays
from ...semantic import model as sentence_model
from ...shop import Shop
from .bm25 import Floats

CHUNK = 1024


class SentenceVectors:
    """Raises `BadInput` if the model or the provider cannot be had.

    Products are embedded and cached a chunk at a time, under the digests of the catalog and of the model. So an
    interrupted build resumes, and an index is never used for another catalog.
    """

    def __init__(self, shop: Shop, model: str | None, provider: str | None) -> None:
        self._encoder = sentence_model.Encoder(
            model or sentence_model.DEFAULT_MODEL, provider=provider or sentence_model.DEFAULT_PROVIDER
        )
        products = cache(shop.products)

        def embed(first: int) -> Arrays:
            return {"vectors": self._encoder.encode(_texts(products()[first : first + CHUNK]))}

        code = [Path(__file__), Path(sentence_model.__file__)]
        self._chunks = [
            shop.cache.arrays(f"products-{self._encoder.digest}-{first}", partial(embed, first), code=code)["vectors"]
            for first in range(0, shop.index.size, CHUNK)
        ]

    def similarities(self, text: str) -> Floats:
        """The cosine with each product."""
        vector = self._encoder.encode([text])[0]
        return np.concatenate([chunk @ vector for chunk in self._chunks])


def _texts(products: Sequence[Product]) -> list[str]:
    return [". ".join([str(each.title or ""), category_name(each), *intent_card(each).wishes]) for each in products]
