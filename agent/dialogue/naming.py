"""Which words of a message name the product."""

import numpy as np

from ..index.index import Index
from ..lexicon.cues import HAVING
from ..lexicon.kinds import ACCESSORIES, KINDS
from ..text import term, terms
from .claims import Claim
from .reading import Reading
from .scanner import Mention
from .state import TALK, Preference

_SAME_KIND = 0.5
_BARE = 3
_HAVING = frozenset(HAVING.split())
_KINDS = frozenset(terms(KINDS))
_ACCESSORIES = frozenset(terms(ACCESSORIES))
_QUALITIES = ("tight", "glass")
_REACH = 5
_NEVER_NAMING = ("material", "color")


def heads(reading: Reading, *, expected: bool, describing: bool) -> list[Claim]:
    """The noun for the product, with any alternatives to it: "shoes" in "dress shoes for a suit".

    Unless a product is `expected`, only a noun that is plainly asked for counts. While the shopper is
    `describing` the product, a bare "belt" is one of its features.
    """
    wanted = [claim for claim in reading.claims if claim.stance == "want" and claim.mention.weight > TALK]
    nouns = [claim for claim in wanted if claim.mention.attribute == "category"]
    if not expected:
        changing = bool(reading.signals & {"change", "waver", "replaced", "restart"})
        alone = len(reading.claims) == 1 and (reading.claims[0].mention.text.endswith("s") or "asks" in reading.signals)
        bare = len(reading.claims) <= _BARE and (changing or alone or not describing)
        nouns = [claim for claim in nouns if _is_asked_for(claim, bare=bare)]
    elif first := _first_run(wanted):
        # In "baby things, something as soft as a tee", the tee only describes.
        nouns = [claim for claim in nouns if not claim.clausal or claim.at < first[0].at]
    if not nouns:
        return _unknown_noun(wanted) if expected else []
    found = [max(nouns, key=_plainness)]
    last = found[0]
    for claim in wanted[wanted.index(last) + 1 :] if last.mention.category is None else ():
        if not (last.modifies and claim.at <= last.at + 2) and not (claim.alternative and claim in nouns):
            break
        if claim in nouns and (claim.mention.role == "value" or found[-1].mention.role != "value"):
            found = [*found, claim] if claim.alternative else [*found[:-1], claim]
        elif last is found[-1] and term(claim.mention.text) in _ACCESSORIES and not claim.modifies:
            found[-1] = claim
        last = claim
    return found


def proposed(index: Index, mentions: list[Mention], reading: Reading) -> list[Claim]:
    """A product of the catalog that a short sentence is all about: "I think a jacket would be more useful"."""
    claims = [claim for claim in reading.claims if claim.stance == "want" and claim.mention.weight > TALK]
    if not 0 < len(claims) <= _BARE or claims[-1].at - claims[0].at >= len(claims):
        return []
    noun, lead = claims[-1].mention, mentions[: claims[0].at]
    if noun.attribute != "category" or noun.role != "value" or not noun.terms or len(lead) < 2:
        return []
    counted = lead[-1].text in ("a", "an", "some") or noun.text.endswith("s")
    feature = any(each.role in ("hard", "and") or each.text in _HAVING for each in lead)
    stocked = any(len(index.of_kind(each)) for each in noun.terms[-1])
    return claims[-1:] if counted and stocked and not feature else []


def settle_denials(index: Index, reading: Reading, current: list[Preference]) -> None:
    """To one who wants boots, "no leather boots" denies the leather, and "not a gold necklace" the necklace alone."""
    for noun in reading.claims:
        if noun.stance in ("reject", "replace") and noun.mention.attribute == "category":
            qualities = [each for each in _with_modifiers(reading.claims, [noun])[1:] if each.stance == noun.stance]
            if qualities and same_kind(index, current, [noun]):
                noun.stance = "aside"
            elif current or any(
                each.stance == "want" and each.mention.attribute == "category" for each in reading.claims
            ):
                for quality in qualities:
                    quality.stance = "aside"
            elif qualities:
                noun.stance = "want"


def naming_run(claims: list[Claim], named: list[Claim]) -> list[Claim]:
    """The nouns, the words straight before them, and what they are for. With no noun, the first run asked for."""
    bare = [claim for place, claim in enumerate(claims) if claim.at == place]
    run = list(named) or (_first_run(claims) or bare)[-1:]
    for claim in claims:
        if run and claim.purpose and 0 < claim.at - run[-1].at <= _REACH:
            run.append(claim)
    return [claim for claim in _with_modifiers(claims, run) if claim.mention.attribute not in _NEVER_NAMING]


def stretches(mentions: list[Mention], claims: list[Claim]) -> tuple[str, ...]:
    """The words from the first to the last of each run of wanted things, without the sentence round them."""
    runs: list[list[int]] = []
    for at in sorted(claim.at for claim in claims if claim.stance == "want" and claim.mention.weight > TALK):
        gap = mentions[runs[-1][1] : at] if runs else []
        if runs and not any(each.role in ("stop", "want", "and") or each.text == "something" for each in gap):
            runs[-1][1] = at
        else:
            runs.append([at, at])
    return tuple(" ".join(each.text for each in mentions[first : last + 1]) for first, last in runs)


def same_kind(index: Index, old: list[Preference], new: list[Claim]) -> bool:
    """Whether the new noun repeats or narrows the old, as "sneakers" does "shoes"."""
    before = {term for each in old for group in each.terms[-1:] for term in group}
    after = [term for claim in new for group in claim.mention.terms[-1:] for term in group]
    if before.intersection(after):
        return True
    for wide, narrow in ((one, other) for one in before for other in after):
        first, second = index.of_kind(wide), index.of_kind(narrow)
        if len(np.intersect1d(first, second, assume_unique=True)) > _SAME_KIND * min(len(first), len(second)):
            return True
    return False


def _unknown_noun(wanted: list[Claim]) -> list[Claim]:
    """The last word of the first run asked for, where neither the lexicon nor the categories know the noun."""
    last = _first_run(wanted)[-1:]
    for claim in [*last, *(each for each in wanted if last and not each.modifies and not each.clausal)]:
        # "A running short" is a pair of shorts, and "a high heel" a pair of heels.
        singular = claim.mention.text.rpartition(" ")[2]
        if (plural := term(f"{singular}s")) in _KINDS and plural != term(singular) and singular not in _QUALITIES:
            claim.mention.terms = ((plural,),)
            return [claim]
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


def _with_modifiers(claims: list[Claim], nouns: list[Claim]) -> list[Claim]:
    run = list(nouns)
    places = {claim.at for claim in run}
    for claim in reversed(claims):
        if claim.at + 1 in places and claim.at not in places:
            run.append(claim)
            places.add(claim.at)
    return run


def _is_asked_for(claim: Claim, *, bare: bool) -> bool:
    mention = claim.mention
    if mention.category is not None:
        return True
    if claim.modifies and not mention.text.endswith("s"):
        return False
    if mention.role != "value":
        return claim.requested and bare
    return claim.requested or (bare and not claim.describing)
