"""What one message says, before it is set against the conversation."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from ..lexicon.cues import CARRY_NEGATION
from ..lexicon.facets import FLAWS
from ..lexicon.spellings import PART_QUALITIES, PARTS
from ..text import terms
from .scanner import THINGS, Mention
from .talk import TALK, discount_talk, resumes

Stance = Literal["want", "reject", "replace", "drop", "aside"]

_CARRY = frozenset(CARRY_NEGATION.split())
_FLAWS = frozenset(terms(FLAWS))
_PARTS = frozenset(terms(PARTS))
_QUALITIES = frozenset(terms(PART_QUALITIES))
_STANCES: dict[str, Stance] = {"not": "reject", "refuse": "reject", "replaced": "replace"}
_SIGNALS = ("change", "waver", "restart", "decline", "exhausted", "feedback", "cheaper", "dearer", "replaced")
_EMPTY_ANSWERS = {"decline", "exhausted", "feedback"}
_PLACING = ("in", "on", "at", "to", "being", "of")
_OUTRIGHT = ("no", "without", "non", "minus")
_DENIAL_REACH = 8
_UNSURE_DENIAL = 0.5
_TOLERATING = ("fine", "ok", "okay", "alright")
_WHOLLY = frozenset(["all", "only", "solid", "just"])


@dataclass(slots=True, eq=False)
class Claim:
    """One thing mentioned, and how."""

    mention: Mention
    stance: Stance
    at: int
    """Its place among the message's mentions."""
    requested: bool = False
    """It follows a verb such as "need", with no preposition between."""
    describing: bool = False
    """It follows a word such as "with" or "that"."""
    purpose: bool = False
    """It follows "for", as in "shoes for running on trails"."""
    modifies: bool = False
    """Another word of the same phrase follows, as after "cap" in "cap sleeves"."""
    hard: bool = False
    soft: bool = False
    alternative: bool = False
    """It is joined to the claim before by "or"."""
    part: str | None = None


@dataclass(slots=True)
class Reading:
    claims: list[Claim] = field(default_factory=list)
    signals: set[str] = field(default_factory=set)
    """Roles of `CUES` that concern the whole message, `also` for one that adds, and `tolerates` for "is fine"."""
    declined: list[str] = field(default_factory=list)
    liked: list[int] = field(default_factory=list)
    disliked: list[int] = field(default_factory=list)
    """Places in the latest slate, from 1; the last is -1."""


def read(mentions: list[Mention]) -> Reading:
    """Work out the shopper's stance on each thing that they mention."""
    discount_talk(mentions)
    reading = Reading()
    carried: Claim | None = None
    for start, clause in _clauses(mentions):
        claims = _claims(clause, start, carried)
        roles = {mention.role for mention in clause}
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


def _claims(clause: list[Mention], start: int, carried: Claim | None) -> list[Claim]:
    """`carried` is the claim before a comma: "no red, pink or orange" goes on denying, "no red, blue please" not."""
    claims: list[Claim] = []
    stance: Stance = "want"
    if carried and clause[0].role == "value" and clause[0].attribute == carried.mention.attribute:
        listed = any(mention.role in ("or", "and") for mention in clause[1:2]) or clause[-1].text == ","
        stance = carried.stance if listed else "want"
    requested, describing, purpose, denied = False, bool(carried and carried.describing), False, False
    for at, mention in enumerate(clause):
        role, before = mention.role, clause[at - 1]
        if role in THINGS:
            if denied and before.role not in THINGS and not _continues(clause, at, claims[-1]):
                stance = "want"
            owned = before.role == "own" and mention.attribute == "category"
            joined = bool(claims) and any(each.role == "or" for each in clause[claims[-1].at - start : at])
            modifies = clause[at + 1].role in THINGS or clause[at + 1].text == "closure"
            claims.append(
                Claim(mention, "aside" if owned else stance, start + at, requested, describing, purpose, modifies)
            )
            claims[-1].alternative = joined and at - (claims[-2].at - start) <= 4
            denied = stance in ("reject", "replace")
        elif role == "aside":
            stance, denied = "aside", False
        elif stance == "aside":
            stance = "want" if resumes(clause, at) else stance
        elif role in _STANCES:
            stance, denied = "want" if _undoes(clause, at) else _STANCES[role], False
        elif role not in ("or", "and", "name") and mention.text not in _CARRY and not (role == "want" and not denied):
            stance, denied = "want", False
        if role in ("want", "change", "waver", "link"):
            requested, describing = role != "link", role == "link"
            purpose = mention.text == "for" or (purpose and mention.text in _PLACING)
    return claims


def _undoes(clause: list[Mention], at: int) -> bool:
    """Whether this is the second half of "I don't want one without pockets" or "nothing that isn't cotton"."""
    if clause[at].text not in ("without", "not", "isnt", "arent", "doesnt"):
        return False
    for mention in reversed(clause[max(0, at - _DENIAL_REACH) : at]):
        if mention.role == "refuse" or mention.text in (
            "cant",
            "cannot",
            "wont",
            "wouldnt",
            "dont",
            "nothing",
            "never",
        ):
            return True
        if mention.role in ("and", "or", "but") or (mention.role == "value" and mention.attribute != "category"):
            break
    return False


def _continues(clause: list[Mention], at: int, last: Claim) -> bool:
    """Whether a denial goes on to the next item of a list."""
    joints = {mention.role for mention in clause[max(0, at - 2) : at]}
    return "or" in joints or (clause[at - 1].role == "and" and clause[at].attribute == last.mention.attribute)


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
    outright = "refuse" in roles or any(mention.text in _OUTRIGHT for mention in clause)
    for at, claim in enumerate(claims):
        if "refused" in roles and claim.stance == "want":
            claim.stance = "reject"
        elif claim.stance == "reject":
            # Of "no cartoon characters", the first word says what is unwanted.
            _temper(
                claim, outright=outright and not (at and claims[at - 1].modifies and claims[at - 1].stance == "reject")
            )
    _attach_parts(claims)
    return _with_purity(clause, claims)


def _grade(clause: list[Mention], start: int, claims: list[Claim]) -> None:
    """Hard or soft, by the last such cue before each thing, or else the first after it."""
    cues = [(at, mention.role) for at, mention in enumerate(clause, start) if mention.role in ("hard", "soft")]
    for claim in claims if cues else ():
        grade = next((role for at, role in reversed(cues) if at < claim.at), cues[0][1])
        claim.hard, claim.soft = grade == "hard", grade == "soft"


def _temper(claim: Claim, *, outright: bool) -> None:
    """A denial such as "won't fade" is a wish, and one such as "doesn't ride up" rules out nothing."""
    if claim.mention.terms and claim.mention.terms[0][0] in _FLAWS:
        claim.stance = "want"
    elif claim.mention.role != "value" and claim.mention.attribute != "brand" and not outright:
        claim.mention.weight *= _UNSURE_DENIAL
    elif claim.mention.attribute in ("style", "use_case"):
        # The looser readings of a word help to find a product, but are no reason to rule one out.
        claim.mention.terms = tuple(group[:1] for group in claim.mention.terms)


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
    bad = roles & {"feedback", "refused"} or any(each.role in _STANCES for each in clause[:first])
    for mention, after in pairwise(clause):
        if mention.role == "ordinal":
            place = int(mention.number)
            run = int(min(after.number, 10)) if after.role == "number" and abs(place) == 1 else 0
            after.weight *= not run
            (reading.disliked if bad else reading.liked).extend([place * n for n in range(1, run + 1)] or [place])
    if bad:
        reading.signals.add("feedback")
