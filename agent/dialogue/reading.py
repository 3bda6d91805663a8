"""What one message says, before it is set against the conversation."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from ..lexicon.spellings import PART_QUALITIES, PARTS
from ..text import terms
from .claims import STANCES, Claim, Stance, claims_of
from .scanner import Mention
from .state import TALK
from .talk import discount_talk
from .verdicts import attach_stray_denial, invert_excess, judge_afterthought, judge_subject

_PARTS = frozenset(terms(PARTS))
_QUALITIES = frozenset(terms(PART_QUALITIES))

_SIGNALS = ("change", "waver", "restart", "decline", "exhausted", "feedback", "cheaper", "dearer", "replaced")
_EMPTY_ANSWERS = {"decline", "exhausted", "feedback"}
_AFTERWARDS: dict[str, Stance] = {"refused": "reject", "needless": "drop"}
_TOLERATING = ("fine", "ok", "okay", "alright")
_PAST_WISHES = ("wanted", "said", "asked", "mentioned")
_MATTERING = ("matter", "matters", "importance", "important", "limit", "cap", "concern", "restrictions")
_INDIFFERENT = frozenset(
    ["any", "anything", "preference", "preferences", "asking", "remove", "lift", "flexible", "welcome"]
)
_RENEWING = ("new", "replace", "another")
_WHOLLY = frozenset(["all", "only", "solid", "just"])


@dataclass(slots=True)
class Reading:
    claims: list[Claim] = field(default_factory=list)
    signals: set[str] = field(default_factory=set)
    """Roles of `CUES` that concern the whole message, and `also` (it adds), `tolerates` ("is fine") and `asks`."""
    declined: list[str] = field(default_factory=list)
    varied: list[str] = field(default_factory=list)
    """Attributes to change, to a value not yet named."""
    liked: list[int] = field(default_factory=list)
    disliked: list[int] = field(default_factory=list)
    """Places in the latest slate, from 1; the last is -1."""


def read(mentions: list[Mention], *, opening: bool) -> Reading:
    """Work out the shopper's stance on each thing that they mention."""
    discount_talk(mentions, opening=opening)
    reading = Reading()
    carried: Claim | None = None
    previous: list[Claim] = []
    for start, clause in _clauses(mentions):
        claims = claims_of(clause, start, carried)
        roles = {mention.role for mention in clause}
        _recall(clause, start, claims)
        _grade(clause, start, claims)
        judge_subject(clause, start, claims)
        attach_stray_denial(clause, start, claims)
        claims = invert_excess(clause, start, _settle(clause, start, roles, claims, reading))
        reading.signals.update(each.role for each in clause if each.role in _SIGNALS and _meant(each))
        _point(clause, roles, reading)
        if mentions[0].role == "or" or any(map(_adds, clause, clause[1:])):
            reading.signals.add("also")
        if "accepted" in roles or ("want" not in roles and any(each.text in _TOLERATING for each in clause)):
            reading.signals.add("tolerates")
        if not claims:
            judge_afterthought(clause, start, previous)
        previous = claims
        reading.claims += claims
        carried = claims[-1] if claims and clause[-1].text == "," else None
    if len(mentions) > 1 and mentions[-2].text == "?":
        reading.signals.add("asks")
    if any(one.role in STANCES and two.text == "to" and cue.role == "restart" for one, two, cue in _triples(mentions)):
        reading.signals.discard("restart")
    if opening:
        _errand(mentions, reading.claims)
        _replacement(mentions, reading.claims)
    if all(claim.mention.role != "value" for claim in reading.claims):
        _speak_of_attributes(mentions, reading)
    if [each.text for each in mentions[:2]] == ["no", ","] and reading.claims:
        reading.signals.add("waver")
    talk = reading.signals & _EMPTY_ANSWERS
    reading.claims = [
        claim for claim in reading.claims if claim.mention.weight > TALK or (claim.stance == "want" and not talk)
    ]
    return reading


def _errand(mentions: list[Mention], claims: list[Claim]) -> None:
    """ "My wife wants me to buy a coat" is the request, if the message holds no other."""
    sent = next((at for at, each in enumerate(mentions) if each.role == "aside" and each.text.endswith("me to")), None)
    if sent is not None and not any(c.stance == "want" and c.mention.attribute == "category" for c in claims):
        for claim in claims:
            if claim.at > sent:
                claim.stance, claim.mention.weight = "want", 1.0
            elif claim.at == sent - 1:
                claim.stance = "aside"


def _replacement(mentions: list[Mention], claims: list[Claim]) -> None:
    """ "My kettle broke and I need a new one" asks for a kettle."""
    nouns = [claim for claim in claims if claim.mention.attribute == "category"]
    renewed = any(each.text.startswith(_RENEWING) for each in mentions)
    if renewed and nouns and all(claim.stance == "aside" for claim in nouns):
        nouns[-1].stance, nouns[-1].requested, nouns[-1].mention.weight = "want", True, 1.0


def _speak_of_attributes(mentions: list[Mention], reading: Reading) -> None:
    """With no value in the message, "other colors" gives up the present color, and "color: any" declines it."""
    words = {word for each in mentions for word in each.text.split()}
    told = any(claim.mention.weight == 1 for claim in reading.claims) or any(each.number for each in mentions)
    for at, name in enumerate(mentions):
        if name.role != "name" or name.attribute in reading.declined:
            continue
        if at and mentions[at - 1].text.endswith(("different", "other", "another", "others")):
            reading.varied += [name.attribute] * (mentions[at - 2].role != "not")
        elif _INDIFFERENT & words and not told and reading.signals <= {"replaced", "decline", "asks"}:
            reading.declined.append(name.attribute)
            reading.signals.add("decline")


