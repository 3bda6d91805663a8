"""The lexicon as one table from phrases to what they mean."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from ..lexicon.cues import ATTRIBUTE_NAMES, CUES
from ..lexicon.facets import FACETS, RECIPIENTS
from ..lexicon.filler import EVERYDAY, FILLER, IDIOMS
from ..lexicon.kinds import KINDS, OTHER_NAMES
from ..lexicon.paraphrases import PARAPHRASES
from ..lexicon.spellings import GLUE, SAME
from ..text import stem, term, terms
from .numbers import NUMBER_WORDS

Terms = tuple[tuple[str, ...], ...]

_EVERYDAY_WEIGHT = 0.6
_RECIPIENT_WEIGHT = 0.7
_INFLECTED = ("value", "word", "filler", "want", "name", "refuse", "money")
"""The roles that a word keeps in any form. "Limit" is a cue, but "limited" is not."""
_CHOICE = re.compile(r"\(([^)]*)\)")


class Sense(NamedTuple):
    """`role` is a key of `CUES`, or `value` (of an attribute), `word` (of no known one), `name` or `filler`."""

    role: str
    attribute: str = "feature"
    terms: Terms = ()
    weight: float = 1.0


FILLER_SENSE = Sense("filler")


class Phrases:
    """Single words match as written or else by stem; longer phrases match by stem."""

    def __init__(self) -> None:
        self.words: set[str] = {*SAME.split(), *NUMBER_WORDS}
        """Every word of the lexicon, as spelt."""
        self._exact: dict[str, Sense] = {}
        self._senses: dict[str, Sense] = {}
        self._plainest: dict[str, str] = {}
        self._beginnings: set[str] = set()
        for phrase, sense in _entries():
            self._add(phrase.split(), sense)

    def match(self, words: list[str], keys: list[str], start: int) -> tuple[Sense | None, int]:
        """The sense of the longest phrase at `start`, and where it ends. `keys` holds `key` of each word."""
        phrase = keys[start]
        best = self._exact.get(words[start]) or self._senses.get(phrase), start + 1
        for end in range(start + 1, len(keys)):
            if phrase not in self._beginnings:
                break
            phrase = f"{phrase} {keys[end]}"
            if sense := self._senses.get(phrase):
                best = sense, end + 1
        return best

    def knows(self, word: str) -> bool:
        """Whether the lexicon has this word in any form."""
        return word in self.words or key(word) in self._senses

    def _add(self, words: list[str], sense: Sense) -> None:
        self.words.update(words)
        keys = list(map(key, words))
        if len(words) == 1:
            self._exact[words[0]] = sense
            if sense.role not in _INFLECTED:
                return
            # Of the words with one stem, the plainest speaks for the unlisted forms: "colors" is not "colorful".
            if len(words[0]) > len(self._plainest.get(keys[0], words[0])):
                return
            self._plainest[keys[0]] = words[0]
        self._senses[" ".join(keys)] = sense
        self._beginnings.update(" ".join(keys[:end]) for end in range(1, len(keys)))


@cache
def phrases() -> Phrases:
    """The table, built once."""
    return Phrases()


def key(word: str) -> str:
    """What a word is matched by. The ways of saying no differ in a message, though not in a listing."""
    found = term(word)
    return stem(word) if found in ("", "no") else found


def _entries() -> Iterator[tuple[str, Sense]]:
    """A later entry wins over an earlier one."""
    for word in (*GLUE.split(), *FILLER.split(), *_expand(IDIOMS)):
        yield word, FILLER_SENSE
    for word in EVERYDAY.split():
        yield word, Sense("word", terms=_needs(word), weight=_EVERYDAY_WEIGHT)
    for role, text in CUES.items():
        yield from ((phrase, Sense(role)) for phrase in _expand(text))
    for attribute, text in ATTRIBUTE_NAMES.items():
        yield from ((phrase, Sense("name", attribute)) for phrase in _expand(text))
    for attribute, text in (*FACETS.items(), ("category", KINDS)):
        for phrase in _expand(text):
            yield phrase, Sense("value", attribute, tuple((each,) for each in terms(phrase)))
    for attribute, text in (*PARAPHRASES.items(), ("category", OTHER_NAMES)):
        for line in text.strip().splitlines():
            said, _, meant = line.partition(">")
            sense = Sense("value", attribute, _needs(meant))
            yield from ((phrase, sense) for phrase in _expand(said))
    for audience, text in RECIPIENTS.items():
        sense = Sense("value", "audience", _needs(audience), _RECIPIENT_WEIGHT)
        yield from (
            (phrase, sense) for who in _expand(text) for phrase in _expand(f"(shopping |buying |)for (my|a|) {who}")
        )
        yield from ((phrase, sense) for who in _expand(text) for phrase in _expand(f"my {who} (needs|is after)"))
        young = sense._replace(terms=_needs(audience.partition("|")[0]))
        yield from ((phrase, young) for who in _expand(text) for phrase in _expand(f"(my|a) (young|little) {who}"))


def _needs(meant: str) -> Terms:
    groups = (tuple(dict.fromkeys(terms(group.replace("|", " ")))) for group in meant.split())
    return tuple(filter(None, groups))


def _expand(text: str) -> Iterator[str]:
    for pattern in re.split(r"[,\n]", text):
        for choice in product(*(piece.split("|") for piece in _CHOICE.split(pattern))):
            if phrase := "".join(choice).strip():
                yield phrase
