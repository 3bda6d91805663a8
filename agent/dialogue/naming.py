"""Which words of a message name the product."""

import numpy as np

from ..index.index import Index
from ..index.postings import IN_PATH, IN_TITLE
from .reading import Claim, Reading
from .state import Preference

_SAME_KIND = 0.5
_PURPOSE_REACH = 5
_NEVER_NAMING = ("material", "color")


def heads(reading: Reading, *, expected: bool) -> list[Claim]:
    """The noun for the product, with any alternatives to it: "shoes" in "dress shoes for a suit".

    Unless a product is `expected`, only a noun that is plainly asked for counts.
    """
    wanted = [claim for claim in reading.claims if claim.stance == "want"]
    nouns = [claim for claim in wanted if claim.mention.attribute == "category"]
    if not expected:
        bare = len(reading.claims) <= 3 and bool(reading.signals & {"change", "waver", "replaced", "restart"})
        nouns = [claim for claim in nouns if claim.requested or (bare and not claim.describing)]
        nouns = [claim for claim in nouns if claim.mention.role == "value" or (claim.requested and bare)]
        nouns = [claim for claim in nouns if not claim.modifies or claim.mention.text.endswith("s")]
    if not nouns:
        return _unknown_noun(wanted) if expected else []
    best = max(nouns, key=_plainness)
    found = [best]
    for claim in nouns[nouns.index(best) + 1 :]:
        if claim.at == found[-1].at + 1 and found[-1].mention.category is None:
            found[-1] = claim
        elif claim.alternative and claim.at <= found[-1].at + 4:
            found.append(claim)
    return found


def naming_run(claims: list[Claim], named: list[Claim]) -> list[Claim]:
    """The nouns, the words straight before them, and what they are for. With no noun, the first run asked for."""
    run = list(named) or _first_run(claims)[-1:]
    for claim in claims:
        if run and claim.purpose and 0 < claim.at - run[-1].at <= _PURPOSE_REACH:
            run.append(claim)
    for claim in reversed(claims):
        if (
            any(claim.at + 1 == other.at for other in run)
            and claim.mention.attribute not in _NEVER_NAMING
            and claim not in run
        ):
            run.append(claim)
    return run


def same_kind(index: Index, old: list[Preference], new: list[Claim]) -> bool:
    """Whether the new noun repeats or narrows the old, as "sneakers" does "shoes"."""
    before = {term for each in old for group in each.terms[-1:] for term in group}
    after = [term for claim in new for group in claim.mention.terms[-1:] for term in group]
    if before.intersection(after):
        return True
    for wide, narrow in ((one, other) for one in before for other in after):
        first, second = _filed_under(index, wide), _filed_under(index, narrow)
        if len(np.intersect1d(first, second, assume_unique=True)) > _SAME_KIND * min(len(first), len(second)):
            return True
    return False


def _filed_under(index: Index, term: str) -> np.ndarray:
    rows, places = index.postings(term)
    filed = rows[places & IN_PATH > 0]
    return filed if len(filed) else rows[places & IN_TITLE > 0]


def _unknown_noun(wanted: list[Claim]) -> list[Claim]:
    """The last word of the first run asked for, where neither the lexicon nor the categories know the noun."""
    last = _first_run(wanted)[-1:]
    return [claim for claim in last if claim.mention.role == "word" and claim.mention.attribute != "brand"]


def _first_run(claims: list[Claim]) -> list[Claim]:
    run: list[Claim] = []
    for claim in claims:
        if run and claim.at != run[-1].at + 1:
            break
        if claim.requested:
            run.append(claim)
    return run


def _plainness(claim: Claim) -> tuple[bool, ...]:
    mention = claim.mention
    return mention.category is not None, claim.requested, mention.role == "value", not claim.describing
