"""An act in the official customer's sentences."""

from generators.dialogue.acts import Act, Form
from protocol import sentences

_TEMPLATES: dict[Form, str] = {
    "buying": sentences.OPEN_BUYING,
    "browsing": sentences.OPEN_EXPLORING,
    "leaning": sentences.OPEN_OVERRIDE,
    "reveal": sentences.REVEAL,
    "no_preference": sentences.NO_PREFERENCE,
    "nothing_more": sentences.NOTHING_MORE,
    "override": sentences.OVERRIDE,
    "switch": f"{sentences.OVERRIDE_UNSTATED} {sentences.OPEN_OVERRIDE}",
    "nudge": sentences.NUDGE,
}


def _pieces(template: str) -> tuple[str, str, str]:
    """The fixed text before, between and after the slots. Joining these is three times as fast as `format`."""
    start, _, rest = template.partition("{category}") if "{category}" in template else ("", "", template)
    middle, _, end = rest.format(wish="\0", wishes="\0", attribute="\0").partition("\0")
    return start, middle, end


_PIECES = {form: _pieces(template) for form, template in _TEMPLATES.items()}


def official_sentence(act: Act) -> str:
    """The act's main sentence, without its asides."""
    start, middle, end = _PIECES[act.form]
    if not act.wishes:
        return f"{start}{act.category}{middle}{act.attribute}{end}"
    wishes = sentences.WISH_SEPARATOR.join([wish.words or wish.text for wish in act.wishes])
    return f"{start}{act.category}{middle}{wishes}{end}"


def voiced(act: Act) -> Act:
    """The act with its whole message in `text`."""
    text = act.text or official_sentence(act)
    for aside in act.asides:
        text = followed(text, aside)
    return act.but(text=text, asides=())


def followed(text: str, sentence: str) -> str:
    """The text and then the sentence, with a full stop between them if the text lacks one."""
    return f"{text} {sentence}" if text.endswith((".", "!", "?")) else f"{text}. {sentence}"
