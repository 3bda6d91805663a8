"""What the bench keeps of a product once the catalog has been read."""

import msgspec

from generators.family import family_hash
from protocol.card import Card, category_name, intent_card, mentioned
from protocol.product import Product


class Listing(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """One product's facts: enough to draw sessions, speak truthfully about it and show it in a report."""

    id: str
    title: str
    category: str
    card: Card
    mentions: tuple[str, ...]
    """Each of the kit's material and color words that the product's text holds anywhere."""
    store: str
    price: float | None
    popularity: int
    family: int
    published: bool = True
    """An unpublished product may be recommended, but is never a target."""


def listing_of(product: Product, *, published: bool = True) -> Listing:
    """Derive a product's facts."""
    title = str(product.title or "")
    mentions = mentioned(product.text())
    return Listing(
        product.parent_asin,
        title,
        category_name(product),
        intent_card(product, mentions),
        mentions,
        str(product.store or ""),
        product.amount(),
        product.popularity(),
        family_hash(title, product.parent_asin),
        published,
    )
