"""Judgements that follow the thing judged: "wool isn't essential", "black is not really me", "too heavy"."""

from ..text import term
from .claims import Claim
from .contrasts import OPPOSITE
from .scanner import THINGS, Mention

_DENYING_VERBS = frozenset(["isnt", "arent", "doesnt", "dont", "wont", "wouldnt", "wasnt", "aint"])
_COPULAS = frozenset(["is", "are", "was", "does", "do", "would", "will", "looks", "look", "feels", "seems"])
_NEEDED = frozenset(["necessary", "needed", "important", "priority", "matter", "matters", "longer", "anymore"])
_HARMLESS = frozenset(["bad", "problem", "issue", "bother", "hurt", "terrible", "awful", "wrong"])
_LOATHING = ("hate", "dislike", "dont like", "dont want")
_VETOES = ("no", "not", "never", "nope", "nah")
_SHUNNED = ("color", "material")
_OTHER_MATTER = ("and", "soft", "hard", "waver", "change", "decline")
_HEDGES = frozenset(["suppose", "enough", "better", "more", "without", "beat", "resist", "so", "because", "if"])
_REACH = 3


def judge_subject(clause: list[Mention], start: int, claims: list[Claim]) -> None:
    """Reject or drop the value that a clause opens with and then speaks against, naming no other."""
    subject = [claim for claim in claims if claim.mention.role == "value" and not claim.describing]
    if not subject or any(claim.stance != "want" or claim.requested for claim in subject):
        return
    rest = clause[subject[-1].at - start + 1 :]
    if subject[-1].mention.attribute == "category" or any(each.role == "value" for each in rest):
        return
    verb = [each.text for each in rest[:_REACH]]
    if verb[0] not in _DENYING_VERBS | _COPULAS or any(each.text in _HARMLESS for each in rest):
        return
    denied = any(each.role == "not" for each in rest[:_REACH])
    needless = any(each.role == "hard" or each.text in _NEEDED for each in rest)
    if (denied and (needless or not any(each.role in THINGS for each in rest))) or (not denied and "too" in verb[1:]):
        for claim in subject:
            claim.stance, claim.hard = "drop" if needless and denied else "reject", False
        for claim in claims[claims.index(subject[-1]) + 1 :]:
            claim.stance = "aside"


def attach_stray_denial(clause: list[Mention], start: int, claims: list[Claim]) -> None:
    """In "I could never carry a leather one", a denial that has found no object is about the clause's one value."""
    values = [claim for claim in claims if claim.mention.role == "value"]
    cues = [at for at, each in enumerate(clause) if each.role in ("not", "refuse")]
    if len(values) != 1 or len(cues) != 1 or values[0].stance != "want" or clause[-1].text == "?":
        return
    value, cue = values[0], cues[0]
    at = value.at - start
    between = clause[min(at, cue) + 1 : max(at, cue)]
    personal = any(each.text in ("i", "im", "id", "ive") for each in clause[:cue]) or clause[0].text == "dont"
    unrelated = any(each.role in _OTHER_MATTER or each.text in _HEDGES for each in between)
    spent = cue > at and any(each.role in THINGS for each in clause[cue:])
    if (
        value.mention.attribute in _SHUNNED
        and personal
        and len(between) <= _REACH + 1 + (cue > at)
        and not (unrelated or spent)
    ):
        for claim in claims:
            claim.stance = "reject" if claim is value else "aside"


def judge_afterthought(clause: list[Mention], start: int, previous: list[Claim]) -> None:
    """A clause that names nothing speaks of the one before: "Leather? No way", "waterproof, that's essential"."""
    spoken = [each for each in clause if each.role not in ("stop", "pause", "but")]
    if not previous or not 0 < len(spoken) <= _REACH + 1 or previous[-1].at != start - 2:
        return
    roles, last = {each.role for each in spoken}, previous[-1]
    bare = all(claim.mention.role == "value" and claim.stance == "want" and not claim.requested for claim in previous)
    vetoed = (
        bool(roles & {"refused", "refuse"})
        or spoken[-1].text.startswith(_LOATHING)
        or spoken[-1].text in _VETOES
        or [each.text for each in spoken] == ["no", "way"]
    )
    if (
        vetoed
        and bare
        and clause[-1].role == "stop"
        and start <= len(previous) + 2
        and last.mention.attribute != "category"
    ):
        for claim in previous:
            claim.stance = "reject"
    elif not vetoed and last.stance == "want" and last.mention.attribute != "category" and "not" not in roles:
        last.hard, last.soft = last.hard or "hard" in roles, last.soft or "soft" in roles


def invert_excess(clause: list[Mention], start: int, claims: list[Claim]) -> list[Claim]:
    """ "Too heavy" gives up the heavy and asks for the light; "not heavy" asks for it more weakly."""
    opposites = []
    for claim in claims:
        at, mention = claim.at - start, claim.mention
        word = OPPOSITE.get(mention.terms[0][0]) if len(mention.terms) == 1 else None
        excess = claim.stance == "want" and at > 0 and clause[at - 1].text == "too"
        if word and not claim.modifies and (excess or claim.stance == "reject"):
            wanted = Mention("value", word, terms=((term(word),),), weight=1.0 if excess else mention.weight)
            opposites.append(Claim(wanted, "want", claim.at, describing=True, soft=not excess))
            claim.stance = "replace" if excess else claim.stance
            mention.weight = max(mention.weight, excess)
    return claims + opposites
