"""Leaves early, or when a question or a list repeats. Never before a slate could count."""

from generators.dialogue import LEAVE, Act, Dice, Stage, Talk, edit

_PATIENCE = (3, 4, 5, 6)


@edit(Stage.DECIDE)
def out_of_time(act: Act, talk: Talk, dice: Dice) -> Act | None:
    """Looks at three to six slates that could count."""
    return LEAVE if len(talk.slates) >= dice.about("patience").pick(_PATIENCE) else None


@edit(Stage.DECIDE)
def same_question(act: Act, talk: Talk, dice: Dice) -> Act | None:
    """A question already answered that has nothing left to draw out. `other` may be asked until it runs dry."""
    if act.form != "nothing_more" or not talk.slates:
        return None
    answers = [said.form for said in talk.since_change if said.attribute == act.attribute]
    return LEAVE if "nothing_more" in answers or (answers and act.attribute != "other") else None


@edit(Stage.DECIDE)
def same_list(act: Act, talk: Talk, dice: Dice) -> Act | None:
    """The products of an earlier slate again, in any order."""
    if not (talk.slates and talk.slates[-1]):
        return None
    return LEAVE if set(talk.slates[-1]) in map(set, talk.slates[:-1]) else None


EDITS = (same_question, same_list, out_of_time)
