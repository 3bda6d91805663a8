"""An edit: one named change that a persona makes to an act or to its text."""

from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

from generators.dialogue.acts import Act
from generators.dialogue.dice import Dice
from generators.dialogue.talk import Talk

Change = Callable[[Act, Talk, Dice], Act | str | None]
"""Returns the changed act, a new text for it, or None to leave it alone."""


class Stage(IntEnum):
    """Edits run stage by stage, which is what lets any two personas combine."""

    DECIDE = 1
    """What to say: which wishes, whether to decline or leave."""
    WORD = 2
    """The words for the category and each wish."""
    FRAME = 3
    """The sentence round those words."""
    REFRAME = 4
    """A sentence that a trait needs, in place of the general one."""
    TRIM = 5
    """The last stage at which `asides` are apart and `text` may be unset."""
    EXPAND = 6
    """Additions to the whole message, which is now in `text`."""
    REWORD = 7
    """The whole message in other words."""
    TYPE = 8
    """What the keyboard does to it."""


class Edit(NamedTuple):
    """`name` seeds the edit's dice and names it in shrunk cases."""

    name: str
    stage: Stage
    change: Change


def edit(stage: Stage) -> Callable[[Change], Edit]:
    """Make a function `(act, talk, dice)` an edit, named after its module and itself: `typos.slip`."""

    def named(change: Change) -> Edit:
        return Edit(f"{change.__module__.rpartition('.')[2]}.{change.__name__}", Stage(stage), change)

    return named
