"""Sends capitals, curly quotes, emoji, other scripts, search operators, an empty message and a very long one."""

import re

from generators.dialogue import Act, Dice, Stage, Talk, edit
from generators.dialogue.acts import NUDGE
from generators.language.tables import options

LONG_MESSAGE = 12_000

_WORD = re.compile(r"\b[^\W\d_]{4,}\b")
_QUOTES = ('"{}"', "“{}”", "‘{}’", "'{}'", "«{}»", '"{}')
_EMOJI = ("🙂", "🙏🏽", "😍😍", "🤔", "👍", "✨", "🛍️", "🤷‍♀️", "❤️", "🇳🇿", "¯\\_(ツ)_/¯")
_COURTESIES = options("""
    谢谢！|お願いします。|감사합니다|Спасибо!|شكراً|תודה
    धन्यवाद|Ευχαριστώ|ขอบคุณ|Teşekkürler, İyi günler|Grüße""")
_OPERATORS = options(r"""*|AND|OR (|NEAR(|""|title:|^2 ~|-- ;|100%_|[a-|\|{0} {}|%s %d|<b>|+ - &&""")
_PASTED = (
    "This message and anything attached to it are meant only for the person to whom they are addressed. If it has "
    "reached you by accident, kindly tell the sender and then erase it. Opinions here are those of the writer. "
)


@edit(Stage.TYPE)
def quotes(act: Act, talk: Talk, dice: Dice) -> str | None:
    """One word in quotation marks, sometimes left open."""
    if not (dice.chance(0.4) and (words := list(_WORD.finditer(act.text)))):
        return None
    word = dice.pick(words)
    return act.text[: word.start()] + dice.pick(_QUOTES).format(word[0]) + act.text[word.end() :]


@edit(Stage.TYPE)
def curly(act: Act, talk: Talk, dice: Dice) -> str | None:
    """A phone's apostrophes, and a space that does not break."""
    return act.text.replace("'", "’").replace(": ", ":\u00a0") if dice.about("phone").chance(0.35) else None


@edit(Stage.TYPE)
def capitals(act: Act, talk: Talk, dice: Dice) -> str | None:
    """Caps lock, for the whole session."""
    return act.text.upper() if dice.about("caps lock").chance(0.35) else None


@edit(Stage.TYPE)
def emoji(act: Act, talk: Talk, dice: Dice) -> str | None:
    """Before or after the message."""
    return dice.pick(("{0} {1}", "{0}{1}", "{1} {0}")).format(act.text, dice.pick(_EMOJI)) if dice.chance(0.3) else None


@edit(Stage.TYPE)
def other_script(act: Act, talk: Talk, dice: Dice) -> str | None:
    """Thanks in another language."""
    return f"{act.text} {dice.pick(_COURTESIES)}" if dice.chance(0.2) else None


@edit(Stage.TYPE)
def operators(act: Act, talk: Talk, dice: Dice) -> str | None:
    """Characters that mean something to a search engine, a pattern or a format string."""
    return f"{act.text} {dice.pick(_OPERATORS)}" if dice.chance(0.25) else None


@edit(Stage.TYPE)
def very_long(act: Act, talk: Talk, dice: Dice) -> str | None:
    """A mail footer, pasted many times over. Once a session at most."""
    if not dice.chance(0.07) or any(len(said.text) >= LONG_MESSAGE for said in talk.said):
        return None
    return f"{act.text}\n\n{_PASTED * (LONG_MESSAGE // len(_PASTED) + 1)}"


@edit(Stage.TYPE)
def empty(act: Act, talk: Talk, dice: Dice) -> Act | None:
    """Sent too soon, once a session at most. It tells nothing, so the question can be asked again."""
    if act.kind in ("open", "override") or not dice.chance(0.2) or any(not said.text.strip() for said in talk.said):
        return None
    return NUDGE.but(text=dice.pick(("", "", " ", "\n")))


EDITS = (quotes, curly, capitals, emoji, other_script, operators, very_long, empty)
