"""Assembles each row, with the gaps, oddities and near-twin listings of the kit's catalog."""

from collections.abc import Iterator
from typing import Any

from generators.catalog.copywriter import Copywriter
from generators.catalog.design import Design, Designer
from generators.catalog.dice import Dice
from generators.catalog.layout import layout
from generators.catalog.names import Names
from generators.catalog.taxonomy import Category, categories
from generators.family import text_hash

Row = dict[str, Any]

_NO_FEATURES = 0.104
_NO_DESCRIPTION = 0.478
_NO_DETAILS = 0.033
_NO_STORE = 0.006
_NO_PRICE = 0.79
_STRING_PRICE = 117 / 50_000
_TWIN = 0.03
_SHADE_IN_TITLE = 0.54
_SIZE_IN_TITLE = 0.3

_SHADES = (
    *("Black",) * 9,
    *("White", "Blue", "Red") * 3,
    *("Green", "Brown", "Pink", "Grey") * 2,
    *("Gray", "Purple", "Yellow", "Orange", "Navy Blue", "Light Pink", "Dark Green"),
    *("Navy", "Beige", "Khaki", "Ivory", "Burgundy", "Teal", "Olive", "Charcoal"),
)
_DEPARTMENT_SPELLINGS = {
    "Women": ("womens", "Womens"),
    "Men": ("mens", "Mens"),
    "Girls": ("girls", "Girls"),
    "Boys": ("boys", "Boys"),
}


def rows(count: int, seed: int) -> Iterator[Row]:
    """The catalog's rows. Memory holds three numbers a row, and the latest product of each category."""
    seed = text_hash(f"catalog {seed}")
    writer, tree = _RowWriter(count, seed), categories()
    for product_id, index, ratings in layout(count, seed):
        yield writer.row(product_id, index, tree[index], ratings)


class _RowWriter:
    def __init__(self, count: int, seed: int) -> None:
        dice = Dice(seed)
        self._pick, self._roll = dice.pick, dice.roll
        self._names = Names(seed + 1)
        self._designer = Designer(dice, self._names, count)
        self._copywriter = Copywriter(dice)
        self._latest: dict[int, tuple[Design, str, list[str], list[str]]] = {}

    def row(self, product_id: str, index: int, category: Category, ratings: int) -> Row:
        """A new product, or now and then the category's latest one again in another shade or size."""
        roll = self._roll
        is_twin = roll() < _TWIN and index in self._latest
        if not is_twin:
            self._latest[index] = self._product(category)
        design, title, features, description = self._latest[index]
        if roll() < _SHADE_IN_TITLE:
            title = f"{title}, {self._pick(_SHADES)}"
        if is_twin or roll() < _SIZE_IN_TITLE:
            title = f"{title}, {self._pick(design.goods.sizes)}"
        return {
            "parent_asin": product_id,
            "title": title,
            "features": features.copy(),
            "description": description.copy(),
            "price": None if roll() < _NO_PRICE else self._price(design),
            "categories": list(design.path),
            "details": {} if roll() < _NO_DETAILS else self._details(design),
            "average_rating": self._average_rating(ratings),
            "rating_number": ratings,
            "store": None if roll() < _NO_STORE else design.brand,
        }

    def _product(self, category: Category) -> tuple[Design, str, list[str], list[str]]:
        design, copywriter = self._designer.design(category), self._copywriter
        features = [] if self._roll() < _NO_FEATURES else copywriter.bullets(design)
        description = [] if self._roll() < _NO_DESCRIPTION else copywriter.description(design)
        return design, copywriter.title(design), features, description

    def _price(self, design: Design) -> float | str:
        roll = self._roll
        dollars = int(design.goods.price * (0.4 + roll() * roll() * 2.4))
        price = (100 * dollars + self._pick((99, 99, 99, 95, 50, 0))) / 100
        if roll() < _STRING_PRICE / (1 - _NO_PRICE):
            return self._pick(("—", f"from {price:.2f}"))
        return price

    def _details(self, design: Design) -> dict[str, str]:
        roll = self._roll
        details = {"Is Discontinued By Manufacturer": "No"} if roll() < 0.25 else {}
        if (packed := roll()) < 0.75:
            details["Package Dimensions" if packed < 0.56 else "Product Dimensions"] = self._dimensions(design)
        if roll() < 0.56:
            details["Item model number"] = f"{design.line[:3].upper()}-{int(roll() * 90_000) + 10_000}"
        if roll() < 0.9:
            details["Department"] = self._pick(_DEPARTMENT_SPELLINGS[design.department])
        details["Date First Available"] = self._pick(self._names.dates)
        if roll() < 0.48:
            details["Manufacturer"] = design.brand
        return details

    def _dimensions(self, design: Design) -> str:
        roll = self._roll
        ounces = design.goods.ounces * (0.6 + 0.8 * roll())
        side = 3 * ounces**0.4
        weight = f"{ounces:.2f} Ounces" if ounces < 16 else f"{ounces / 16:.2f} Pounds"
        return f"{side * (1 + roll()):.1f} x {side:.1f} x {side * (0.1 + 0.3 * roll()):.1f} inches; {weight}"

    def _average_rating(self, ratings: int) -> float:
        """An average of few ratings is coarse and may be poor; one of many settles near 4.4."""
        if ratings <= 2:
            return sum(self._pick((1, 2, 3, 4, 4, 5, 5, 5, 5, 5)) for _ in range(ratings)) / ratings
        spread = 0.6 + 3 / ratings**0.5
        return min(50, int(44.5 + 10 * spread * (self._roll() * (1 - self._roll() ** 2) * 1.2 - 0.55))) / 10
