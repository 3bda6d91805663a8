"""Cuts a message into mentions: the catalog's own phrases, the lexicon's, numbers, punctuation and other words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from ..index.index import Index
from ..lexicon.cues import ORDINALS
from ..text import WORD, fold, stem, term, words
from .contrasts import POSITIVE
from .numbers import NUMBER_WORDS, read_number
from .phrases import FILLER_SENSE, Terms, key, phrases
from .spelling import Speller

THINGS = ("value", "word", "number")
"""The roles of the mentions that may describe a product."""

_TOKEN = re.compile(rf"{WORD}|[.!?;\n]+|[,:()–—$€£%#<>/]|(?<=\d) ?- ?(?=[$€£\d])| - ")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_CHILDS_AGE = re.compile(r"\b(?:[2-9]|1[0-2])[ -](?:years?|yrs?)[ -]old")
_THOUSAND = re.compile(r"\b(?:under|below|to|than|around|about|max) \$?(\d{1,2}(?:\.\d)?)k\b(?! gold)")
_AND_UP = re.compile(r"([$€£]\d{1,9})\+")
_BY = re.compile(r"(?<=\d)[x×](?=\d{1,3}(?:[x×.]\d|\b))")
_IS = re.compile(
    r"\b(?!(?:it|that|what|there|here|let|he|she|who|how)['’])([a-z]+)['’]s"
    r"(?= (?:out|not|no|fine|ok|okay|better|best|probably|too|a|an|more|good|great|just|really|also)\b)",
    re.IGNORECASE,
)
_START = re.compile(r"(?<![^\s\"'(:])\S")
_MARKS = {"$": "money", "€": "money", "£": "money", "<": "under", ">": "over", "/": "or", "%": "unit", "#": "filler"}
_MARKS |= {"-": "to", "–": "to"} | dict.fromkeys([",", ":", "(", ")", "—", " - "], "pause")
_ORDINALS = {word: place for place, word in enumerate(ORDINALS.split(), 1)} | {"last": -1, "top": 1}
_POINTED_AT = frozenset(["one", "ones", "item", "option", "product", "pair", "result", "suggestion", "choice"])
_AFTER_ORDINAL = _POINTED_AT | {"", "is", "looks", "but", "and", "or", "in", ",", ".", "please", "two", "three"}
_AFTER_ORDINAL |= {"isnt", "doesnt", "wont", "was", "seems", "has", "costs"}
_OBJECTS = ("a", "an", "some", "me", "myself", "up")
_LETTER_SIZES = {"s": "small", "m": "medium", "l": "large"}
_LAST_PLACE = 99
_LONG_QUOTE = 25
_MENDED_WEIGHT = 0.8
_NUMBER_WEIGHT = 0.8


@dataclass(slots=True, eq=False)
class Mention:
    """`role` is that of a `Sense`, or `number`, `unit`, `to`, `ordinal`, `pause` or `stop`."""

    role: str
    text: str
    attribute: str = "feature"
    terms: Terms = ()
    weight: float = 1.0
    number: float = 0
    listed: bool = False
    """An unknown word that some product's title or card holds."""
    wish: int | None = None
    category: int | None = None


