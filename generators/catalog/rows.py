"""Writes each product's row."""

from collections.abc import Iterator
from random import Random
from typing import Any

from faker import Faker

_KINDS = {
    "Clothing": ("T-Shirts", "Sweaters", "Jackets", "Hoodies", "Shorts", "Jeans", "Socks", "Pajamas"),
    "Shoes": ("Sneakers", "Boots", "Sandals", "Loafers", "Slippers"),
    "Jewelry": ("Necklaces", "Rings", "Earrings", "Bracelets"),
}
_MATERIALS = {
    "Clothing": ("Cotton", "Polyester", "Wool", "Rayon"),
    "Shoes": ("Leather", "Canvas", "Suede"),
    "Jewelry": ("Sterling Silver", "Stainless Steel", "Brass"),
}
_COLORS = ("Black", "White", "Blue", "Red", "Green", "Navy", "Beige")
_STYLES = ("Classic", "Casual", "Vintage", "Lightweight", "Everyday", "Modern")
_USES = ("travel", "the office", "weekends", "parties", "holidays", "school")


def rows(count: int, seed: int) -> Iterator[dict[str, Any]]:
    """The catalog's rows."""
    rng, fake = Random(seed), Faker()
    fake.seed_instance(seed)
    names = [fake.last_name() for _ in range(500)]
    for number in rng.sample(range(16**8), count):
        group, who = rng.choice(list(_KINDS)), rng.choice(("Women", "Men", "Girls", "Boys"))
        kind, material, style = rng.choice(_KINDS[group]), rng.choice(_MATERIALS[group]), rng.choice(_STYLES)
        store, line = f"{rng.choice(names)} & Co", rng.choice(names)
        yield {
            "parent_asin": f"F0{number:08X}",
            "title": f"{store} {who} {line} {style} {material} {kind}, {rng.choice(_COLORS)}",
            "features": [material, "Imported", f"{style} {line} {kind.lower()} for {rng.choice(_USES)}"],
            "description": [],
            "price": rng.randrange(8, 90) + 0.99 if rng.random() < 0.21 else None,
            "categories": ["Clothing, Shoes & Jewelry", who, group, kind],
            "details": {"Department": who},
            "average_rating": rng.randrange(30, 51) / 10,
            "rating_number": 1 + int(rng.lognormvariate(2.5, 2.4)),
            "store": store,
        }
