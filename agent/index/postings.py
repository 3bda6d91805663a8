"""For each term, the products that hold it and where: in the card, the title, the category or only the text."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import count, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..cache import pack_text
from ..lexicon.spellings import PART_QUALITIES, PARTS
from ..text import denied_term, joined, part_term, rounded_term, term, terms, words

Ints = NDArray[np.int64]

SLOTS = 4
"""Bits 0 to 3 of a place: the wishes of the card that hold the term."""
BREVITY = (0, 1 << 4, 3 << 4, 7 << 4)
"""The shortest such wish is long, medium, short or one word. Each level holds the last, so that places join by OR."""
IN_PATH, IN_PARENT, IN_LEAF = 1 << 7, 3 << 7, 7 << 7
IN_TITLE = 1 << 10
PLACE_BITS = 11

_ROW_BITS = 26
_PARTS = terms(PARTS)
_QUALITIES = terms(PART_QUALITIES)


def brevity(lengths: Ints) -> Ints:
    """The level of `BREVITY` for wishes of so many terms."""
    return 3 - np.searchsorted([1, 3, 8], lengths)


def spread(starts: Ints, picks: NDArray[Any]) -> tuple[Ints, Ints]:
    """Join the runs `starts[pick]:starts[pick + 1]`. Gives each element's position, and the index of its pick."""
    first = starts[picks]
    lengths = starts[picks + 1] - first
    owners = np.repeat(np.arange(len(picks)), lengths)
    return np.arange(len(owners)) + (first - np.cumsum(lengths) + lengths)[owners], owners


def offsets(lengths: Sequence[int] | NDArray[Any]) -> Ints:
    """Where each run starts, and where the last ends."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


class PostingsBuilder:
    """Each distinct run of non-blank characters is analysed once; the rest is array work."""

    def __init__(self) -> None:
        self.term_ids: defaultdict[str, int] = defaultdict(count().__next__)
        self._chunk_ids: defaultdict[str, int] = defaultdict(count().__next__)
        self._chunk_starts = array("q", [0])
        self._chunk_terms = array("q")
        self._word_terms: dict[str, int] = {}
        self._terms: list[str] = []
        self._keys: list[Ints] = []
        self._quality_ids = [self.term_ids[quality] for quality in _QUALITIES]
        self._part_ids = [self.term_ids[part] for part in _PARTS]
        self._pairs = np.array([[self.term_ids[part_term(one, part)] for part in _PARTS] for one in _QUALITIES])

    def analyse(self, texts: Iterable[str]) -> tuple[Ints, Ints]:
        """The term ids of all the texts in a row, and for each the index of its text."""
        chunks: list[int] = []
        ends = []
        for text in texts:
            chunks += map(self._chunk_ids.__getitem__, joined(text.lower()).split())
            ends.append(len(chunks))
        self._analyse_new_chunks()
        positions, owners = spread(np.frombuffer(self._chunk_starts, np.int64), np.array(chunks, np.int64))
        text_of_chunk = np.repeat(np.arange(len(ends)), np.diff(ends, prepend=0)) if ends else owners
        return np.frombuffer(self._chunk_terms, np.int64)[positions], text_of_chunk[owners]

    def with_parts(self, found: Ints, owners: Ints) -> tuple[Ints, Ints]:
        """Add a term for each "leather upper" or "upper: leather", keeping the texts in order."""
        qualities, parts = np.full((2, len(self.term_ids)), -1, np.int8)
        qualities[self._quality_ids] = range(len(_QUALITIES))
        parts[self._part_ids] = range(len(_PARTS))
        at = np.flatnonzero(parts[found] >= 0)
        before, after = np.maximum(at - 1, 0), np.minimum(at + 1, len(found) - 1)
        beside = np.where((qualities[found[before]] >= 0) & (owners[before] == owners[at]), before, after)
        keep = (qualities[found[beside]] >= 0) & (owners[beside] == owners[at])
        at, beside = at[keep], beside[keep]
        pairs = self._pairs[qualities[found[beside]], parts[found[at]]]
        return np.insert(found, at, pairs), np.insert(owners, at, owners[at])

    def denials(self, found: Ints, owners: Ints) -> tuple[Ints, Ints]:
        """A term for each "no wires" or "nickel free", with the index of its text."""
        nearby = []
        for cue, steps in (("no", (1, 2)), ("free", (-1, -2))):
            cues = np.flatnonzero(found == self.term_ids[cue])[:, None]
            at = np.clip(cues + steps, 0, len(found) - 1)
            nearby.append(at[owners[at] == owners[cues]])
        at = np.concatenate(nearby)
        return self._derived(found[at], denied_term), owners[at]

    def with_rounded(self, found: Ints, owners: Ints) -> tuple[Ints, Ints]:
        """Add "about 8" for each 8.37, keeping the texts in order."""
        rounded = self._derived(found, rounded_term)
        at = np.flatnonzero(rounded >= 0)
        return np.insert(found, at, rounded[at]), np.insert(owners, at, owners[at])

    def add(self, fields: Iterable[tuple[Ints, Ints, Ints | int]]) -> None:
        """Record terms, their rows and their places. All that concerns one row must come in one call."""
        keys = np.concatenate([(found << _ROW_BITS | rows) << PLACE_BITS | place for found, rows, place in fields])
        keys.sort()
        if len(keys):
            firsts = np.flatnonzero(np.diff(keys >> PLACE_BITS, prepend=-1))
            self._keys.append(np.bitwise_or.reduceat(keys, firsts))

    def arrays(self) -> dict[str, NDArray[Any]]:
        """The postings, the terms, and the words as the catalog spells them."""
        keys = np.concatenate([np.empty(0, np.int64), *self._keys])
        self._keys.clear()
        keys.sort()
        starts = np.searchsorted(keys, np.arange(len(self.term_ids) + 1) << _ROW_BITS + PLACE_BITS)
        places = keys.astype(np.uint16) & (1 << PLACE_BITS) - 1
        keys >>= PLACE_BITS
        return {
            "terms": pack_text(self.term_ids),
            "words": pack_text(word for word in self._word_terms if word.isalpha()),
            "posting_starts": starts,
            "posting_rows": keys.astype(np.int32) & (1 << _ROW_BITS) - 1,
            "posting_places": places,
        }

    def _derived(self, found: Ints, derive: Callable[[str], str | None]) -> Ints:
        """The id of the term derived from each, or -1."""
        distinct, inverse = np.unique(found, return_inverse=True)
        self._terms += _newest(self.term_ids, len(self._terms))
        derived = [derive(self._terms[each]) for each in distinct.tolist()]
        return np.array([self.term_ids[each] if each else -1 for each in derived], np.int64)[inverse]

    def _analyse_new_chunks(self) -> None:
        for chunk in _newest(self._chunk_ids, len(self._chunk_starts) - 1):
            for word in words(chunk):
                if (known := self._word_terms.get(word)) is None:
                    known = self._word_terms[word] = self.term_ids[found] if (found := term(word)) else -1
                if known >= 0:
                    self._chunk_terms.append(known)
            self._chunk_starts.append(len(self._chunk_terms))


def _newest(ids: dict[str, int], known: int) -> list[str]:
    """The keys after the first `known`, without a walk over those."""
    return list(islice(reversed(ids), len(ids) - known))[::-1]