class Scanner:
    """Knows the words of one catalog."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._phrases = phrases()
        self._speller = Speller(index, self._phrases)
        self._key = lru_cache(maxsize=8192)(key)
        names = (part for leaf in set(index.category_leaves) for part in re.split(r"&|/|\band\b", leaf))
        nouns = {found[-1] for name in names if (found := words(name))}
        self._plain_nouns = {noun.removesuffix("s") for noun in nouns}
        """A cooler or a warmer may be a product."""
        self._kinds = set(map(term, nouns))
        self._plurals = {term(noun) for noun in nouns if noun.endswith("s")}

    def scan(self, message: str) -> list[Mention]:
        """The mentions in order, ending with a stop."""
        mentions: list[Mention] = []
        done = 0
        for start, quote in self._quotes(message):
            mentions += self._scan(message[done:start])
            mentions.append(quote)
            done = start + len(quote.text)
        mentions += self._scan(message[done:])
        for name, mention in pairwise(mentions):
            if name.role == "name":
                _label(mention, name.attribute)
        return [*mentions, Mention("stop", "")]

    def _quotes(self, message: str) -> Iterator[tuple[int, Mention]]:
        """A listing's words are taken whole, so that its "Do Not Bleach" is not the shopper's denial."""
        done = 0
        for match in _START.finditer(message):
            if (start := match.start()) < done:
                continue
            wish = self._index.wishes.longest_at(message, start)
            category = self._index.categories.longest_at(message, start) if match[0].isupper() else None
            said = "" if wish is None else self._index.wishes[wish]
            if category is not None and len(name := self._index.categories[category]) >= len(said) and " " in name:
                yield start, Mention("value", name, "category", category=category)
                done = start + len(name)
            elif _is_quote(said, opens=start < 2 or message[start - 2] in ".!?"):
                yield start, Mention("value", said, wish=wish)
                done = start + len(said)

    def _scan(self, text: str) -> Iterator[Mention]:
        plain = _CHILDS_AGE.sub("young", _THOUSANDS.sub("", _BY.sub(" x ", fold(_IS.sub(r"\1 is", text)))))
        typed = _TOKEN.findall(_AND_UP.sub(r"\1 or more", _THOUSAND.sub(_in_full, plain)))
        tokens = [word for token in typed for word in ((token,) if token in POSITIVE else self._speller.correct(token))]
        as_typed = set(typed)
        keys = list(map(self._key, tokens))
        at = 0
        while at < len(tokens):
            mention, end = self._mention(tokens, keys, at)
            if mention.role == "word" and tokens[at] not in as_typed:
                mention.weight *= _MENDED_WEIGHT
            yield mention
            at = end

    def _mention(self, tokens: list[str], keys: list[str], at: int) -> tuple[Mention, int]:
        token = tokens[at]
        if not token[0].isalnum():
            if token == "#" and (pointed := _ordinal(tokens, at)):
                return pointed
            return Mention(_MARKS.get(token) or _MARKS.get(token.strip(), "stop"), token), at + 1
        sense, end = self._phrases.match(tokens, keys, at)
        if end == at + 1 and (special := _ordinal(tokens, at) or _number(tokens, at)):
            return special
        if end == at + 1 < len(tokens) and (whole := self._compound(token, tokens[end])):
            return self._mention([whole], [self._key(whole)], 0)[0], end + 1
        if end == at + 1 and token in POSITIVE and tokens[at - 1 : at] != ["no"] and token not in self._plain_nouns:
            mention = self._mention([POSITIVE[token]], [self._key(POSITIVE[token])], 0)[0]
            mention.text, mention.weight = token, 1.0
            return mention, end
        if sense is None:
            return self._word(token), end
        text = token if end == at + 1 else " ".join(tokens[at:end])
        if sense.attribute == "category" and text == token and _is_verb(tokens, at):
            return Mention(FILLER_SENSE.role, text), end
        if sense.attribute == "category" and text == token and _is_participle(token, self._phrases.words):
            return Mention("word", text, terms=sense.terms), end
        if sense.role == "word" and token.endswith("s") and keys[at] in self._plurals:
            return Mention("value", text, "category", sense.terms), end
        return Mention(sense.role, text, sense.attribute, sense.terms, sense.weight), end

    def _compound(self, first: str, second: str) -> str | None:
        """The one word that listings make of "sweat shirt" or "hand bag"."""
        if len(first) < 3 or len(second) < 3 or (whole := first + second) not in self._speller.words:
            return None
        sense, _ = self._phrases.match([whole], [self._key(whole)], 0)
        return whole if sense and sense.role == "value" else None

    def _word(self, token: str) -> Mention:
        found = term(token)
        if found in self._kinds:
            return Mention("value" if found in self._plurals else "word", token, "category", ((found,),))
        if len(token) > 2 and self._index.is_brand(found) and token.isalpha():
            return Mention("word", token, "brand", ((found,),))
        if not found:
            return Mention(FILLER_SENSE.role, token)
        return Mention("word", token, terms=((found,),), listed=len(self._index.prominent(found)[0]) > 0)


def _in_full(amount: re.Match[str]) -> str:
    """ "Under 2k" is money, unlike "14k gold"."""
    return f"{amount[0].split()[0]} ${float(amount[1]) * 1000:.0f}"


def _is_verb(tokens: list[str], at: int) -> bool:
    """As in "out to bag a bargain" or "can you ring up"."""
    return 0 < at < len(tokens) - 1 and tokens[at - 1] in ("to", "you") and tokens[at + 1] in _OBJECTS


def _is_participle(token: str, listed: set[str]) -> bool:
    """ "Belted" and "toying" have the stems of products, and name none."""
    return token.endswith(("ed", "ing")) and token not in listed and f"{token}s" not in listed


def _label(mention: Mention, attribute: str) -> None:
    """The word after "size", "color" or "brand" is one."""
    if attribute == "size" and mention.text in _LETTER_SIZES:
        mention.role, mention.terms = "word", ((term(_LETTER_SIZES[mention.text]),),)
    if attribute in ("size", "color", "brand") and mention.role in ("word", "number" if attribute == "size" else ""):
        mention.attribute, mention.weight = attribute, 1.0


def _is_quote(said: str, *, opens: bool) -> bool:
    """Whether a wish found in a message is too particular to have been said by chance."""
    if len(said) >= _LONG_QUOTE:
        return True
    return not said.isalpha() and len(said) > 5 and (said[opens:] != said[opens:].lower() or ":" in said)


def _ordinal(tokens: list[str], at: int) -> tuple[Mention, int] | None:
    """ "The second one", "the 2nd", "number 2" or "#2"."""
    token, before = tokens[at], tokens[at - 1] if at else ""
    end = at + 1
    if token in ("#", "number", "option") and end < len(tokens) and "model" not in tokens:
        found = read_number([tokens[end], "inch"], 0)
        if found and found[0] in range(1, _LAST_PLACE + 1):
            return Mention("ordinal", tokens[end], number=found[0]), end + 1
    if token.isdecimal() and len(token) <= 2 and tokens[end : end + 1] in (["st"], ["nd"], ["rd"], ["th"]):
        place, end = int(token), end + 1
    elif not (place := _ORDINALS.get(token, 0)):
        return None
    after = tokens[end] if end < len(tokens) else ""
    if after in _POINTED_AT or (before in ("the", "and", "or") and after in _AFTER_ORDINAL and token != "top"):
        return Mention("ordinal", token, number=place), end
    return None


def _number(tokens: list[str], at: int) -> tuple[Mention, int] | None:
    if not (tokens[at][0].isdigit() or tokens[at] in NUMBER_WORDS) or not (found := read_number(tokens, at)):
        return None
    value, end = found
    text = stem(f"{value:.2f}")
    return Mention("number", text, terms=((text,),), weight=_NUMBER_WEIGHT, number=value), end
