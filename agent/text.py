"""From text to terms, the same way for catalogs and messages."""

import re
import unicodedata
from functools import lru_cache

import Stemmer

from .lexicon.spellings import GLUE, SAME, UNSTEMMED

WORD = r"\d+(?:\.\d+)?(?![^\W_])|\d+(?:\.\d+)?(?=[a-z]{1,6}\b)|[^\W_]+"
"""A number apart from its unit, or a run of letters and digits."""

_WORDS = re.compile(WORD)
_T_SHIRT = re.compile(r"\bt-shirt")
_MODEST = re.compile(r"[0-9]{1,3}(\.[0-9]+)?")
_MARKS = re.compile("[\u0300-\u036f'’‘ʼ`]")
_stem = Stemmer.Stemmer("english", 0).stemWord


def fold(text: str) -> str:
    """Lower case, with no accents and no apostrophes."""
    if text.isascii():
        return text.lower().replace("'", "")
    return _MARKS.sub("", unicodedata.normalize("NFKD", text.replace("´", "").replace("™", " "))).lower()


def joined(lowered: str) -> str:
    """With "man made" as one word, since it has nothing to do with men."""
    return lowered.replace("man made", "manmade").replace("man-made", "manmade")


def words(text: str) -> list[str]:
    """The folded words of a text."""
    return _WORDS.findall(_T_SHIRT.sub("tee shirt", joined(fold(text))))


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """What the forms of a folded word share."""
    if word[0].isdigit():
        return word.rstrip("0").rstrip(".") or "0" if "." in word else word
    return UNSTEMMED.get(word) or str(_stem(word))


_GLUE = frozenset(GLUE.split())
_SAME = {stem(word): stem(line.split()[0]) for line in SAME.strip().splitlines() for word in line.split()}


def term(word: str) -> str:
    """The one term for a folded word, its forms and its exact synonyms. It is empty for words like "the"."""
    if word in _GLUE:
        return ""
    root = stem(word)
    return _SAME.get(root, root)


def terms(text: str) -> list[str]:
    """The terms of a text, in order."""
    return [found for word in words(text) if (found := term(word))]


def part_term(quality: str, part: str) -> str:
    """The term for a quality of one part, such as a leather lining."""
    return f"{quality}@{part}"


def denied_term(denied: str) -> str:
    """The term for a listing that says "no wires" or "nickel free"."""
    return f"no {denied}"


def rounded_term(number: str) -> str | None:
    """The term that a number shares with those near it, or None for anything but a modest number."""
    return f"about {float(number) + 0.001:.0f}" if _MODEST.fullmatch(number) else None
