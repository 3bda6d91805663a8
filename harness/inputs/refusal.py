"""The one shape of a message about a bad file: where, what, and what to do."""

import difflib
from collections.abc import Iterable
from pathlib import Path

from protocol.errors import BadInput

Place = int | str | None
"""A line number, another place in words (`row 3`), or None for the file as a whole."""

_SHOWN_LENGTH = 60


class Flaw(Exception):
    """What is wrong with a value, raised by code that does not know where the value stands."""

    def __init__(self, problem: str, remedy: str) -> None:
        self.problem = problem
        self.remedy = remedy

    def at(self, path: Path | str, place: Place) -> BadInput:
        """The error for the user, once the place is known."""
        return refusal(path, place, self.problem, self.remedy)


def refusal(path: Path | str, place: Place, problem: str, remedy: str) -> BadInput:
    """The error to raise. `problem` is a clause without its full stop; `remedy` is whole sentences."""
    where = path if place is None else f"{path}, {place_name(place)}"
    return BadInput(f"{where}: {problem}.\n{remedy}")


def repeated_product(product_id: str, earlier: Place) -> Flaw:
    """Two rows with one id that are neither identical nor variants."""
    problem = f"product {shown(product_id)} is also on {place_name(earlier)}, with other content"
    return Flaw(problem, "Remove one of the two rows, or give it an id of its own.")


def place_name(place: Place) -> str:
    """A place as messages name it."""
    return f"line {place}" if isinstance(place, int) else str(place)


def shown(value: object) -> str:
    """A user's value, short and safe to print: quoted unless it is one plain word."""
    plain = isinstance(value, str) and value.isprintable() and value.split() == [value]
    text = str(value) if plain else repr(value)
    return text if len(text) <= _SHOWN_LENGTH else f"{text[:_SHOWN_LENGTH]}..."


def suggestion(word: str, choices: Iterable[str]) -> str:
    """`Did you mean X? `, to put before a remedy, or nothing where no choice is close."""
    by_folded = {choice.casefold(): choice for choice in choices}
    close = difflib.get_close_matches(word.casefold()[:_SHOWN_LENGTH], by_folded, n=1)
    return f"Did you mean {shown(by_folded[close[0]])}? " if close else ""
