"""Finds a budget among a message's mentions."""

from .scanner import Mention
from .state import Budget

_LIMITS = {"under": "high", "at_most": "high", "over": "low", "at_least": "low", "around": "near"}
_TRAILING = {"max", "maximum", "tops", "limit", "ish", "minimum", "at most", "at least"}
_TRANSPARENT = ("money", "filler", "link", "own", "around", "pause", "hard", "but")
_AFTER_AMOUNT = ("tops", "range", "mark", "region", "bracket")
_LEAST_SPAN = 15
_REACH = 4
_NEAR_LOW, _NEAR_HIGH = 0.6, 1.3


def take_budget(mentions: list[Mention], turn: int, *, asked: bool) -> Budget | None:
    """The budget that the message states. Its mentions become filler, so that no amount is a keyword."""
    limits: dict[str, float] = {}
    on_topic = asked or any(each.role == "name" and each.attribute == "budget" for each in mentions)
    for at, mention in enumerate(mentions):
        if mention.role != "number":
            continue
        end = _range_end(mentions, at)
        limit = _limit(mentions, at, end)
        bounded = limit == "high" or (limit == "low" and any(each.role == "under" for each in mentions[at : at + 4]))
        if not _is_price(mentions, at, end, expected=on_topic or bounded or _is_span(mentions, at, end)):
            continue
        if end > at:
            limits["low"], limits["high"] = sorted([mention.number, mentions[end].number])
        else:
            limits[limit or "high"] = mention.number
        for used in mentions[at : end + 1]:
            used.role = "filler"
        if mentions[end + 1].text in _AFTER_AMOUNT:
            mentions[end + 1].role = "filler"
    if near := limits.get("near"):
        return Budget(round(near * _NEAR_LOW, 2), limits.get("high", round(near * _NEAR_HIGH, 2)), turn, near)
    return Budget(limits.get("low"), limits.get("high"), turn) if limits else None


def _range_end(mentions: list[Mention], at: int) -> int:
    """The place of the second amount of "20 to 40", or else `at`."""
    rest = [(place, each) for place, each in enumerate(mentions[at + 1 : at + 5], at + 1) if each.role != "money"]
    if len(rest) < 2 or rest[1][1].role != "number":
        return at
    between = any(each.role == "between" for each in mentions[max(0, at - 2) : at])
    joints = ("and",) if between else ("to", "up to", "through")
    return rest[1][0] if rest[0][1].role == "to" or rest[0][1].text in joints else at


def _is_span(mentions: list[Mention], at: int, end: int) -> bool:
    """ "Between 30 and 50" with no unit is money, where "between 8 and 10" may be a size."""
    cued = mentions[at - 1].role == "between" or mentions[end + 1].text in _AFTER_AMOUNT
    return end > at and cued and mentions[end].number >= _LEAST_SPAN and all(m.attribute != "size" for m in mentions)


def _is_price(mentions: list[Mention], at: int, end: int, *, expected: bool) -> bool:
    before, after = mentions[at - 1], mentions[end + 1]
    if before.role == "money" or any(each.role == "money" for each in mentions[at + 1 : end + 2]):
        return True
    measured = after.role in ("unit", "word", "value", "number", "name") or after.text in ("percent", "x")
    return expected and (not measured or after.text in _AFTER_AMOUNT) and before.attribute != "size"


def _limit(mentions: list[Mention], at: int, end: int) -> str | None:
    after = mentions[end + 1 + (mentions[end + 1].role == "money")]
    if after.role in ("at_most", "at_least") or after.text in _TRAILING:
        return _LIMITS.get(after.role, "high")
    limit = None
    for place in range(at - 1, max(-1, at - 1 - _REACH), -1):
        mention = mentions[place]
        found = "low" if mention.text == "over" else _LIMITS.get(mention.role)
        if found == "low" and any(each.role in ("not", "refuse") for each in mentions[max(0, place - _REACH) : place]):
            return "high"
        if found in ("low", "high"):
            return found
        limit = limit or found
        if mention.role not in _TRANSPARENT:
            break
    return limit
