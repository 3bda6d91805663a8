"""Gives one clue at a time, and often declines. A clue that was held back can be asked for again."""

from generators.dialogue import Act, Dice, Stage, Talk, edit
from generators.language.frames import fill, no_preference, topic
from generators.language.tables import options
from protocol.attributes import known_attribute

_SHRUGS = options("""
    I'd rather not say just now.|Not sure about {}.|Hard to say.|I haven't decided on {}.|Pass.|Can we skip that one?
    No strong feelings about {}.|I couldn't tell you.|Ask me later.|I don't know much about {}, to be honest.
    No special preference, just show me what's good.|I have no particular preference for {}.""")


@edit(Stage.DECIDE)
def hold_back(act: Act, talk: Talk, dice: Dice) -> Act | None:
    """Opens without the requirement."""
    return act.but(form="browsing", wishes=()) if act.form == "buying" and dice.chance(0.4) else None


@edit(Stage.DECIDE)
def decline(act: Act, talk: Talk, dice: Dice) -> Act | None:
    """Never twice running, so that every wish can be had within the session."""
    if act.form != "reveal" or talk.said[-1].form == "no_preference" or not dice.chance(0.4):
        return None
    return Act("no_preference", attribute=known_attribute(act.attribute))


@edit(Stage.DECIDE)
def one_clue(act: Act, talk: Talk, dice: Dice) -> Act | None:
    """The first wish of an answer."""
    return act.but(wishes=act.wishes[:1]) if act.form == "reveal" else None


@edit(Stage.REFRAME)
def shrug(act: Act, talk: Talk, dice: Dice) -> str | None:
    """A refusal in words that are no keywords. "Any will do" is only for a question that has no answer."""
    if act.kind != "decline":
        return None
    if talk.reply_to(act.attribute).kind == "decline" and dice.chance(0.5):
        return no_preference(act.attribute, dice)
    return fill(_SHRUGS, topic(act.attribute, dice), dice)


EDITS = (hold_back, decline, one_clue, shrug)
