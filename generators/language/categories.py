"""A shop's category as a shopper names it."""

import re
from functools import lru_cache

from generators.dialogue.dice import Dice
from generators.language.kinds import DEPARTMENTS, KINDS, QUALIFIERS
from generators.language.words import FUNCTION_WORDS, with_article
from protocol.card import NO_CATEGORY

_WORD = re.compile(r"[^\W_]+")
_LONGEST_KIND = 4
_ROOT = "shoes & jewelry "
_HEADINGS = DEPARTMENTS | set(QUALIFIERS)
_APPAREL = _HEADINGS | {kind.split()[-1] for kind in KINDS if kind.endswith("s")}
_PEOPLE = ("women", "men", "girls", "boys")
_PAIRED = re.compile(
    r"\b(?:pants|shorts|jeans|trousers|leggings|tights|socks|boots|shoes|sandals|sneakers|slippers|heels|gloves|mittens|"
    r"earrings|\w*glasses|goggles|headphones|earbuds|scissors|johns)$"
)
_UNCOUNTED = re.compile(r"(?:wear|ware|gear|jewelry|clothing|furniture|equipment|food|goods|supplies|accessories|ics)$")
_ENDS_IN_IE = re.compile(r"\b(?:(?:neck)?t|p|cook|mov|hood|bean|boot|brown|scrunch)ies$")


def everyday_category(category: str, dice: Dice) -> str:
    """Keeps who or what it is for. A category of other goods keeps its last words, in the singular."""
    names, qualifier = _read(category.lower())
    name = dice.pick(names)
    if not qualifier:
        return name
    return f"{name}{',' if re.search(',| for | to ', name) else ''} {dice.pick(QUALIFIERS[qualifier])}"


@lru_cache(maxsize=4096)
def _read(category: str) -> tuple[tuple[str, ...], str | None]:
    """The names for it, and its qualifier."""
    if category == NO_CATEGORY:
        return ("something", "a particular item"), None
    rest = category.removeprefix(_ROOT)
    words = _WORD.findall(rest.replace("'", ""))
    for start in range(max(len(words) - _LONGEST_KIND, 0), len(words)):
        kind = " ".join(words[start:])
        names = KINDS.get(kind) or KINDS.get(f"{kind}s") or KINDS.get(f"{kind}es")
        # The word before must end a clothing shop's heading: "Fish Tanks" and "Water Pumps" are not for wearing.
        if names and (start == 0 or words[start - 1] in _APPAREL or words[start - 1] in words[start:]):
            return names, _qualifier(words[:start])
    if words and words[-1] in _PEOPLE:
        topic = " ".join(dict.fromkeys(words[:-1]))
        return ((f"some {topic} things", f"some {topic} gear") if topic else ("something to wear",)), words[-1]
    if len(words) == 2 and words[0] in KINDS and not words[1].endswith("s"):
        return (_counted(f"{words[1]} {words[0]}"),), None
    if rest != category:
        return (f"something from the {rest} range",), None
    return (_last_words(rest),), _qualifier(words[:-1])


def _qualifier(words: list[str]) -> str | None:
    return next((word for word in words if word in QUALIFIERS), None)


def _last_words(category: str) -> str:
    """`a coffee maker` for `kitchen & dining coffee makers`, `some pots or pans` for `cookware pots & pans`."""
    *before, last = category.split() or [""]
    if len(before) > 1 and before[-1] in ("&", "and"):
        return f"some {before[-2]} or {last}"
    if before and _describes(before[-1], last):
        return _counted(f"{before[-1]} {last}")
    return _counted(last) if last else "something"


def _describes(word: str, noun: str) -> bool:
    """A heading or a plural before the last word ends the parent category. "Shorts set" is one name."""
    if word in _HEADINGS or word in FUNCTION_WORDS or word == noun:
        return False
    return noun in ("set", "sets") or not re.search("[^s]s$", word)


def _counted(name: str) -> str:
    if _PAIRED.search(name):
        return f"a pair of {name}"
    if _UNCOUNTED.search(name):
        return f"some {name}"
    if name.endswith("ies") and not _ENDS_IN_IE.search(name):
        return with_article(f"{name[:-3]}y")
    return with_article(re.sub(r"(?:(?<=ch|sh|ss)|(?<=x))es$|(?<![su])s$", "", name))
