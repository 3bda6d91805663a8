"""What may truthfully be said of a target, and what is false of it."""

from functools import lru_cache

from generators.dialogue.acts import Wish
from generators.listing import Listing
from generators.script import Script
from protocol.card import COLORS, MATERIALS, Card

COLOR_PREFIX = "color: "

# Each word with those that would make it partly true. Grey has two spellings and "fabric" says too little.
_COLORS = {
    "black": "onyx ebony charcoal",
    "white": "ivory cream pearl",
    "blue": "navy denim teal turquoise indigo aqua sapphire",
    "red": "burgundy maroon wine ruby crimson scarlet",
    "pink": "rose fuchsia blush coral magenta",
    "green": "olive mint emerald jade teal sage camo",
    "brown": "khaki camel coffee chocolate taupe",
    "purple": "violet lavender lilac amethyst plum",
    "yellow": "gold mustard lemon",
    "orange": "coral apricot peach",
}
_MATERIALS = {
    "cotton": "denim canvas flannel jean",
    "polyester": "poly synthetic fleece microfiber",
    "leather": "suede hide nubuck sheepskin",
    "nylon": "polyamide synthetic",
    "wool": "merino cashmere alpaca",
    "spandex": "elastane lycra",
    "silk": "satin",
    "rayon": "viscose modal",
}
_HINTS = [(hint, word) for word, kin in (_COLORS | _MATERIALS).items() for hint in (word, *kin.split())]


def absent_colors(script: Script) -> list[str]:
    """Colors that the target's listing does not name or hint at, the commonest first."""
    hinted = _hinted(script.target, script.card)
    return [color for color in _COLORS if color not in hinted]


def absent_materials(script: Script) -> list[str]:
    """The same for materials."""
    hinted = _hinted(script.target, script.card)
    return [material for material in _MATERIALS if material not in hinted]


def plain_word(wish: str) -> str | None:
    """The one color or material that a wish consists of, if it does."""
    word = wish.removeprefix(COLOR_PREFIX)
    return word if word in (MATERIALS if word == wish else COLORS) else None


def rivals(script: Script, wish: str) -> list[Wish]:
    """False wishes that contradict a plain color or material wish. None for any other wish."""
    if (word := plain_word(wish)) in COLORS:
        return false_colors(script)
    if word in _MATERIALS:
        return [Wish(other, true=False) for other in absent_materials(script)]
    return []


def false_colors(script: Script) -> list[Wish]:
    """A wish for each color that the target is not."""
    return [Wish(COLOR_PREFIX + color, true=False) for color in absent_colors(script)]


@lru_cache(maxsize=64)
def _hinted(target: Listing, card: Card) -> set[str]:
    known = " ".join((target.title, target.category, *target.mentions, *target.card.wishes, *card.wishes)).lower()
    return {word for hint, word in _HINTS if hint in known}
