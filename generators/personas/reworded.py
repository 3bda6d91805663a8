"""Uses many everyday frames. The category and the wishes stay verbatim."""

from generators.dialogue import Act, Dice, Stage, Talk, edit
from generators.language.frames import everyday_sentence


@edit(Stage.FRAME)
def frame(act: Act, talk: Talk, dice: Dice) -> str | None:
    """Another sentence for the same act."""
    return everyday_sentence(act, dice)


EDITS = (frame,)
