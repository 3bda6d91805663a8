"""Reads a table's rows into items, joining each product's variant rows."""

import re
from collections.abc import Iterable
from typing import Any

from harness.inputs.jsonfile import Record
from harness.inputs.refusal import Flaw, Place, place_name, repeated_product, shown
from harness.inputs.shop import cells, numbers
from harness.inputs.shop.columns import ATTRIBUTES, Columns
from harness.inputs.shop.item import Item
from harness.inputs.shop.markup import paragraphs

_TOTAL = re.compile(r"\s*(?:grand |sub)?(?:totals?|sum|summe|gesamt)[\s:]*", re.IGNORECASE)
_ID_LIKE = re.compile(r"(?=.*[\d_-])\w\S*")
_DIGIT = re.compile(r"\d")
_NO_OPTION = "Default Title"
_NO_KIND = ("simple", "variable", "variation", "grouped", "configurable", "uncategorized")


class Gatherer:
    """One file's items, in the order of their first rows."""

    def __init__(self, name: str, columns: Columns) -> None:
        self.items: dict[str, Item] = {}
        self._name = name
        self._columns = columns
        self._prices = numbers.Prices()
        self._rows_seen: set[int] = set()
        self._option_names: dict[tuple[str, str], str] = {}
        self._remarks: list[Place] = []
        self._variant_rows = 0

    def read(self, records: Iterable[Record]) -> list[str]:
        """Take in every row, and return the notes for the user. Raises `BadInput`."""
        used = self._columns.used
        for place, row, _ in records:
            mark = hash(str([row.get(column) for column in used]))
            if mark not in self._rows_seen:
                self._rows_seen.add(mark)
                try:
                    self._add(place, row)
                except Flaw as flaw:
                    raise flaw.at(self._name, place) from None
        notes = self._prices.settled(self._name)
        if self._variant_rows:
            notes.append(f"Rows of variants and images joined to their products: {self._variant_rows:,}.")
        if self._remarks:
            first = place_name(self._remarks[0])
            notes.append(f"Rows left out as remarks or totals: {len(self._remarks):,}, the first on {first}.")
        return notes

    def _add(self, place: Place, row: dict[str, Any]) -> None:
        given = {
            field: filled
            for field, columns in self._columns.of.items()
            if (filled := [(column, row[column]) for column in columns if not cells.is_blank(row.get(column))])
        }
        first = {field: filled[0][1] for field, filled in given.items()}
        own_id = cells.identifier(row.get(self._columns.of["id"][0]))
        product_id = cells.identifier(first.get("group")) or own_id
        if product_id not in self.items and _is_remark(row, first, at_top=not self.items):
            self._remarks.append(place)
            return
        if not own_id:
            remedy = "Give every row an id, or name another column with --map id=COLUMN."
            raise Flaw(f"the id ({shown(self._columns.of['id'][0])}) is missing", remedy)
        item = self._item(product_id, place, first)
        self._add_lists(item, given)
        self._add_variants(item, row, first)
        if own_id != product_id:
            item.skus[own_id] = None
        earlier = self.items.setdefault(product_id, item)
        if earlier is not item:
            if not self._is_variant(item, earlier, own_id):
                raise repeated_product(own_id, earlier.place)
            earlier.absorb(item)
            self._variant_rows += 1

    def _is_variant(self, item: Item, earlier: Item, own_id: str) -> bool:
        if own_id != item.id:
            return own_id not in earlier.skus
        same_title = item.title in ("", earlier.title) or not earlier.title
        if self._columns.id_is_handle or self._columns.options:
            return same_title
        if item.skus:
            return not item.skus.keys() <= earlier.skus.keys()
        parent_row = "group" in self._columns.of and bool(earlier.skus)
        new_option = any(values.keys() - earlier.options.get(name, ()) for name, values in item.options.items())
        return parent_row or (same_title and (new_option or len(item.options) > 1))

    def _item(self, product_id: str, place: Place, first: dict[str, Any]) -> Item:
        item = Item(product_id, place, cells.text(first.get("title")), store=cells.text(first.get("store")))
        item.price = self._prices.read(first.get("price"), place)
        item.categories = _categories(first.get("categories"), first.get("type"))
        if "average_rating" in first:
            item.average_rating = numbers.rating(first["average_rating"])
        if "rating_number" in first:
            item.rating_number = numbers.count(first["rating_number"])
        if flags := [cells.flag(first[field], field) for field in ("published", "status") if field in first]:
            item.published = all(flags)
        description = cells.unpacked(first.get("description"))
        if isinstance(description, str):
            found = list(paragraphs(description))
            item.description = [paragraph for paragraph, _ in found]
            item.bullets = [paragraph for paragraph, is_bullet in found if is_bullet]
        else:
            item.description = cells.entries(description, "")
        return item

    def _add_lists(self, item: Item, given: dict[str, list[tuple[str, Any]]]) -> None:
        for column, value in given.get("features", ()):
            item.features += cells.entries(value, "\n|•;," if "highlight" in column.casefold() else "\n|•;")
        for _, value in given.get("tags", ()):
            item.tags += cells.entries(value, "|;,\n")
        for column, value in given.get("details", ()):
            item.details.update(cells.pairs(value, column))
        for _, value in given.get("sku", ()):
            skus = cells.unpacked(value)
            _add_skus(item, skus if isinstance(skus, list) else [skus])
        for field in ATTRIBUTES:
            for _, value in given.get(field, ()):
                _add_option(item, field.title(), cells.entries(value, "|;"))

    def _add_variants(self, item: Item, row: dict[str, Any], first: dict[str, Any]) -> None:
        for name_column, value_column in self._columns.options:
            # Shopify names an option on the product's first row only.
            name = cells.text(row.get(name_column)) or self._option_names.get((item.id, name_column), "Option")
            self._option_names[item.id, name_column] = name
            _add_option(item, name, [cells.text(row.get(value_column))])
        for name, value in cells.pairs(first.get("options"), "Option"):
            _add_option(item, name, [cells.text(value)])
        variants = cells.unpacked(first.get("variants"))
        for variant in variants if isinstance(variants, list) else ():
            if isinstance(variant, dict):
                _add_skus(item, [variant.get("sku")])
                item.absorb(Item(item.id, item.place, price=self._prices.read(variant.get("price"), item.place)))


