"""Says what they don't want, offers alternatives and sets price limits, all true of the target."""

import math

from generators.dialogue import Act, Dice, Stage, Talk, Wish, edit
from generators.language.facts import absent_colors, absent_materials, plain_word, rivals
from generators.language.tables import options
from protocol.card import MATERIALS

MOST_EXCLUSIONS = 4

_NOT_ONE = options("""
    No {0}.|Nothing in {0}, please.|I don't want {0}.|Anything but {0}.|Not {0}, though.|Please avoid {0}.
    I can't stand {0}.|It mustn't be {0}.|I'm not a fan of {0}.|Leave out anything {0}.|Definitely no {0}.
    I'd like one without any {0}.|Just not {0}.|I never buy {0}.""")
_NOT_TWO = options("""
    No {0} or {1}.|Neither {0} nor {1}, please.|I don't want {0}, and no {1} either.|Anything except {0} or {1}.
    Steer clear of {0} and {1}.|Not {0}, not {1}.""")
_LIMITS = options("""
    Under ${}, please.|No more than ${}.|I can't go over ${}.|Keep it below {} dollars.|My limit is ${}.|${} at most.
    I've only got {} bucks to spend.|Nothing above ${}.|It has to cost less than ${}.|Max ${}.""")


@edit(Stage.DECIDE)
def exclude(act: Act, talk: Talk, dice: Dice) -> Act | None:
    """Rules out colors, and materials where this is the kind of shop that names them."""
    earlier = talk.ruled_out(act)
    if _on_a_whim(act, talk) or len(earlier) >= MOST_EXCLUSIONS or not dice.chance(0.8 if talk.turn == 1 else 0.5):
        return None
    script = talk.script
    named = script.target.mentions + (script.decoy.mentions if script.decoy else ())
    by_material = any(word in MATERIALS for word in named) and dice.chance(0.5)
    offered = " ".join(wish.text for said in talk.said for wish in said.wishes)
    absent = (absent_materials if by_material else absent_colors)(script)
    likely = [word for word in absent if word not in earlier and word not in offered][:4]
    if not (words := dice.sample(likely, dice.pick((1, 1, 2)))):
        return None
    sentence = dice.pick(_NOT_TWO if len(words) > 1 else _NOT_ONE).format(*words)
    return act.but(excluded=tuple(words), asides=(*act.asides, sentence))


@edit(Stage.DECIDE)
def alternative(act: Act, talk: Talk, dice: Dice) -> Act | None:
    """`black or red` for `black`, in either order."""
    if act.kind == "override" or _on_a_whim(act, talk):
        return None
    ruled_out = talk.ruled_out(act)
    return act.but(wishes=tuple(_widened(wish, ruled_out, talk, dice.about(wish.text)) for wish in act.wishes))


@edit(Stage.DECIDE)
def limit(act: Act, talk: Talk, dice: Dice) -> Act | None:
    """A round sum just above the price, once, where the target has a price."""
    price = talk.script.target.price
    if (
        price is None
        or _on_a_whim(act, talk)
        or any(said.price_limit for said in talk.since_change)
        or not dice.chance(0.85)
    ):
        return None
    step = 5 if price < 100 else 10 ** (len(str(int(price))) - 2)
    most = (math.floor(price * dice.pick((1, 1.1, 1.25)) / step) + 1) * step
    return act.but(price_limit=float(most), asides=(*act.asides, dice.pick(_LIMITS).format(most)))


def _widened(wish: Wish, ruled_out: set[str], talk: Talk, dice: Dice) -> Wish:
    word = plain_word(wish.text)
    others = [other for rival in rivals(talk.script, wish.text) if (other := plain_word(rival.text))]
    others = [other for other in others if other not in ruled_out]
    if not (word and others and wish.true and dice.chance(0.6)):
        return wish
    return Wish(wish.text.replace(word, " or ".join(dice.sample([word, dice.pick(others)], 2))), wish.source)


def _on_a_whim(act: Act, talk: Talk) -> bool:
    """Until a fickle customer settles, the talk is not about the target."""
    return bool(act.whim or talk.whim)


EDITS = (exclude, alternative, limit)
