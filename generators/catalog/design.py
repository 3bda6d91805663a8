"""The facts of one product. Its title, bullets, description and details all draw on them, so they agree."""

from zlib import crc32

import msgspec

from generators.catalog.dice import Dice
from generators.catalog.goods import Goods
from generators.catalog.names import Names
from generators.catalog.taxonomy import Category

_MOODS = ("Classic", "Casual", "Vintage", "Modern", "Elegant", "Essential", "Simple", "Heritage", "Urban", "Timeless")
_PRODUCTS_PER_BRAND = 25
_PURE_SHARE = 0.3
_HIDES = ("Leather", "Suede", "Nubuck")
_BLEND_SHARES = (*range(50, 99), *range(55, 100, 5), *(60, 65, 80, 90, 92, 95, 95, 95) * 3)


class Design(msgspec.Struct, gc=False):
    """`thing` is how running text names the product: "these ankle boots"."""

    goods: Goods
    department: str
    path: tuple[str, ...]
    noun: str
    thing: str
    brand: str
    line: str
    mood: str
    cut: str
    material: str
    composition: str
    touches: list[tuple[str, str]]


class Designer:
    """Invents the products of a catalog of `count` rows."""

    def __init__(self, dice: Dice, names: Names, count: int) -> None:
        self._dice, self._names = dice, names
        self._brands_per_section = count / _PRODUCTS_PER_BRAND + 3

    def design(self, category: Category) -> Design:
        """A new product of this category."""
        pick, goods = self._dice.pick, category.goods
        department, path = pick(category.paths)
        material = pick(goods.materials)
        # A few brands have many products, and each keeps to one section of the shop.
        brand = crc32(goods.section.encode()) + int(self._dice.roll() ** 2 * self._brands_per_section)
        spare = goods.touches.copy()
        return Design(
            goods,
            department,
            path,
            category.noun,
            f"{'these' if goods.plural else 'this'} {category.noun.lower()}",
            self._names.brand(brand),
            pick(self._names.lines[department]),
            pick(_MOODS),
            pick(goods.cuts),
            material,
            self._composition(goods, material),
            [spare.pop(int(self._dice.roll() * len(spare))) for _ in range(4)],
        )

    def _composition(self, goods: Goods, material: str) -> str:
        if not goods.blends:
            return material
        blend = self._dice.pick(goods.blends)
        if blend == material or self._dice.roll() < _PURE_SHARE:
            return f"100% {material}"
        if material in _HIDES:
            return f"{material} and {blend}"
        share = self._dice.pick(_BLEND_SHARES)
        if blend in ("Spandex", "Elastane") and share < 75:
            share += 24
        return f"{share}% {material}, {100 - share}% {blend}"
