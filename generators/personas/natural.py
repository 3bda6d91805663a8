"""Names the category as people do, and puts wishes in their own words."""

from generators.dialogue import Act, Dice, Stage, Talk, edit
from generators.language.categories import everyday_category
from generators.language.paraphrase import paraphrase
from generators.personas.reworded import frame


@edit(Stage.WORD)
def category(act: Act, talk: Talk, dice: Dice) -> Act | None:
    """`a pair of dangly earrings` for `Earrings Drop & Dangle`."""
    return act.but(category=everyday_category(act.category, dice)) if act.category else None


@edit(Stage.WORD)
def wishes(act: Act, talk: Talk, dice: Dice) -> Act | None:
    """A wish has the same words all session, whichever question draws it out."""
    return act.worded(lambda wish: paraphrase(wish, dice.about(wish))) if act.wishes else None


EDITS = (category, wishes, frame)
