"""What free listing text claims: the benefits that it names and its key phrases, leaving out all that it denies."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from generators.language.benefits import BENEFITS
from generators.language.tables import options
from generators.language.words import FUNCTION_WORDS, NEGATING_ENDINGS, NEGATIONS, SALES_TALK, tokens

_LONGEST_BENEFIT = 3
_LONGEST_PHRASE = 3
_SENTENCE_ENDS = frozenset(".;!?)】")
_IMITATIONS = frozenset(("faux", "fake", "imitation", "simulated", "artificial", "vegan"))
_IDIOMS = frozenset(
    options("running time|running water|soft close|soft drink|range hood|cooker hood|warm white|warm water|warm iron")
)
"""Phrases that hold a benefit's word and mean something else."""
_FIRST_WORDS = frozenset(key.split()[0] for key in (*BENEFITS, *_IDIOMS))
_SKIPPED = FUNCTION_WORDS | SALES_TALK


class Claims(NamedTuple):
    """Both are in the text's order."""

    benefits: tuple[str, ...]
    """Keys of `BENEFITS`, one for each meaning."""
    phrases: tuple[tuple[str, ...], ...]
    """Runs of telling words that are no benefit, those of several words first."""


@lru_cache(maxsize=16384)
def claims(text: str) -> Claims:
    """Read one wish."""
    benefits: dict[tuple[str, ...], str] = {}
    runs: list[list[str]] = [[]]
    for word in _affirmed(tokens(text)):
        if word in BENEFITS:
            benefits.setdefault(BENEFITS[word], word)
        if word[0].isdigit():
            runs.append([word])
        elif word in BENEFITS or word in _SKIPPED or not word[0].isalpha() or (len(word) < 3 and word.isascii()):
            runs.append([])
        else:
            runs[-1] += word.split()
    phrases = dict.fromkeys(phrase for run in runs if (phrase := _noun_phrase(run)))
    return Claims(tuple(benefits.values()), tuple(sorted(phrases, key=lambda phrase: len(phrase) < 2)))


def _affirmed(words: list[str]) -> Iterator[str]:
    """The words, a benefit's as one. A negation silences the rest of its sentence: "not for diving, pool or sauna"."""
    at, denied = 0, False
    while at < len(words):
        word = _benefit_at(words, at) or words[at]
        at += word.count(" ") + 1
        denied = word in NEGATIONS or (denied and word not in _SENTENCE_ENDS)
        if word in _IMITATIONS or (at < len(words) and words[at] in NEGATING_ENDINGS):
            at += 1
            yield ","
        else:
            yield "," if denied else word


def _benefit_at(words: list[str], at: int) -> str | None:
    if words[at] not in _FIRST_WORDS:
        return None
    phrases = (" ".join(words[at : at + length]) for length in range(_LONGEST_BENEFIT, 1, -1))
    return next((phrase for phrase in phrases if phrase in BENEFITS or phrase in _IDIOMS), None)


def _noun_phrase(run: list[str]) -> tuple[str, ...]:
    while run and len(run[-1]) > 5 and run[-1].endswith(("ly", "ed", "ful", "able", "ive", "ous", "est")):
        run.pop()
    if run and run[0][0].isdigit():
        # A number means something only with its unit: "12 cups".
        return tuple(run[:_LONGEST_PHRASE]) if len(run) > 1 else ()
    return tuple(run[-_LONGEST_PHRASE:])
