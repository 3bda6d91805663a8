"""A persona of your own: a customer who is buying for someone else, in a hurry.

footfall run --persona examples/persona.py
footfall run --persona natural+examples/persona.py
"""

from generators.dialogue import LEAVE, Act, Dice, Stage, Talk, edit

RECIPIENTS = ("my aunt", "a colleague", "my neighbor")


@edit(Stage.DECIDE)
def one_wish(act: Act, talk: Talk, dice: Dice) -> Act:
    """A wish that is cut from an act stays untold, so the agent can ask for it again."""
    return act.but(wishes=act.wishes[:1])


@edit(Stage.DECIDE)
def hurry(act: Act, talk: Talk, dice: Dice) -> Act | None:
    """`talk.slates` holds only the lists that could have counted."""
    return LEAVE if len(talk.slates) == 5 else None


@edit(Stage.EXPAND)
def for_someone(act: Act, talk: Talk, dice: Dice) -> str | None:
    """`dice.about` gives the same recipient in every turn of a session."""
    if act.kind not in ("open", "decline"):
        return None
    return f"{act.text} It's for {dice.about('recipient').pick(RECIPIENTS)}."


EDITS = [one_wish, hurry, for_someone]
