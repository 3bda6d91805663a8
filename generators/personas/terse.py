"""Answers in one to three words. What does not fit is left unsaid, and can be asked for again."""

from generators.dialogue import Act, Dice, Stage, Talk, edit
from generators.language.keywords import category_keywords, wish_keywords
from generators.language.tables import options

MOST_WORDS = 3

_BARE = {
    "nothing_more": options("no|nope|that's all|nothing else|no idea|not really|dunno|nothing"),
    "no_preference": options("any|whatever|don't care|no preference|you pick|doesn't matter|anything|either"),
    "nudge": options("no|nope|not those|next|others?|more|none of these|nah|something else|try again"),
    "override": options("changed my mind|forget that|scrap that"),
}
_CHANGES = options("{} instead|actually {}|rather {}")


@edit(Stage.TRIM)
def clip(act: Act, talk: Talk, dice: Dice) -> Act:
    """Keywords, as typed into a search box."""
    changing = act.kind == "override"
    room = MOST_WORDS - changing
    words = category_keywords(act.category) if act.category else []
    said = []
    for wish in act.wishes:
        more = wish_keywords(wish, room, dice.about(wish.text))
        if len(words) + len(more) > room:
            break
        words += more
        said.append(wish)
    act = act.but(wishes=tuple(said), asides=())
    excluded = act.excluded[:1] if not changing and len(words) + 2 <= room else ()
    limit = act.price_limit if not (changing or excluded) and len(words) + 2 <= room else None
    if excluded:
        words += ["no", *excluded]
    elif limit is not None:
        words += ["under", f"${limit:.0f}"]
    text = " ".join(words) or dice.pick(_BARE.get(act.form, _BARE["nothing_more"]))
    if changing and words:
        text = dice.pick(_CHANGES).format(text)
    return act.but(text=text, excluded=excluded, price_limit=limit)


EDITS = (clip,)
