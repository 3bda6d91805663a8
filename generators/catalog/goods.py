"""The kinds of goods that a catalog sells, read from the TOML files in `words/`.

Each table there describes goods that share their words. Lists are written as comma-separated text.

| Key | Holds |
|---|---|
| `section`, `shelves` | The category path. A shelf lists leaves; `Blouses:WG` limits one to women and girls |
| `plural` | Whether one product is spoken of in the plural, like boots |
| `price`, `ounces` | Typical values |
| `materials`, `blends` | Main materials with their weights, and what they are mixed with |
| `basics` | Stock bullets that many sellers share. A product takes at most one from each list |
| `cuts`, `touches` | Title words. A product has one cut and a few touches, each with the clause that explains it |
| `feels`, `uses`, `pairs`, `sizes` | What the material is like, where the product is worn, with what, and its sizes |
"""

import tomllib
from dataclasses import dataclass
from itertools import permutations
from pathlib import Path
from typing import Any


@dataclass(frozen=True, slots=True)
class Goods:
    """One table, with weights spelled out as repeats and short lists joined into ready phrases."""

    section: str
    shelves: dict[str, list[str]]
    plural: bool
    price: float
    ounces: float
    materials: list[str]
    blends: list[str]
    basics: list[list[str]]
    cuts: list[str]
    touches: list[tuple[str, str]]
    feels: list[str]
    uses: list[str]
    use_lists: list[str]
    pairs: list[str]
    sizes: list[str]


def load_goods() -> list[Goods]:
    """Every table, in a fixed order."""
    paths = sorted(Path(__file__).with_name("words").glob("*.toml"))
    return [_goods(table) for path in paths for table in tomllib.loads(path.read_text(encoding="utf-8")).values()]


def _goods(table: dict[str, Any]) -> Goods:
    uses = table["uses"].split(", ")
    return Goods(
        section=table["section"],
        shelves={shelf: leaves.split(", ") for shelf, leaves in table["shelves"].items()},
        plural=table.get("plural", False),
        price=table["price"],
        ounces=table["ounces"],
        materials=[material for material, weight in table["materials"].items() for _ in range(weight)],
        blends=table["blends"].split(", ") if "blends" in table else [],
        basics=[choices.split(", ") for choices in table["basics"]],
        cuts=table["cuts"].split(", "),
        touches=list(table["touches"].items()),
        feels=[f"{a} and {b}" for a, b in permutations(table["feels"].split(", "), 2)],
        uses=uses,
        use_lists=[f"{a}, {b} and {c}" for a, b, c in permutations(uses, 3)],
        pairs=[f"{a} or {b}" for a, b in permutations(table["pairs"].split(", "), 2)],
        sizes=table["sizes"].split(", "),
    )
