"""Gives one wrong clue, and never corrects it."""

from generators.dialogue import Act, Dice, Stage, Talk, Wish, edit
from generators.language.facts import false_colors, plain_word, rivals


@edit(Stage.DECIDE)
def wrong_clue(act: Act, talk: Talk, dice: Dice) -> Act | None:
    """With the first clues that stand: a wrong color or material in place of the right one, or a wrong color more."""
    if act.form not in ("buying", "reveal") or act.whim or not talk.counts:
        return None
    if any(not wish.true for said in talk.since_change for wish in said.wishes):
        return None
    ruled_out = talk.ruled_out(act)
    for right in (*act.wishes, None):
        choices = rivals(talk.script, right.text) if right else false_colors(talk.script)
        if choices := [wish for wish in choices if plain_word(wish.text) not in ruled_out]:
            wrong = Wish(dice.pick(choices[:5]).text, right.source if right else None, False)
            return act.but(wishes=(wrong, *(wish for wish in act.wishes if wish != right)))
    return None


EDITS = (wrong_clue,)
