"""Any wish in a shopper's own words, fit to follow "something". It may say less than the listing, but never more."""

import re
import unicodedata

from generators.dialogue.dice import Dice
from generators.language.benefits import BENEFITS
from generators.language.blends import material_words
from generators.language.prose import Claims, claims
from generators.language.specs import spec_words
from generators.language.tables import options
from generators.language.words import NEGATIONS, PLAINER, tokens

_READ_CHARACTERS = 600
_QUOTED_WORDS = 6
_MATERIAL_KEY = re.compile(r"^(?:material|fabric|fabric type|composition|made of) ?:? ?(?=\w)")
_DETAIL = re.compile(r"([a-z][a-z ]{1,24}): ?([^:;.]{1,24}(?:\.\d[^:;.]{0,12})?)")
_HAVING = options("with the {}|that has the {}|that comes with the {}|featuring the {}")
_TAGGED = options("along the lines of {}|I'd describe as {}|that has to do with {}")
_TURNED = options("with the {1}, the {0} kind|with {1} of the {0} sort")


def paraphrase(wish: str, dice: Dice) -> str:
    """Empty for a wish that has no words."""
    text = unicodedata.normalize("NFKC", wish[:_READ_CHARACTERS]).lower().strip()
    return spec_words(text, dice) or _materials(text, dice) or _prose(text, dice)


def _materials(text: str, dice: Dice) -> str | None:
    return material_words(_MATERIAL_KEY.sub("", text), dice) if NEGATIONS.isdisjoint(tokens(text)) else None


def _prose(text: str, dice: Dice) -> str:
    found, detail = claims(text), _DETAIL.fullmatch(text)
    if detail and detail[2] in ("no", "none", "false"):
        return f"that's a no for {detail[1]}"
    if detail and (detail[2][0].isdigit() or not found.benefits):
        return f"with {detail[2]} for the {detail[1]}"
    if found.benefits:
        return _benefits(found, dice)
    words = [word for word in tokens(text) if word[0].isalnum()]
    if found.phrases and len(words) == len(found.phrases[0]):
        return _whole_wish(found.phrases[0], dice)
    if found.phrases:
        remembered = [_plainer(phrase, dice) for phrase in found.phrases[: dice.pick((1, 2, 2))]]
        return dice.pick(_HAVING).format(" and ".join(reversed(remembered)))
    return f"described as {' '.join(words[:_QUOTED_WORDS])}" if words else ""


def _benefits(found: Claims, dice: Dice) -> str:
    """People remember the first point of a bullet, and perhaps one more."""
    first = dice.pick(BENEFITS[found.benefits[0]])
    if found.phrases and len(found.phrases[0]) > 1 and dice.chance(0.4):
        return f"{first}, and {dice.pick(_HAVING).format(_plainer(found.phrases[0], dice))}"
    if len(found.benefits) > 1 and dice.chance(0.7):
        second = dice.pick(BENEFITS[dice.pick(found.benefits[1:3])])
        return f"{first}, and {'that ' if second.startswith(('I ', 'the ')) else ''}{second}"
    return first


def _whole_wish(phrase: tuple[str, ...], dice: Dice) -> str:
    """Words that have no plainer form are turned round, or they would only be quoted. One word has to be."""
    plainer = _plainer(phrase, dice)
    if plainer != " ".join(phrase):
        return dice.pick(_HAVING).format(plainer)
    if len(set(phrase)) == 1 or phrase[0][0].isdigit():
        return dice.pick(_TAGGED).format(plainer)
    return dice.pick(_TURNED).format(" ".join(phrase[:-1]), phrase[-1])


def _plainer(phrase: tuple[str, ...], dice: Dice) -> str:
    return " ".join(dice.pick(PLAINER.get(word, (word,))) for word in phrase)
