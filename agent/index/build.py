"""Builds the index's arrays from the products."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from protocol.attributes import ATTRIBUTES, wish_kind
from protocol.card import category_name, intent_card
from protocol.product import Product

from ..cache import Arrays, pack_text
from ..catalog import no_collection
from .phrasebook import prefix_links
from .postings import (
    BREVITY,
    IN_LEAF,
    IN_PARENT,
    IN_PATH,
    IN_TITLE,
    SLOTS,
    Ints,
    PostingsBuilder,
    brevity,
    offsets,
    spread,
)

_AGENT = Path(__file__).parent.parent
SOURCES = [
    _AGENT / name
    for name in ("index/build.py", "index/postings.py", "index/phrasebook.py", "text.py", "lexicon/spellings.py")
]

_BATCH = 2000
_MAX_TITLE = 200
_BRAND_SHARE = 0.4
"""A term is a brand if it is in the store's name for this share of the products that hold it."""


def build_index(products: Sequence[Product]) -> Arrays:
    """`products` must be in the order of `read_products`."""
    with no_collection():
        builder = PostingsBuilder()
        cards = [intent_card(product).wishes for product in products]
        wishes = sorted({wish for card in cards for wish in card})
        ids = {wish: at for at, wish in enumerate(wishes)}
        slots = np.array([[ids[wish] for wish in card] + [-1] * (SLOTS - len(card)) for card in cards], np.int32)
        lengths = _add_postings(builder, products, wishes, slots)
        branded = np.bincount(builder.analyse(str(product.store or "") for product in products)[0])
        postings = builder.arrays()
        return {
            **_facts(products),
            **_categories(products),
            **postings,
            "brand_terms": np.flatnonzero(branded > _BRAND_SHARE * np.diff(postings["posting_starts"])[: len(branded)]),
            "cards": slots.T.copy(),
            "wishes": pack_text(wishes),
            "wish_links": prefix_links(wishes),
            "wish_kinds": np.array([*(ATTRIBUTES.index(wish_kind(wish)) for wish in wishes), -1], np.int8),
            "card_lengths": np.append(lengths, 0).astype(np.uint8)[slots.T.copy()],
        }


def category_levels(product: Product) -> tuple[str, str, str]:
    """The path above the category's name, then the two halves of the name."""
    name = category_name(product)
    parts = [part.strip() for entry in product.categories or () for part in str(entry).split(",")]
    leaf = next((part for part in reversed(parts) if part and name.endswith(part)), name)
    above = parts[2:] if parts[:2] == ["Clothing", "Shoes & Jewelry"] else parts
    return " ".join(above), name.removesuffix(leaf).strip(), leaf


def _add_postings(
    builder: PostingsBuilder, products: Sequence[Product], wishes: list[str], slots: NDArray[np.int32]
) -> Ints:
    """Returns the number of terms in each wish."""
    wish_terms, owners = builder.analyse(wishes)
    lengths = np.bincount(owners, minlength=len(wishes))
    wish_terms, owners = builder.with_rounded(*builder.with_parts(wish_terms, owners))
    starts = offsets(np.bincount(owners, minlength=len(wishes)))
    wish_places = np.array(BREVITY)[brevity(lengths)]
    for first in range(0, len(products), _BATCH):
        batch = products[first : first + _BATCH]
        fields: list[tuple[Ints, Ints, Ints | int]] = []
        text = builder.analyse(map(_own_text, batch))
        fields += [(found, rows + first, 0) for found, rows in (builder.with_parts(*text), builder.denials(*text))]
        found, rows = builder.analyse(f"{product.title or ''} {product.store or ''}" for product in batch)
        fields.append((found, rows + first, IN_TITLE))
        levels = zip(*map(category_levels, batch), strict=True)
        for texts, place in zip(levels, (IN_PATH, IN_PARENT, IN_LEAF), strict=True):
            found, rows = builder.analyse(texts)
            fields.append((found, rows + first, place))
        for slot, column in enumerate(slots[first : first + _BATCH].T):
            filled = np.flatnonzero(column >= 0)
            positions, picks = spread(starts, column[filled])
            rows = filled[picks]
            fields.append((wish_terms[positions], rows + first, wish_places[column[rows]] | 1 << slot))
        builder.add(fields)
    return lengths


def _own_text(product: Product) -> str:
    """Without the categories, whose root would make every product a shoe."""
    return Product("", product.title, product.features, product.description, details=product.details).text()


def _facts(products: Sequence[Product]) -> dict[str, NDArray[Any]]:
    titles = [str(product.title or "")[:_MAX_TITLE].encode(errors="surrogatepass") for product in products]
    stores: dict[str, int] = {}
    return {
        "ids": pack_text(product.parent_asin for product in products),
        "titles": np.frombuffer(b"".join(titles), np.uint8),
        "title_starts": offsets(list(map(len, titles))),
        "popularity": np.array([product.popularity() for product in products], np.float32),
        "prices": np.array([product.amount() for product in products], np.float64),
        "store_of": np.array([stores.setdefault(str(each.store or ""), len(stores)) for each in products], np.int32),
        "stores": pack_text(stores),
    }


def _categories(products: Sequence[Product]) -> dict[str, NDArray[Any]]:
    firsts: dict[str, int] = {}
    for row, product in enumerate(products):
        firsts.setdefault(category_name(product), row)
    return {
        "categories": pack_text(firsts),
        "category_leaves": pack_text(category_levels(products[row])[2] for row in firsts.values()),
        "category_starts": np.array([*firsts.values(), len(products)]),
    }
