"""A question that the agent asks in its message alone."""

import re

from generators.dialogue.acts import Act
from generators.dialogue.dice import Dice
from generators.dialogue.edits import Stage, edit
from generators.dialogue.talk import Talk

_HEARD_CHARACTERS = 2000
_CUES = {
    "budget": r"budgets?|prices?|spend|how much|afford|cost|pay",
    "material": r"materials?|fabrics?|made (?:of|from|out of)",
    "color": r"colou?rs?|shades?",
    "size": r"sizes?|sizing|width|measurements?|how (?:big|large|small|wide)",
    "brand": r"brands?|makers?|designers?|manufacturers?",
    "style": r"styles?|fit|cut|sleeves?|necklines?",
    "use_case": r"use[ _]cases?|occasions?|activit(?:y|ies)|purpose|(?:us(?:e|ing)|wear(?:ing)?) (?:it|them)|it for",
    "feature": r"features?",
    "category": r"categor(?:y|ies)|(?:kind|type|sort) of (?:product|item|thing)",
}
_ATTRIBUTE = re.compile("|".join(rf"\b(?P<{name}>{cue})\b" for name, cue in _CUES.items()))
_OPEN = re.compile(
    r"\b(?:else|more|other|matters?|important|prefer\w*|requirements?|must.haves?|in mind|looking for|details?|"
    r"specific|particular|priorit\w+)\b"
)
_REQUEST = re.compile(r"\b(?:tell me|let me know|please (?:share|specify|describe)|i need to know)\b")
_SENTENCE = re.compile(r"[^.!?？\n]+[.!?？]?")
_QUESTION_WORD = re.compile(r"\s*(?:what|which|do you|would you|could you|can you|is there)\b")


def question_in(message: str) -> str | None:
    """The attribute of the last question that names one; `other` for an open question; None for no question."""
    questions = [
        sentence
        for sentence in _SENTENCE.findall(message[-_HEARD_CHARACTERS:].lower())
        if sentence.endswith(("?", "？")) or _QUESTION_WORD.match(sentence) or _REQUEST.search(sentence)
    ]
    for question in reversed(questions):
        if cue := _ATTRIBUTE.search(question):
            return cue.lastgroup
    return "other" if any(map(_OPEN.search, questions)) else None


@edit(Stage.DECIDE)
def question(act: Act, talk: Talk, dice: Dice) -> Act | None:
    """Answer in place of a nudge."""
    return talk.reply_to(question_in(talk.message)) if act.form == "nudge" else None
