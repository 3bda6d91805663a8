"""A listing's searchable fields, and how much a match in each is worth."""

from protocol.product import Product

FIELD_WEIGHTS = {"title": 6.0, "categories": 4.0, "features": 2.5, "details": 2.5, "store": 1.5, "description": 1.0}
"""The kit's own weights."""


def field_texts(product: Product) -> list[str]:
    """The text of each field, in the order of `FIELD_WEIGHTS`."""
    return [Product("", getattr(product, name)).text() for name in FIELD_WEIGHTS]
