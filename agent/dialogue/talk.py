"""Tells a request from the small talk round it, sentence by sentence."""

from collections.abc import Iterator
from itertools import takewhile

from ..lexicon.cues import ON_TOPIC, SUBJECTS
from .scanner import THINGS, Mention
from .state import TALK

HINT = 0.6
"""What is left of a known value that may be only talk. It counts, but replaces nothing."""

_ON_TOPIC = frozenset(ON_TOPIC.split())
_SUBJECTS = frozenset(SUBJECTS.split())
_ASKING = {
    "want",
    "refuse",
    "refused",
    "hard",
    "soft",
    "change",
    "replaced",
    "waived",
    "needless",
    "accepted",
    "name",
    "ordinal",
    "money",
    "restart",
}
_ANSWERING = {"decline", "exhausted", "feedback"}
_ANSWER = 24
"""Up to this many mentions, a message is likelier an answer in unknown words than a digression."""
_PUNCTUATION = ("stop", "pause")


def discount_talk(mentions: list[Mention], *, opening: bool) -> None:
    """Lower the weight of all that is only talk.

    A sentence is talk if it has a subject of its own and asks for nothing. Where the message has nothing else, the
    known values and the catalog's words remain hints: it may be a request in words that the lexicon lacks.
    """
    sentences = list(_sentences(mentions))
    idle = [_is_idle(sentence) for sentence in sentences]
    if opening:
        # A conversation opens with a product: if no request names one, the first sentence that does is the request.
        naming = [at for at, sentence in enumerate(sentences) if any(each.attribute == "category" for each in sentence)]
        if naming and all(idle[at] and all(each.role != "aside" for each in sentences[at]) for at in naming):
            idle[naming[0]] = False
    to_the_point = any(
        each.role == "aside" or _tells_of_another(mentions[at : at + 3]) for at, each in enumerate(mentions)
    ) or any(
        each.role in _ANSWERING or (not talk and each.role in THINGS)
        for sentence, talk in zip(sentences, idle, strict=True)
        for each in sentence
    )
    for sentence, talk in zip(sentences, idle, strict=True):
        if talk and (to_the_point or all(each.role != "value" for each in sentence)):
            answer = not (to_the_point or opening) and len(mentions) <= _ANSWER and not _denies(sentence)
            for mention in sentence:
                mention.weight *= HINT if answer and mention.listed else TALK
        elif talk and not _denies(sentence):
            for mention in sentence:
                mention.weight *= HINT if mention.role in THINGS else 1
        else:
            _discount_lead_in(sentence)


def _denies(sentence: list[Mention]) -> bool:
    return any(each.role == "not" for each in sentence)


def _discount_lead_in(sentence: list[Mention]) -> None:
    """In "what would seal the deal is something blue", the unknown words before "something" only introduce it."""
    wish = next((at for at, mention in enumerate(sentence) if mention.text == "something"), 0)
    if not any(mention.attribute == "category" or mention.role == "want" for mention in sentence[:wish]):
        for mention in takewhile(lambda each: each.role not in ("pause", "and"), reversed(sentence[:wish])):
            if mention.role in THINGS and mention.wish is None:
                mention.weight *= HINT if mention.role == "value" else TALK


def _sentences(mentions: list[Mention]) -> Iterator[list[Mention]]:
    start = 0
    for at, mention in enumerate(mentions):
        if mention.role == "stop" and mention.text != ";":
            yield mentions[start:at]
            start = at + 1


def _is_idle(sentence: list[Mention]) -> bool:
    spoken = [each for each in sentence if each.role not in _PUNCTUATION]
    if any(each.wish is not None or each.category is not None for each in spoken):
        return False
    telling = False
    for at, mention in enumerate(spoken):
        if mention.role == "aside":
            telling = True
        elif _asks(mention) and (not telling or resumes(spoken, at)):
            return False
    things = sum(each.role in THINGS for each in spoken)
    own_subject = any(each.text in _SUBJECTS for each in spoken)
    denies = bool(spoken) and spoken[0].role == "not"
    if all(each.role != "value" for each in spoken):
        own_subject |= any(each.role in _ANSWERING for each in spoken) or (denies and len(spoken) - things > 2)
    elif denies and spoken[1].role == "value":
        return False
    telling |= any(_tells_of_another(spoken[at : at + 3]) for at in range(len(spoken)))
    return telling or (own_subject and len(spoken) - things >= 2 and spoken[0].role != "value")


def _tells_of_another(run: list[Mention]) -> bool:
    """ "My cat walked in": a possessive, a word and a past tense."""
    return len(run) == 3 and run[0].role == "own" and run[1].role == "word" and run[2].text.endswith("ed")


def _asks(mention: Mention) -> bool:
    prefers = mention.role == "waver" and mention.text.endswith(("better", "nicer", "go with", "go for"))
    for_someone = mention.attribute == "audience" and mention.text.startswith(("for ", "my "))
    return (
        mention.role in _ASKING
        or mention.text.startswith(("allerg", "intoleran"))
        or mention.text in _ON_TOPIC
        or for_someone
        or prefers
    )


def resumes(mentions: list[Mention], at: int) -> bool:
    """Whether a cue ends an aside: "I need" does, and the "get" of "she told me to get" does not."""
    before = [each.text for each in mentions[max(0, at - 2) : at]]
    own = mentions[at].text.partition(" ")[0] in ("i", "id", "im") or bool({"i", "id", "im", "so", "now"} & set(before))
    return mentions[at].role == "change" or (mentions[at].role == "want" and own)
