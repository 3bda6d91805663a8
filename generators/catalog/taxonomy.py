"""The category tree: as many names as the kit's catalog has, with the same spread of sizes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

import numpy as np

from generators.apportion import apportion
from generators.catalog.goods import Goods, load_goods

ROOT = "Clothing, Shoes & Jewelry"

# (rank, products) in a catalog of 50,000; between them the curve is straight on log-log axes.
_SIZE_CURVE = ((1, 1354), (4, 1030), (12, 645), (54, 210), (150, 85), (300, 30), (558, 8), (881, 1.5), (1115, 0.9))
_LARGEST = (
    "T-Shirts, Wrist Watches, Fashion Sneakers, Casual Dresses, Graphic Tees, Blouses, Loafers, Pendant Necklaces, "
    "Ankle Boots, Slippers, Dangle Earrings, Road Running Shoes, Sunglasses, Tunics, Flats, Pullovers, Hoodies, "
    "Baseball Caps, Pumps, Stud Earrings, Pajama Sets, Leggings, Costumes, Everyday Bras, Wallets, Statement Rings"
)
_DEPARTMENTS = {"W": ("Women",) * 9, "M": ("Men",) * 6, "G": ("Girls",), "B": ("Boys",)}
_AISLES = ("Outlet", "Clearance", "New Arrivals", "Gift Shop")
_SIZE_AISLES = {"Women": ("Plus-Size", "Petite"), "Men": ("Big & Tall",)}
# Side aisles are mostly the long tail, but a few of them outgrow a main shelf.
_AISLE_HANDICAP = 7


@dataclass(frozen=True, slots=True)
class Category:
    """`paths` pairs each department with its full path, repeated by weight. All end in the same two names."""

    goods: Goods
    noun: str
    paths: list[tuple[str, tuple[str, ...]]]


def categories() -> list[Category]:
    """The same categories for every seed, largest first."""
    rng, largest = Random(0), _LARGEST.split(", ")
    ranked: list[tuple[float, Category]] = []
    for goods in load_goods():
        for shelf, entries in goods.shelves.items():
            for entry in entries:
                leaf, _, codes = entry.partition(":")
                departments = [name for code in codes or _DEPARTMENTS for name in _DEPARTMENTS[code]]
                main, *others = _placements(goods, shelf, leaf, departments)
                ranked.append((largest.index(leaf) - len(largest) if leaf in largest else rng.random(), main))
                ranked.extend((rng.random() ** 0.7 * _AISLE_HANDICAP, other) for other in others)
    ranked.sort(key=lambda pair: pair[0])
    return [category for _, category in ranked[: int(_SIZE_CURVE[-1][0])]]


def category_sizes(count: int) -> list[int]:
    """How many of `count` products each of `categories()` holds. In a small catalog many hold none."""
    ranks, sizes = np.log(_SIZE_CURVE).T
    curve = np.exp(np.interp(np.log(np.arange(1, _SIZE_CURVE[-1][0] + 1)), ranks, sizes))
    return apportion(count, curve.round().tolist())


def _placements(goods: Goods, shelf: str, leaf: str, departments: list[str]) -> Iterator[Category]:
    """The leaf on its own shelf, then in each side aisle that also carries it."""
    noun = leaf if goods.plural else _singular(leaf)
    trail = dict.fromkeys((goods.section, shelf, leaf))
    yield Category(goods, noun, [(name, (ROOT, name, *trail)) for name in departments])
    for aisle in _AISLES:
        yield Category(goods, noun, [(name, (ROOT, name, aisle, leaf)) for name in departments])
    for name in dict.fromkeys(departments):
        yield Category(goods, noun, [(name, (ROOT, "Specialty Shops", name, leaf))])
        for aisle in _SIZE_AISLES.get(name, ()) if goods.section == "Clothing" else ():
            yield Category(goods, noun, [(name, (ROOT, name, aisle, leaf))])


def _singular(leaf: str) -> str:
    return re.sub(r"(?<=ss|ch)es$|s$", "", leaf.replace("Scarves", "Scarfs"))