def _triples(mentions: list[Mention]) -> Iterator[tuple[Mention, Mention, Mention]]:
    return zip(mentions, mentions[1:], mentions[2:], strict=False)


def _adds(mention: Mention, after: Mention) -> bool:
    """ "Red too" adds, and "too red" does not."""
    if mention.text == "too":
        return after.role in ("stop", "pause", "but", "soft") or after.text == "please"
    return mention.text.endswith(("also", " too", "as well")) or (mention.text == "an" and after.text == "option")


def _meant(cue: Mention) -> bool:
    return cue.weight > TALK or cue.role != "waver"


def _clauses(mentions: list[Mention]) -> Iterator[tuple[int, list[Mention]]]:
    start = 0
    for at, mention in enumerate(mentions):
        if mention.role in ("stop", "pause") or (mention.role == "but" and mention.text not in ("just", "now")):
            yield start, mentions[start : at + 1]
            start = at + 1


def _settle(clause: list[Mention], start: int, roles: set[str], claims: list[Claim], reading: Reading) -> list[Claim]:
    """Apply the cues that reach over a whole clause, or backwards."""
    named = [mention.attribute for mention in clause if mention.role == "name"]
    if "decline" in roles and any(claim.mention.text == "fabric" for claim in claims):
        named.append("material")
    if "decline" in roles or (named and not claims and _is_indifferent(clause, roles)):
        reading.declined += named
        reading.signals.add("decline")
        condition = next((at for at, mention in enumerate(clause) if mention.role in ("hard", "want")), len(clause))
        for claim in claims:
            if claim.mention in clause[:condition] and claim.stance == "want":
                claim.stance = "drop"
    elif "replaced" in roles and not claims:
        reading.declined += named
    for at, cue in ((at, each) for at, each in enumerate(clause, start) if each.role in _AFTERWARDS):
        judged = [claim for claim in claims if claim.at < at and claim.stance == "want"]
        # In "a sweater as wool makes me itch", the sweater is still wanted.
        for claim in [claim for claim in judged if not claim.requested] or judged:
            claim.stance = _AFTERWARDS[cue.role]
        if cue.role == "refused" and not claims and not cue.text.startswith("no thank"):
            reading.signals.add("feedback")
    _attach_parts(claims)
    return _with_purity(clause, claims)


def _is_indifferent(clause: list[Mention], roles: set[str]) -> bool:
    """Of a clause that names an attribute and no value: "any color", "no price limit", "size is of no importance"."""
    if "not" in roles:
        return any(each.text.endswith(_MATTERING) or each.role == "hard" for each in clause) and "number" not in roles
    return "want" not in roles and ("any" in roles or clause[0].text in ("all", "every"))


def _recall(clause: list[Mention], start: int, claims: list[Claim]) -> None:
    """In "I wanted cotton earlier", the cotton is no longer wanted."""
    for at, mention in enumerate(clause, start):
        if mention.role == "formerly" and any(each.text in _PAST_WISHES for each in clause):
            for claim in claims:
                if claim.stance == "want" and (claim.at < at or at < start + 2):
                    claim.stance = "replace"


def _grade(clause: list[Mention], start: int, claims: list[Claim]) -> None:
    """Hard or soft, by the nearest such cue before each thing, or else after it; one across an "and" comes last."""
    cues = [(at, mention.role) for at, mention in enumerate(clause, start) if mention.role in ("hard", "soft")]
    for claim in claims if cues else ():
        joints = [at for at, mention in enumerate(clause, start) if mention.role == "and"]
        own = [(at, role) for at, role in cues if not any(min(at, claim.at) < j < max(at, claim.at) for j in joints)]
        grade = next((role for at, role in reversed(own or cues) if at < claim.at), (own or cues)[0][1])
        claim.hard, claim.soft = grade == "hard", grade == "soft"


def _attach_parts(claims: list[Claim]) -> None:
    """ "A leather lining", or "lined with leather"."""
    for at, claim in enumerate(claims):
        if len(claim.mention.terms) != 1 or (part := claim.mention.terms[0][0]) not in _PARTS:
            continue
        for other, reach in [(each, 1) for each in claims[max(0, at - 1) : at]] + [
            (c, 4) for c in claims[at + 1 : at + 2]
        ]:
            quality = other.mention.terms[-1][0] if other.mention.terms else None
            if quality in _QUALITIES and other.part is None and abs(other.at - claim.at) <= reach:
                other.part = part
                if other.stance != "want":
                    claim.stance = "aside"
                break


def _with_purity(clause: list[Mention], claims: list[Claim]) -> list[Claim]:
    """ "All cotton" is a listing's "100% cotton"."""
    pure = [
        Claim(Mention("value", f"{mention.text} {after.text}", terms=(("100",),)), "want", claim.at, describing=True)
        for mention, after in pairwise(clause)
        if mention.text in _WHOLLY and after.attribute == "material"
        for claim in claims
        if claim.mention is after and claim.stance == "want"
    ]
    return claims + pure


def _point(clause: list[Mention], roles: set[str], reading: Reading) -> None:
    """Note the places in the slate that the clause points at, as in "not the first two"."""
    if "ordinal" not in roles:
        return
    first = next(at for at, mention in enumerate(clause) if mention.role == "ordinal")
    bad = roles & {"feedback", "refused"} or any(each.role in STANCES for each in clause[:first])
    for mention, after in pairwise(clause):
        if mention.role == "ordinal":
            place = int(mention.number)
            run = int(min(after.number, 10)) if after.role == "number" and abs(place) == 1 else 0
            after.weight *= not run
            (reading.disliked if bad else reading.liked).extend([place * n for n in range(1, run + 1)] or [place])
    if bad:
        reading.signals.add("feedback")
