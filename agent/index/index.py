"""The catalog as arrays. A product is known by its row; each category is one run of rows, most popular first."""

from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from ..cache import Arrays, unpack_text
from .phrasebook import Phrasebook, prefix_links
from .postings import IN_PATH, IN_TITLE


class Index:
    """Read-only facts of every product."""

    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays
        self.ids = unpack_text(arrays["ids"])
        self.size = len(self.ids)
        self.popularity: NDArray[np.float32] = arrays["popularity"]
        self.prices: NDArray[np.float64] = arrays["prices"]
        """NaN where the price is unknown."""
        self.store_of: NDArray[np.int32] = arrays["store_of"]
        self.cards: NDArray[np.int32] = arrays["cards"]
        """`cards[slot, row]` is the id of one of the card's four wishes, or -1."""
        self.card_lengths: NDArray[np.uint8] = arrays["card_lengths"]
        """The number of terms in each of those wishes."""
        self.wishes = Phrasebook(unpack_text(arrays["wishes"]), arrays["wish_links"])
        self.wish_kinds: NDArray[np.int8] = arrays["wish_kinds"]
        """By wish id, a place in `ATTRIBUTES`. The kind of wish -1 is -1."""
        names = unpack_text(arrays["categories"])
        self.categories = Phrasebook(names, prefix_links(names))
        self.category_leaves = unpack_text(arrays["category_leaves"])
        self.category_starts: NDArray[np.int64] = arrays["category_starts"]
        self.term_ids = {term: at for at, term in enumerate(unpack_text(arrays["terms"]))}
        self._brands = frozenset(arrays["brand_terms"].tolist())
        self.prominent = lru_cache(maxsize=2048)(self._prominent)
        """`postings`, less the products that have the term only in their running text."""
        self._starts = arrays["posting_starts"].data

    @cached_property
    def stores(self) -> list[str]:
        """The names that `store_of` points to."""
        return unpack_text(self._arrays["stores"])

    @cached_property
    def words(self) -> list[str]:
        """Every word as the catalog spells it, folded."""
        return unpack_text(self._arrays["words"])

    def is_brand(self, term: str) -> bool:
        """Whether the term mostly occurs as the name of a store."""
        return self.term_ids.get(term) in self._brands

    def title(self, row: int) -> str:
        start, stop = self._arrays["title_starts"][row : row + 2]
        return self._arrays["titles"][start:stop].tobytes().decode(errors="surrogatepass")

    def card(self, row: int) -> list[str]:
        """The product's wishes, hard then soft."""
        return [self.wishes[wish] for wish in self.cards[:, row].tolist() if wish >= 0]

    def category_of(self, row: int) -> int:
        return int(self.category_starts.searchsorted(row, "right")) - 1

    def category_rows(self, category: int) -> slice:
        return slice(*self.category_starts[category : category + 2].tolist())

    def frequency(self, term: str) -> int:
        """How many products hold a term of `agent.text`."""
        at = self.term_ids.get(term)
        return 0 if at is None else self._starts[at + 1] - self._starts[at]

    def postings(self, term: str) -> tuple[NDArray[np.int32], NDArray[np.uint16]]:
        """The rising rows of the products that hold a term, and its place in each (see `postings`)."""
        at = self.term_ids.get(term)
        run = slice(0) if at is None else slice(self._starts[at], self._starts[at + 1])
        return self._arrays["posting_rows"][run], self._arrays["posting_places"][run]

    def _prominent(self, term: str) -> tuple[NDArray[np.int32], NDArray[np.uint16]]:
        rows, places = self.postings(term)
        kept = np.flatnonzero(places)
        return rows[kept], places[kept]

    def holds(self, term: str, rows: NDArray[np.intp]) -> NDArray[np.bool_]:
        """Whether each of a few products holds a term anywhere."""
        return among(rows, self.postings(term)[0])

    def of_kind(self, term: str) -> NDArray[np.int32]:
        """The products filed under a term or, if no category has it, with it in the title."""
        rows, places = self.postings(term)
        filed = rows[places & IN_PATH > 0]
        return filed if len(filed) else rows[places & IN_TITLE > 0]


def among(rows: NDArray[np.intp], rising: NDArray[np.int32]) -> NDArray[np.bool_]:
    """Whether each of a few rows is one of many."""
    if not len(rising):
        return np.zeros(len(rows), np.bool_)
    found: NDArray[np.bool_] = rising.take(rising.searchsorted(rows.astype(np.int32)), mode="clip") == rows
    return found
