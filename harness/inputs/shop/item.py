"""A shop's product, gathered from its row and the rows of its variants."""

from typing import Any

import msgspec

from harness.inputs.refusal import Place


class Item(msgspec.Struct, gc=False):
    """What the file itself says of a product. Nothing here is derived."""

    id: str
    place: Place
    title: str = ""
    features: list[str] = []
    description: list[str] = []
    bullets: list[str] = []
    """The paragraphs of the description that are list items."""
    price: float | None = None
    categories: list[str] = []
    details: dict[str, Any] = {}
    options: dict[str, dict[str, None]] = {}
    """The values, in order, that the variants have for Color, Size and the like."""
    tags: list[str] = []
    average_rating: float | None = None
    rating_number: int | None = None
    store: str = ""
    skus: dict[str, None] = {}
    published: bool | None = None

    def absorb(self, variant: "Item") -> None:
        """Take in another row of this product: its options and SKUs, a lower price, and whatever was still empty."""
        for name, values in variant.options.items():
            self.options.setdefault(name, {}).update(values)
        self.skus.update(variant.skus)
        if variant.price is not None and (not self.price or 0 < variant.price < self.price):
            self.price = variant.price
        self.published = self.published or variant.published if variant.published is not None else self.published
        for field in self.__struct_fields__:
            if getattr(self, field) in (None, "", [], {}):
                setattr(self, field, getattr(variant, field))
