"""Finds the catalog's own phrases inside a message."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from protocol.card import MAX_WISH_LENGTH


def prefix_links(phrases: Sequence[str]) -> NDArray[np.int32]:
    """For each of the sorted phrases, the longest other one that it starts with, or -1."""
    links: list[int] = []
    for at, phrase in enumerate(phrases):
        link = at - 1
        while link >= 0 and not phrase.startswith(phrases[link]):
            link = links[link]
        links.append(link)
    return np.array(links, np.int32)


class Phrasebook:
    """Sorted, distinct phrases. A phrase's id is its place among them."""

    def __init__(self, phrases: list[str], links: NDArray[np.int32]) -> None:
        self.phrases = phrases
        self._links = links.data

    def __getitem__(self, phrase_id: int) -> str:
        return self.phrases[phrase_id]

    def __len__(self) -> int:
        return len(self.phrases)

    def find(self, phrase: str) -> int | None:
        """The id of exactly this phrase."""
        at = bisect_left(self.phrases, phrase)
        return at if at < len(self.phrases) and self.phrases[at] == phrase else None

    def longest_at(self, text: str, start: int) -> int | None:
        """The longest phrase that stands in `text` from `start` on and does not end inside a word."""
        rest = text[start : start + MAX_WISH_LENGTH + 1]
        at = bisect_right(self.phrases, rest) - 1
        while at >= 0:
            phrase = self.phrases[at]
            if phrase and rest.startswith(phrase) and not rest[len(phrase) : len(phrase) + 1].isalnum():
                return at
            at = self._links[at]
        return None
