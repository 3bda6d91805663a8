"""A shop's category as a shopper names it."""

import re
from functools import lru_cache

from generators.dialogue.dice import Dice
from generators.language.kinds import DEPARTMENTS, KINDS, QUALIFIERS
from generators.language.words import with_article
from protocol.card import NO_CATEGORY

_WORD = re.compile(r"[^\W_]+")
_LONGEST_KIND = 4
_APPAREL = DEPARTMENTS | set(QUALIFIERS) | {kind.split()[-1] for kind in KINDS}
_ROOT = "shoes & jewelry "
_PAIRS = ("pants", "shorts", "glasses", "phones", "buds", "goods", "supplies", "accessories", "scissors", "ss", "us")


def everyday_category(category: str, dice: Dice) -> str:
    """Keeps who or what it is for. A category of other goods keeps its last words, in the singular."""
    names, qualifier = _read(category.lower())
    name = dice.pick(names)
    if not qualifier:
        return name
    return f"{name}{',' if ' for ' in name or ',' in name else ''} {dice.pick(QUALIFIERS[qualifier])}"


@lru_cache(maxsize=4096)
def _read(category: str) -> tuple[tuple[str, ...], str | None]:
    if category == NO_CATEGORY:
        return ("something", "a particular item"), None
    under_root = category.startswith(_ROOT)
    category = category.removeprefix(_ROOT)
    words = _WORD.findall(category.replace("'", ""))
    for start in range(max(len(words) - _LONGEST_KIND, 0), len(words)):
        # The word before must be a clothing shop's too: "Fish Tanks" and "Water Pumps" are not for wearing.
        if (names := KINDS.get(" ".join(words[start:]))) and (start == 0 or words[start - 1] in _APPAREL):
            return names, next((word for word in words[:start] if word in QUALIFIERS), None)
    if words and words[-1] in ("women", "men", "girls", "boys"):
        rest = " ".join(dict.fromkeys(words[:-1]))
        return ((f"some {rest} things", f"some {rest} gear") if rest else ("something to wear",)), words[-1]
    if len(words) == 2 and words[0] in KINDS and not words[1].endswith("s"):
        return (_last_words(f"{words[1]} {words[0]}"),), None
    if under_root:
        return (f"something from the {category} range",), None
    if len(words) > 1 and words[0] in QUALIFIERS and words[1] not in QUALIFIERS:
        return (_last_words(category.partition(" ")[2] or category),), words[0]
    return (_last_words(category),), None


def _last_words(category: str) -> str:
    """`a coffee maker` for `kitchen & dining coffee makers`, `pots or pans` for `cookware pots & pans`."""
    words = category.split()
    if len(words) > 2 and words[-2] in ("&", "and"):
        return f"some {words[-3]} or {words[-1]}"
    name = " ".join(dict.fromkeys(words[-2:]))
    if not name.endswith("s") or name.endswith(_PAIRS):
        return f"some {name}" if name else "something"
    return with_article(re.sub(r"(?<=ch|sh|ss)es$|(?<=x)es$|s$", "", re.sub(r"(?<=[^aeiou][^oksv])ies$", "y", name)))
