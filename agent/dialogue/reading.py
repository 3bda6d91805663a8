"""What one message says, before it is set against the conversation."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from ..lexicon.spellings import PART_QUALITIES, PARTS
from ..text import terms
from .claims import STANCES, Claim, claims_of
from .scanner import Mention
from .talk import TALK, discount_talk

_PARTS = frozenset(terms(PARTS))
_QUALITIES = frozenset(terms(PART_QUALITIES))

_SIGNALS = ("change", "waver", "restart", "decline", "exhausted", "feedback", "cheaper", "dearer", "replaced")
_EMPTY_ANSWERS = {"decline", "exhausted", "feedback"}


_TOLERATING = ("fine", "ok", "okay", "alright")
_PAST_WISHES = ("wanted", "said", "asked", "mentioned")
_WHOLLY = frozenset(["all", "only", "solid", "just"])


@dataclass(slots=True)
class Reading:
    claims: list[Claim] = field(default_factory=list)
    signals: set[str] = field(default_factory=set)
    """Roles of `CUES` that concern the whole message, `also` for one that adds, and `tolerates` for "is fine"."""
    declined: list[str] = field(default_factory=list)
    liked: list[int] = field(default_factory=list)
    disliked: list[int] = field(default_factory=list)
    """Places in the latest slate, from 1; the last is -1."""


def read(mentions: list[Mention], *, opening: bool) -> Reading:
    """Work out the shopper's stance on each thing that they mention."""
    discount_talk(mentions, opening=opening)
    reading = Reading()
    carried: Claim | None = None
    for start, clause in _clauses(mentions):
        claims = claims_of(clause, start, carried)
        roles = {mention.role for mention in clause}
        _recall(clause, start, claims)
        _grade(clause, start, claims)
        claims = _settle(clause, roles, claims, reading)
        reading.signals.update(each.role for each in clause if each.role in _SIGNALS and _meant(each))
        _point(clause, roles, reading)
        if mentions[0].role == "or" or any(each.text.endswith(("also", "too", "as well")) for each in clause):
            reading.signals.add("also")
        if "want" not in roles and any(each.text in _TOLERATING for each in clause):
            reading.signals.add("tolerates")
        reading.claims += claims
        carried = claims[-1] if claims and clause[-1].text == "," else None
    if [each.text for each in mentions[:2]] == ["no", ","] and reading.claims:
        reading.signals.add("waver")
    talk = reading.signals & _EMPTY_ANSWERS
    reading.claims = [
        claim for claim in reading.claims if claim.mention.weight > TALK or (claim.stance == "want" and not talk)
    ]
    return reading


def _meant(cue: Mention) -> bool:
    return cue.weight > TALK or cue.role != "waver"


def _clauses(mentions: list[Mention]) -> Iterator[tuple[int, list[Mention]]]:
    start = 0
    for at, mention in enumerate(mentions):
        if mention.role in ("stop", "pause") or (mention.role == "but" and mention.text not in ("just", "now")):
            yield start, mentions[start : at + 1]
            start = at + 1


def _settle(clause: list[Mention], roles: set[str], claims: list[Claim], reading: Reading) -> list[Claim]:
    """Apply the cues that reach over a whole clause, or backwards."""
    named = [mention.attribute for mention in clause if mention.role == "name"]
    if "decline" in roles or (named and not claims and "any" in roles and not roles & {"want", "not"}):
        reading.declined += named
        reading.signals.add("decline")
        condition = next((at for at, mention in enumerate(clause) if mention.role in ("hard", "want")), len(clause))
        for claim in claims:
            if claim.mention in clause[:condition] and claim.stance == "want":
                claim.stance = "drop"
    elif "replaced" in roles and not claims:
        reading.declined += named
    for claim in claims:
        if "refused" in roles and claim.stance == "want":
            claim.stance = "reject"
    _attach_parts(claims)
    return _with_purity(clause, claims)


def _recall(clause: list[Mention], start: int, claims: list[Claim]) -> None:
    """In "I wanted cotton earlier", the cotton is no longer wanted."""
    for at, mention in enumerate(clause, start):
        if mention.role == "formerly" and any(each.text in _PAST_WISHES for each in clause):
            for claim in claims:
                if claim.stance == "want" and (claim.at < at or at < start + 2):
                    claim.stance = "replace"


def _grade(clause: list[Mention], start: int, claims: list[Claim]) -> None:
    """Hard or soft, by the last such cue before each thing, or else the first after it."""
    cues = [(at, mention.role) for at, mention in enumerate(clause, start) if mention.role in ("hard", "soft")]
    for claim in claims if cues else ():
        grade = next((role for at, role in reversed(cues) if at < claim.at), cues[0][1])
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
