"""A category or a wish in very few words."""

import re

from generators.dialogue.acts import Wish
from generators.dialogue.dice import Dice
from generators.language.prose import claims
from generators.language.words import FUNCTION_WORDS, NEGATIONS, SALES_TALK

_FILLERS = FUNCTION_WORDS | {"&", "pair"}
_LEAD = re.compile(r"^(?:that's|that|with an?|with|in an?|in|made of|made from) ")
_DETAIL = re.compile(r"([a-z ]{1,40}): ?([^:]{1,50})")
_TIMES = re.compile(r"(?<=\d) x (?=\d)")
_SHARE = re.compile(r"\d[\d.]{0,5} ?% ?([a-z]{3,})(?=[,;/+]| \d| and |$)")


def category_keywords(category: str) -> list[str]:
    """The last two words, which name the kind of product."""
    words = _telling(category) or category.split()
    return list(dict.fromkeys(reversed(words)))[:2][::-1]


def wish_keywords(wish: Wish, most: int, dice: Dice) -> list[str]:
    """At most `most` words that still mean the wish, or part of it."""
    if 0 < len(own := _LEAD.sub("", wish.words).split()) <= most:
        return own
    text = wish.text.lower()
    if detail := _DETAIL.fullmatch(text):
        key, value = detail[1], _TIMES.sub("x", detail[2])
        denied = ["not", *_telling(key)[:1]] if value in ("no", "none", "false") else None
        text = " ".join(denied) if denied else key if value in ("yes", "true") else value
    if len(text.split()) <= most:
        return text.split()
    if NEGATIONS.isdisjoint(text.split()) and (fibers := _SHARE.findall(text)):
        return list(dict.fromkeys(fibers))[:most]
    found = claims(text)
    phrases = [*(phrase for phrase in found.phrases[:1] if len(phrase) > 1), *map(str.split, found.benefits[:2])]
    if fitting := [phrase for phrase in phrases if len(phrase) <= most]:
        return list(dice.pick(fitting))
    # The first words, so that nothing is said without the negation before it.
    return ([word for word in _telling(text) if word not in SALES_TALK] or text.split())[:most]


def _telling(text: str) -> list[str]:
    words = (word.strip(",.;:") for word in text.lower().split())
    return [word for word in words if word and word not in _FILLERS]