def _is_remark(row: dict[str, Any], first: dict[str, Any], *, at_top: bool) -> bool:
    """A footer, a heading between rows, a row of units under the header or one of totals, as people add to a sheet."""
    filled = [value for value in row.values() if not cells.is_blank(value)]
    if len(filled) <= 1:
        return not _ID_LIKE.fullmatch(str(first.get("id", "")).strip())
    if "id" in first and "title" in first:
        return False
    units = at_top and first.keys().isdisjoint(("id", "title")) and not _DIGIT.search(str(filled))
    return units or bool(_TOTAL.fullmatch(str(filled[0])))


def _categories(path: object, kind: object) -> list[str]:
    """The path, ending in the shop's own product type where that adds something. Google's numeric codes say nothing."""
    levels, kinds = (
        [level for level in cells.entries(value, ">›|") if not level.isdecimal() and level.casefold() not in _NO_KIND]
        for value in (path, kind)
    )
    if len(kinds) > 1:
        return kinds
    named = " ".join(levels[-2:]).casefold()
    return levels + [kind for kind in kinds if kind.casefold() not in named]


def _add_skus(item: Item, skus: list[Any]) -> None:
    item.skus.update(dict.fromkeys(filter(None, (cells.identifier(sku) for sku in skus if not cells.is_blank(sku)))))


def _add_option(item: Item, name: str, values: list[str]) -> None:
    if values := [value for value in values if value and value != _NO_OPTION]:
        item.options.setdefault(name, {}).update(dict.fromkeys(values))
