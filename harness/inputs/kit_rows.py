"""Kit-format rows, checked and reduced to listings.

Two keys are footfall's own, and the kit ignores them: `skus`, other ids that count as the product, and
`"published": false`.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from generators.listing import Listing, listing_of
from harness.inputs.jsonfile import Record
from harness.inputs.refusal import Flaw, Place, refusal, repeated_product, shown
from harness.inputs.session_row import id_text
from protocol import jsontext
from protocol.product import Product


class KitRows:
    """Gathers one catalog's listings while its lines pass through."""

    def __init__(self, name: str) -> None:
        self.listings: dict[str, Listing] = {}
        self._name = name
        self._seen: dict[str, tuple[Place, int]] = {}
        self._owners: dict[str, str | None] = {}
        """The product of each SKU, or None where several claim it."""

    def checked(self, records: Iterable[Record]) -> Iterator[bytes]:
        """Each record's line, once it has been taken in. Raises `BadInput`."""
        for place, row, line in records:
            try:
                self._add(place, row)
            except Flaw as flaw:
                raise flaw.at(self._name, place) from None
            yield line
        if not self.listings:
            remedy = "Name a file with one product a row, or make one with `footfall generate catalog`."
            raise refusal(self._name, None, "the file is empty: it holds no products", remedy)

    def aliases(self) -> dict[str, str]:
        """The product of each SKU that names exactly one, and is not itself a product's id."""
        return {sku: owner for sku, owner in self._owners.items() if owner and sku not in self.listings}

    def notes(self) -> list[str]:
        """What the user should know about the products that were taken in."""
        published = [listing for listing in self.listings.values() if listing.published]
        alike = Counter((listing.category, listing.card) for listing in published)
        twins = sum(count for count in alike.values() if count > 1)
        shared = [sku for sku, owner in self._owners.items() if owner is None]
        notes = [f"Products that the customer cannot tell apart, by category or wish: {twins:,} of {len(published):,}."]
        if hidden := len(self.listings) - len(published):
            notes.append(f"Unpublished, and so never a target: {hidden:,} of {len(self.listings):,} products.")
        if shared:
            notes.append(
                f"SKUs that several products share count as none: {len(shared):,}, such as {shown(shared[0])}."
            )
        return notes

    def _add(self, place: Place, row: dict[str, Any]) -> None:
        if "parent_asin" not in row:
            raise Flaw("parent_asin is missing", "Give every product its id under that key.")
        product_id = id_text(row["parent_asin"], "parent_asin")
        mark = hash(jsontext.dumps(sorted(row.items())))
        if earlier := self._seen.get(product_id):
            if earlier[1] != mark:
                raise repeated_product(product_id, earlier[0])
            return
        categories = row.get("categories")
        if categories and isinstance(categories, int | float):
            raise Flaw(f"categories is {shown(categories)}", 'Write it as a list, such as ["Women", "Dresses"].')
        self._seen[product_id] = place, mark
        self.listings[product_id] = listing_of(Product.from_row(row), published=row.get("published") is not False)
        if isinstance(skus := row.get("skus"), list):
            for sku in (str(sku) for sku in skus if sku):
                self._owners[sku] = product_id if self._owners.get(sku, product_id) == product_id else None
