"""A shop's table as kit-format rows."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from harness.inputs.jsonfile import Record
from harness.inputs.refusal import Flaw
from harness.inputs.shop.columns import Columns
from harness.inputs.shop.gather import Gatherer
from harness.inputs.shop.item import Item
from harness.inputs.shop.kinds import derived_categories
from harness.inputs.shop.wishes import derived_features
from harness.inputs.table import Table
from protocol import jsontext
from protocol.card import NO_CATEGORY

_GAPS = {
    "features": "No bullets in {share} products: their wishes come from tags, options, description and title.",
    "categories": "No category in {share} products: it is taken from the title or the tags.",
    "kind": f'No category can be found for {{share}} products: the customer asks for a "{NO_CATEGORY}".',
    "ratings": "No number of ratings in {share} products: they count as equally popular.",
}


def kit_records(name: str, table: Table, mapping: Mapping[str, str], notes: list[str]) -> Iterator[Record]:
    """The table's products. `notes` has been added to once the last is read. Raises `BadInput`."""
    try:
        columns = Columns(table.names, mapping)
    except Flaw as flaw:
        raise flaw.at(name, table.header) from None
    gatherer = Gatherer(name, columns)
    notes += columns.notes() + gatherer.read(table.records(columns.used))
    total, derive = len(gatherer.items), not columns.are_the_kits
    gaps: Counter[str] = Counter()
    for product_id in list(gatherer.items):
        item = gatherer.items.pop(product_id)
        if derive:
            gaps.update(_fill_gaps(item))
        row = _kit_row(item)
        yield Record(item.place, row, jsontext.dumps(row))
    notes += [note.format(share=f"{gaps[gap]:,} of {total:,}") for gap, note in _GAPS.items() if gaps[gap]]


def _fill_gaps(item: Item) -> Iterator[str]:
    """Derive what the item lacks, and name each gap."""
    if not item.categories:
        item.categories = derived_categories(item)
        yield "categories" if item.categories else "kind"
    if not item.features:
        item.features, item.tags = derived_features(item), []
        yield "features"
    if item.rating_number is None:
        yield "ratings"


def _kit_row(item: Item) -> dict[str, Any]:
    options = {name: ", ".join(values) for name, values in {**item.options, "Tags": item.tags}.items() if values}
    row = {
        "parent_asin": item.id,
        "title": item.title or None,
        "features": item.features,
        "description": item.description,
        "price": item.price,
        "categories": item.categories,
        "details": item.details | options,
        "average_rating": item.average_rating,
        "rating_number": item.rating_number,
        "store": item.store or None,
    }
    if item.skus:
        row["skus"] = list(item.skus)
    if item.published is False:
        row["published"] = False
    return row
