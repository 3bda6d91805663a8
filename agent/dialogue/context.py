"""What a message means only in the light of the turns before it."""

from itertools import pairwise

from ..lexicon.cues import USING
from .claims import Claim
from .reading import Reading
from .scanner import Mention
from .state import State

_CONTRASTED = 4
"""A longer message that holds an old value and a new one is describing, and not correcting."""
_USING = frozenset(USING.split())
_JOINING = frozenset(["with", "plus", "on", "trim"])


def reread(state: State, mentions: list[Mention], reading: Reading) -> None:
    """Amend the stances of a reading by what stands in the state."""
    for amend in (_continue_denial, _weigh_removal, _set_aside_belongings, _contrast):
        amend(state, mentions, reading)


def _continue_denial(state: State, mentions: list[Mention], reading: Reading) -> None:
    """After "no red", "or black" is ruled out too."""
    last = [each for each in state.preferences if each.turn == state.turn - 1]
    if mentions[0].role == "or" and last and last[-1].status == "rejected":
        for claim in reading.claims:
            if claim.stance == "want" and claim.mention.attribute == last[-1].attribute:
                claim.stance = "reject"


def _weigh_removal(state: State, mentions: list[Mention], reading: Reading) -> None:
    """ "I don't need a hood" drops the hood asked for, and "remove the black ones" rejects what never was."""
    for claim in reading.claims:
        needless = any(each.text.endswith("t need") for each in mentions[max(0, claim.at - 3) : claim.at])
        if claim.stance == "reject" and needless and claim.mention.attribute != "category" and _stands(state, claim):
            claim.stance = "drop"
        elif claim.stance == "replace" and len(reading.claims) == 1 and mentions[claim.at + 1].text == "ones":
            claim.stance = "reject"


def _set_aside_belongings(state: State, mentions: list[Mention], reading: Reading) -> None:
    """To one who is choosing a dress, "I'll be wearing boots" is no request for boots."""
    noun = state.noun()
    for claim in reading.claims if noun else ():
        used = any(each.text in _USING for each in mentions[max(0, claim.at - 3) : claim.at])
        if used and claim.mention.attribute == "category" and claim.stance == "want" and not claim.requested:
            claim.stance = "aside"
            for later in reading.claims:
                if later.describing and 0 < later.at - claim.at <= 2:
                    later.stance = "aside"


def _contrast(state: State, mentions: list[Mention], reading: Reading) -> None:
    """A standing value, then a rival that is not joined to it: "I said red, I meant brown", "from red to brown"."""
    if len(reading.claims) > _CONTRASTED or "also" in reading.signals:
        return
    corrects = bool(reading.signals & {"change", "waver"})
    for attribute in ("color", "size", "brand", "material"):
        values = [claim for claim in reading.claims if claim.mention.attribute == attribute and claim.stance == "want"]
        for old, new in pairwise(values):
            gap = mentions[old.at + 1 : new.at]
            joined = any(each.role in ("or", "and", "number") or each.text in _JOINING for each in gap)
            worded = any(each.role not in ("pause", "stop") for each in gap)
            if joined or not (worded or (gap and corrects)) or old.part != new.part or old.mention.wish is not None:
                continue
            if _stands(state, old) and not _stands(state, new) and (attribute != "material" or len(reading.claims) < 4):
                old.stance = "replace"


def _stands(state: State, claim: Claim) -> bool:
    return any(each.terms == claim.mention.terms for each in state.having("active"))
