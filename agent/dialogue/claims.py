"""The shopper's stance on each thing in a clause: wanted, rejected, replaced or only mentioned."""

from dataclasses import dataclass
from typing import Literal

from ..lexicon.cues import CARRY_NEGATION
from ..lexicon.facets import FLAWS
from ..text import terms
from .scanner import THINGS, Mention
from .talk import resumes

Stance = Literal["want", "reject", "replace", "drop", "aside"]
STANCES: dict[str, Stance] = {"not": "reject", "refuse": "reject", "replaced": "replace", "waived": "drop"}

_CARRY = frozenset(CARRY_NEGATION.split())
_FLAWS = frozenset(terms(FLAWS))
_PLACING = ("in", "on", "at", "to", "being", "of")
_BEFORE_VERB = ("cant", "cannot", "wont", "wouldnt", "dont", "doesnt")
_OUTRIGHT = ("no", "without", "non", "minus")
_SHUNNING = ("free", "allergy", "allergies", "intolerance", "intolerant")
_PREFERRING = ("prefer", "rather", "sooner", "take", "choose", "pick")
_EXAMPLES = ("like", "as")
_OPINING = ("think", "believe", "reckon")
_REACH = 8
_UNSURE_DENIAL = 0.5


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
    clausal: bool = False
    """It follows "something" or "that", in a description of what was named before."""
    hard: bool = False
    soft: bool = False
    alternative: bool = False
    """It is joined to the claim before by "or"."""
    part: str | None = None


def claims_of(clause: list[Mention], start: int, carried: Claim | None) -> list[Claim]:
    """One for each thing. `start` is the clause's place in the message.

    `carried` is the claim before a comma: "no red, pink or orange" goes on denying, "no red, blue please" not.
    """
    claims: list[Claim] = []
    stance: Stance = "want"
    if carried and clause[0].role == "value" and clause[0].attribute == carried.mention.attribute:
        listed = any(mention.role in ("or", "and") for mention in clause[1:2]) or clause[-1].text == ","
        stance = carried.stance if listed else "want"
    requested, describing, purpose, denied = False, bool(carried and carried.describing), False, False
    cue, clausal = clause[0], False
    for at, mention in enumerate(clause):
        role, before = mention.role, clause[at - 1]
        if role in THINGS:
            if claims and _outranked(clause, at, claims[-1]):
                stance, denied = "replace", False
            if mention.text in _SHUNNING and at and before.role in THINGS:
                claims[-1].stance = "reject"
                _temper(claims[-1], mention, mention)
                continue
            if denied and (cue.text == "non" or not (before.role in THINGS or _continues(clause, at, claims[-1]))):
                stance = "want"
            owned = _is_owned(clause, at)
            joined = bool(claims) and any(each.role == "or" for each in clause[claims[-1].at - start : at])
            after = clause[at + 1]
            modifies = (
                after.role in THINGS
                or after.text == "closure"
                or (after.text == "style" and clause[at + 2].role in THINGS)
            )
            claims.append(
                Claim(mention, "aside" if owned else stance, start + at, requested, describing, purpose, modifies)
            )
            claims[-1].clausal = clausal
            claims[-1].alternative = joined and at - (claims[-2].at - start) <= 4
            denied = stance in ("reject", "replace", "drop")
            if claims[-1].stance == "reject":
                _temper(claims[-1], cue, before)
        elif mention.text == "less" and at and before.role in THINGS and clause[at + 1].role not in THINGS:
            claims[-1].stance = "reject"
        elif role == "aside":
            stance, denied = "aside", False
        elif stance == "aside":
            stance = "want" if resumes(clause, at) else stance
        elif role in STANCES:
            stance, denied = "want" if _undoes(clause, at) else STANCES[role], False
            cue = mention
        elif mention.text == "than" and _prefers(clause, at):
            stance, denied = "replace", False
        elif _goes_on_denying(clause, at, denied=denied):
            continue
        elif role not in ("or", "and", "name") and mention.text not in _CARRY and not (role == "want" and not denied):
            stance, denied = "want", False
        if role in ("want", "change", "waver", "link"):
            requested, describing = role != "link", role == "link"
            clausal = describing and (clausal or mention.text in ("something", "that", "thats", "which"))
            purpose = mention.text == "for" or (purpose and mention.text in _PLACING)
    return claims


def _goes_on_denying(clause: list[Mention], at: int, *, denied: bool) -> bool:
    """ "I don't think wool would do", and "no metals such as nickel"."""
    if clause[at].text in _OPINING:
        return clause[at - 1].role == "not" and any(each.role == "value" for each in clause[at + 1 : at + 2])
    return denied and (clause[at].text in ("such", "products", "things", "stuff") or clause[at - 1].text == "such")


def _outranked(clause: list[Mention], at: int, last: Claim) -> bool:
    """Whether this is the loser of "I prefer canvas to leather" or "brown over black"."""
    joint = clause[at - 1].text
    rivals = clause[at].role == "value" and clause[at].attribute == last.mention.attribute and last.stance == "want"
    return rivals and joint in ("over", "to") and clause[at - 2] is last.mention and _prefers(clause, at)


def _prefers(clause: list[Mention], at: int) -> bool:
    return any(each.text.endswith(_PREFERRING) for each in clause[max(0, at - _REACH) : at])


def _is_owned(clause: list[Mention], at: int) -> bool:
    """Whether this is a word of "my old red boots", which the shopper has and is not asking for."""
    first = last = at
    while first > max(0, at - _REACH) and (clause[first - 1].role == "value" or clause[first - 1].text == "old"):
        first -= 1
    while last < at + _REACH and clause[last].attribute != "category" and clause[last + 1].role == "value":
        last += 1
    whose = any(each.attribute == "audience" for each in clause[first:last])
    return bool(first) and clause[first - 1].role == "own" and clause[last].attribute == "category" and not whose


def _undoes(clause: list[Mention], at: int) -> bool:
    """Whether this is the second half of "I don't want one without pockets" or "nothing that isn't cotton"."""
    if clause[at].text not in ("without", "not", "isnt", "arent", "doesnt"):
        return False
    for mention in reversed(clause[max(0, at - _REACH) : at]):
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
    return (
        "or" in joints
        or clause[at - 1].text in _EXAMPLES
        or (clause[at - 1].role == "and" and clause[at].attribute == last.mention.attribute)
    )


def _temper(claim: Claim, cue: Mention, before: Mention) -> None:
    """Weigh a denial: "won't fade" is a wish, "doesn't ride up" rules out nothing, and "no cartoons" does."""
    mention = claim.mention
    # Of "no cartoon characters", the first word says what is unwanted.
    outright = (cue.role == "refuse" or cue.text in _OUTRIGHT) and before.role not in THINGS
    known = mention.role == "value" or mention.attribute == "brand"
    if mention.terms and mention.terms[0][0] in _FLAWS:
        claim.stance = "want"
    elif before.text in _BEFORE_VERB or not (known or outright):
        mention.weight *= _UNSURE_DENIAL
    elif mention.attribute in ("style", "use_case"):
        # The looser readings of a word help to find a product, but are no reason to rule one out.
        mention.terms = tuple(group[:1] for group in mention.terms)
