"""First wants something that the target is not, or another product, then changes their mind, often unannounced."""

from generators.dialogue import Act, Dice, Stage, Talk, Wish, edit
from generators.dialogue.acts import Whim
from generators.language.facts import COLOR_PREFIX, false_colors, plain_word, rivals
from generators.language.frames import fill, needing, thing
from generators.language.tables import options
from generators.script import Script
from protocol.attributes import wish_kind
from protocol.scoring import MAX_TURNS

_TURNS = (2, 2, 3, 3, 4)
_REPLACE = options("""
    Make it {}.|Let's do {} instead.|{} would be better.|I'd rather have {}.|Can I get {} instead?|Switch to {}.
    Hmm, {} is more me.|No, go with {}.|How about {} instead?|Make that {}.""")
_RETRACT = options("""
    Forget about {}.|I've gone off {}.|I no longer want {}.|Drop the idea of {}.|I was wrong about {}.
    Actually, not {} after all.|Never mind {}.""")
_SWITCH = options("""
    Show me {} instead.|What I need now is {}.|Let's look at {} instead.|I'd rather get {}.|Can we do {} instead?
    Now I want {}.|I should really be buying {}.|Make it {}.""")
_ANNOUNCE = options("Forget all that.|Let's start over.|Sorry, different idea.|Actually, I don't need that after all.")


@edit(Stage.DECIDE)
def whim(act: Act, talk: Talk, dice: Dice) -> Act | None:
    """The change comes by turn 4, or at the turn of the scenario's own override, whose place it takes."""
    script, override = talk.script, talk.script.override
    if act.kind != "open" or (override and not (override.new_value and 1 < override.turn < MAX_TURNS)):
        return None
    turn = override.turn if override else dice.pick(_TURNS)
    wishes = [override.new_value] if override else list(script.card.wishes)
    plain = [wish for wish in wishes if rivals(script, wish)]
    if script.decoy and script.decoy.category != script.target.category and (not plain or dice.chance(0.4)):
        # A budget would fairly outlast the switch.
        meanwhile = tuple(wish for wish in script.decoy.card.wishes if wish_kind(wish) != "budget")
        change = Act("switch", tuple(Wish(wish, wish) for wish in wishes[:1]), category=script.target.category)
        first = tuple(Wish(wish, wish, False) for wish in meanwhile[: len(act.wishes)])
        form = act.form if first else "browsing"
        return Act(form, first, category=script.decoy.category, whim=Whim(turn, change, meanwhile))
    return _false_start(act, script, dice.pick(plain) if plain else wishes[0], turn, dice) if wishes else None


def _false_start(act: Act, script: Script, true: str, turn: int, dice: Dice) -> Act | None:
    choices = rivals(script, true) or false_colors(script)
    if not choices:
        return None
    false = dice.pick(choices[:5])
    meanwhile = tuple(wish for wish in script.card.wishes if wish != true and wish_kind(wish) != wish_kind(false.text))
    change = Act("override", (Wish(true, true),), dropped=false)
    form = "buying" if act.form == "buying" else "leaning"
    return act.but(form=form, wishes=(false,), whim=Whim(turn, change, meanwhile))


@edit(Stage.REFRAME)
def change(act: Act, talk: Talk, dice: Dice) -> str | None:
    """A color that replaces a color needs no announcement. Any other wish does not cancel the old one by itself."""
    if act.form == "switch":
        announcement = dice.pick(_ANNOUNCE) if dice.chance(0.35) else ""
        return f"{announcement} {fill(_SWITCH, act.category, dice)} {needing(act.wishes, dice)}".strip()
    if not (act.dropped and not act.dropped.true and act.wishes):
        return None
    new, old = act.wishes[0], act.dropped
    retraction = fill(_RETRACT, _named(old), dice)
    if not (plain_word(new.text) and wish_kind(new.text) == wish_kind(old.text)):
        return f"{retraction} {needing(act.wishes, dice)}"
    replacement = fill(_REPLACE, _named(new), dice)
    return replacement if dice.chance(0.7) else f"{retraction} {replacement}"


def _named(wish: Wish) -> str:
    return thing(wish).removeprefix(COLOR_PREFIX)


EDITS = (whim, change)
