"""Mends a slip of one key, or a missing space, against the lexicon and the catalog's own words."""

import re
from functools import lru_cache
from string import ascii_lowercase

from ..index.index import Index
from ..text import term
from .phrases import Phrases

_SHORTEST, _LONGEST = 4, 20
_LEXICON_SHARE = 0.02
"""A word of the lexicon counts as if this share of the catalog held it."""
_RARE_SHARE = 0.001
_DOMINANCE = 200
"""Catalogs hold typos too: a rare word yields to a neighbour that is this many times as common."""
_KEYS = {
    letter: (column + row / 3, row)
    for row, letters in enumerate(("qwertyuiop", "asdfghjkl", "zxcvbnm"))
    for column, letter in enumerate(letters)
}
_NEAR = {
    letter: {other for other, (x, y) in _KEYS.items() if abs(x - here[0]) < 1.1 and abs(y - here[1]) <= 1}
    for letter, here in _KEYS.items()
}
_UNLIKELY = 0.03
_RUN_TOGETHER = 0.1
_LETTERS = re.compile("[a-z]+")


class Speller:
    """`correct(word)` gives the likeliest intended words, which are usually the word itself."""

    def __init__(self, index: Index, phrases: Phrases) -> None:
        self._index = index
        self._phrases = phrases
        self.words = phrases.words.union(index.words)
        self.correct = lru_cache(maxsize=8192)(self._correct)

    def _correct(self, word: str) -> tuple[str, ...]:
        if word in self._phrases.words or not (_SHORTEST <= len(word) <= _LONGEST and _LETTERS.fullmatch(word)):
            return (word,)
        own = self._index.frequency(term(word))
        if own > _RARE_SHARE * self._index.size:
            return (word,)
        options: list[tuple[float, tuple[str, ...]]] = [
            (likelihood * self._commonness(other), (other,))
            for likelihood, others in _slips(word)
            for other in others & self.words
        ]
        for halves in ((word[:at], word[at:]) for at in range(_SHORTEST - 1, len(word) - _SHORTEST + 1)):
            if self.words.issuperset(halves):
                options.append((_RUN_TOGETHER * min(map(self._commonness, halves)), halves))
        weight, best = max(options, default=(0.0, (word,)))
        return best if weight > max(_DOMINANCE * own, self._commonness(word), _UNLIKELY) else (word,)

    def _commonness(self, word: str) -> float:
        listed = self._phrases.knows(word)
        return self._index.frequency(term(word)) + listed * max(_LEXICON_SHARE * self._index.size, 5)


def _slips(word: str) -> list[tuple[float, set[str]]]:
    """What may have been meant, in two grades of likelihood."""
    cuts = [(word[:at], word[at:]) for at in range(len(word) + 1)]
    likely = {head + tail[1] + tail[0] + tail[2:] for head, tail in cuts[:-2]}
    likely |= {head + letter + tail for head, tail in cuts[1:] for letter in ascii_lowercase}
    likely |= {head + letter + tail[1:] for head, tail in cuts[1:-1] for letter in _NEAR[tail[0]]}
    likely |= {head + tail[1:] for head, tail in cuts[1:-1] if _NEAR[tail[0]] & {head[-1], tail[1:2]}}
    unlikely = {head + letter + tail[1:] for head, tail in cuts[:-1] for letter in ascii_lowercase}
    unlikely |= {head + tail[1:] for head, tail in cuts[:-1]} | {letter + word for letter in ascii_lowercase}
    return [(1.0, likely - {word}), (_UNLIKELY, unlikely - {word} if len(word) > _SHORTEST else set())]
