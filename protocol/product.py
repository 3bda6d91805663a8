"""One row of a kit-format catalog."""

from collections.abc import Mapping
from typing import Any

import msgspec


class Product(msgspec.Struct, gc=False):
    """Any field but the id may be null, empty or of an unexpected type, and each keeps its JSON value.

    A price of `19` and one of `19.0` are spoken differently, so nothing here is coerced.
    """

    parent_asin: str
    title: Any = None
    features: Any = None
    description: Any = None
    price: Any = None
    categories: Any = None
    details: Any = None
    average_rating: Any = None
    rating_number: Any = None
    store: Any = None

    @classmethod
    def from_row(cls, row: Mapping[str, Any]) -> "Product":
        """Raises `KeyError` for a row without an id."""
        return cls(str(row["parent_asin"]), *map(row.get, cls.__struct_fields__[1:]))

    def text(self) -> str:
        """Everything that the listing says, joined in the kit's order."""
        parts: list[str] = []
        for value in (self.title, self.features, self.details, self.description, self.categories, self.store):
            if isinstance(value, list):
                parts.extend(map(str, value))
            elif isinstance(value, dict):
                parts.extend([f"{key} {item}" for key, item in value.items()])
            elif value is not None:
                parts.append(str(value))
        return " ".join(parts)

    def popularity(self) -> int:
        """The number of ratings, or 0 where the row gives no usable count."""
        count = _number(self.rating_number)
        return int(count) if count is not None else 0

    def amount(self) -> float | None:
        """The price as a number: 12.99 for `12.99` and for `"from 12.99"`, None where there is none."""
        return _number(self.price)


def _number(value: object) -> float | None:
    if isinstance(value, str):
        value = value.removeprefix("from ").lstrip("$")
    elif not isinstance(value, int | float):
        return None
    try:
        number = float(value)
    except (ValueError, OverflowError):
        return None
    return number if 0 <= number < 1e15 else None
