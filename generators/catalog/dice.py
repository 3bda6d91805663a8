"""Seeded choices, several times cheaper than `Random.choice`: a row needs about fifty."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """`roll()` is uniform in [0, 1)."""

    def __init__(self, seed: int) -> None:
        self.roll = Random(seed).random

    def pick(self, choices: Sequence[T]) -> T:
        """One of `choices`, each as likely as the next."""
        return choices[int(self.roll() * len(choices))]
