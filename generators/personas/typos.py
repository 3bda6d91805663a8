"""Slips on the keyboard, and drops apostrophes and capitals."""

import re

from generators.dialogue import Act, Dice, Stage, Talk, edit

ONE_WORD_IN = 7

_LONG_WORD = re.compile(r"\b[A-Za-z]{5,}\b")
_APOSTROPHE = re.compile(r"(?<=[A-Za-z])['’](?=[A-Za-z])")
_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_NEIGHBORS = {key: row[max(at - 1, 0) : at] + row[at + 1 : at + 2] for row in _ROWS for at, key in enumerate(row)}


@edit(Stage.TYPE)
def slips(act: Act, talk: Talk, dice: Dice) -> str:
    """One slip in about one word of seven, among those of five letters or more."""
    return _LONG_WORD.sub(lambda word: word[0] if dice.below(ONE_WORD_IN) else _slip(word[0], dice), act.text)


@edit(Stage.TYPE)
def apostrophes(act: Act, talk: Talk, dice: Dice) -> str | None:
    """A habit that lasts the session."""
    return _APOSTROPHE.sub("", act.text) if dice.about("habit").chance(0.6) else None


@edit(Stage.TYPE)
def lower_case(act: Act, talk: Talk, dice: Dice) -> str | None:
    """A habit that lasts the session."""
    return act.text.lower() if dice.about("habit").chance(0.6) else None


def _slip(word: str, dice: Dice) -> str:
    """A letter swapped, missed, doubled or hit beside its key. People rarely get the first letter wrong."""
    at = 1 + dice.below(len(word) - 2)
    before, letter, after = word[:at], word[at], word[at + 1 :]
    match dice.below(4):
        case 0 if after[0] != letter:
            return before + after[0] + letter + after[1:]
        case 1:
            return before + letter + letter + after
        case 2:
            beside = dice.pick(_NEIGHBORS[letter.lower()])
            return before + (beside.upper() if letter.isupper() else beside) + after
        case _:
            return before + after


EDITS = (slips, apostrophes, lower_case)
