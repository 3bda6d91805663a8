"""Greets, digresses, asks back, writes several lines, and mentions things that they don't want to buy."""

import re

from generators.dialogue import Act, Dice, Stage, Talk, edit
from generators.dialogue.voice import followed
from generators.language.tables import options

_GREETINGS = options("""
    Hello there! How's your day going?|Hi hi! Hope you're well.|Good morning, and happy Friday to you!
    Hey! First time trying one of these chat things, so bear with me.|Hi, how are you? I'm good, thanks.
    Hello! My neighbor said you were really helpful.|Evening! Sorry, I know it's late.|Hi! Is this a real person?
    Hey there, hope I've come to the right place.|Hello again, I think we spoke last month?""")
_REACTIONS = options("""
    Oh wow, that was quick!|Ha, okay, let me have a think.|Thanks so much for your patience.|Sorry, got distracted.
    You're being very thorough, I appreciate it.|Oops, the doorbell went. Back now!|Right, where were we?
    Lovely, thank you for digging those out.|Gosh, there's so much choice these days.""")
_DIGRESSIONS = options("""
    We moved house in the spring and half of what I own is still in boxes, you wouldn't believe the mess.
    My dog has been barking at the mail carrier all morning, so forgive me if I lose the thread.
    I'm typing this on the train and the signal keeps dropping.|It has been one of those weeks at the office, honestly.
    My sister usually does this for me, but she's away running a marathon, of all things.
    The last parcel I ordered went to the wrong street and it took three weeks to sort out.
    I promised myself no more late-night shopping, and look at me now.|The kids are finally asleep, so I have a minute.
    We're having people over on Sunday and I haven't even thought about what to cook.
    The sky is so blue here today that I'd much rather be out in the garden.
    I've had three black coffees and no lunch, which explains a lot.
    My cousin's wedding last summer was such a lovely day.
    I used to work in a shop myself, years ago, so I know what customers can be like.
    They're digging up our road again, the third time since winter.""")
_QUESTIONS = options("""
    What would you pick, if it were you?|Do you ship on weekends, by the way?|How do returns work here?
    Do you get asked this a lot?|Is there a sale coming up, do you know?|Does that make sense?
    Can I pay when it arrives?|How long does delivery usually take?|Am I being too picky?|Do you ever get a day off?""")
_OTHER_THINGS = options("""
    a leather wallet|a red scarf|a wool coat|a silver watch|a yellow raincoat|a silk tie|a green backpack
    a pink umbrella|a pair of purple gloves|a blue suitcase|an orange phone case
    a white hat|a gold necklace|a denim jacket|a black belt|a cotton bathrobe|a coffee maker|a desk lamp""")
_NOT_BUYING = options("""
    I bought {} last week, so I'm all set there.|My brother keeps telling me to get {}, but that's not why I'm here.
    I already own {}, no need for another.|A friend of mine just got {} and won't stop talking about it.
    I nearly ordered {} yesterday, but that can wait until next year.|Someone gave me {} once and I never used it.
    I'm not shopping for {} today, tempting as it is.""")
_BREAKS = ("\n", "\n\n", "\r\n")
_SENTENCE_END = re.compile(r"(?<=[a-z][.!?]) (?=[A-Z])")


@edit(Stage.EXPAND)
def greet(act: Act, talk: Talk, dice: Dice) -> str | None:
    """A greeting at the start, a reaction later."""
    if act.kind == "open":
        return f"{dice.pick(_GREETINGS)} {act.text}"
    return f"{dice.pick(_REACTIONS)} {act.text}" if dice.chance(0.5) else None


@edit(Stage.EXPAND)
def digress(act: Act, talk: Talk, dice: Dice) -> str | None:
    """One to three sentences about something else."""
    if not dice.chance(0.65):
        return None
    return _beside(act.text, " ".join(dice.sample(_DIGRESSIONS, dice.pick((1, 1, 2, 3)))), dice)


@edit(Stage.EXPAND)
def mention(act: Act, talk: Talk, dice: Dice) -> str | None:
    """Another product, with a color or material of its own. Never one of the target's kind."""
    target, other = talk.script.target, dice.pick(_OTHER_THINGS)
    if other.split()[-1] in f"{target.title} {target.category}".lower() or not dice.chance(0.5):
        return None
    return _beside(act.text, dice.pick(_NOT_BUYING).format(other), dice)


@edit(Stage.EXPAND)
def ask_back(act: Act, talk: Talk, dice: Dice) -> str | None:
    """A question that needs no answer."""
    return followed(act.text, dice.pick(_QUESTIONS)) if dice.chance(0.4) else None


@edit(Stage.TYPE)
def lines(act: Act, talk: Talk, dice: Dice) -> str | None:
    """A line for each sentence."""
    return _SENTENCE_END.sub(dice.pick(_BREAKS), act.text) if dice.chance(0.35) else None


def _beside(text: str, more: str, dice: Dice) -> str:
    return f"{more} {text}" if dice.chance(0.35) else followed(text, more)


EDITS = (greet, digress, mention, ask_back, lines)
