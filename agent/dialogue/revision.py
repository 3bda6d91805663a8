"""How a new statement bears on what was said before: it adds, replaces, rejects or drops."""

from collections.abc import Iterable

from .state import Preference, State, Status

_ONE_AT_A_TIME = ("color", "size", "brand", "audience")
"""A second value of these replaces the first unannounced. Materials and the rest add up unless a change is meant."""


def end(state: State, preferences: Iterable[Preference], status: Status) -> bool:
    """Take preferences back, and say whether there were any."""
    ended = list(preferences)
    for preference in ended:
        preference.status, preference.ended = status, state.turn
    return bool(ended)


def earlier(state: State, *statuses: Status) -> list[Preference]:
    """The preferences of past turns with one of these statuses."""
    return [each for each in state.preferences if each.status in statuses and each.turn < state.turn]


def overlaps(one: Preference, other: Preference) -> bool:
    """Whether the second is about the same value as the first."""
    held = {term for group in other.terms for term in group}
    parts_agree = one.part is None or other.part is None or one.part == other.part
    return parts_agree and bool(one.terms) and all(held.intersection(group) for group in one.terms)


def take_back(state: State, named: Preference, status: Status) -> bool:
    """End what the shopper has now rejected, replaced or dropped. Of "black or navy", the other one stands."""
    gone = {term for group in named.terms for term in group}
    hit = [each for each in earlier(state, "active", "doubted") if overlaps(named, each)]
    for each in hit:
        values = each.text.split(" or ")
        if named.text in values and len(values) > 1 and (rest := tuple(t for t in each.terms[0] if t not in gone)):
            each.text, each.terms = " or ".join(value for value in values if value != named.text), (rest,)
        else:
            end(state, [each], status)
    return bool(hit)


def relent(state: State, new: list[Preference]) -> bool:
    """End the rejection of whatever is now asked for."""
    wanted = (old for old in earlier(state, "rejected") if any(overlaps(old, each) for each in new))
    return end(state, wanted, "superseded")


def displace(state: State, new: list[Preference], *, meant: bool) -> bool:
    """End the earlier values that the new ones replace. `meant` is whether the message reads as a correction."""
    standing = earlier(state, "active", "doubted")
    displaced: list[Preference] = []
    for attribute, part in dict.fromkeys((each.attribute, each.part) for each in new):
        if attribute not in _ONE_AT_A_TIME and not (meant and attribute in ("material", "style", "use_case")):
            continue
        values = [each for each in new if (each.attribute, each.part) == (attribute, part)]
        rivals = [old for old in standing if (old.attribute, old.part) == (attribute, part) and old.like is None]
        repeated = any(overlaps(each, old) for each in values for old in standing)
        if not repeated and (meant or len(new) <= 3):
            displaced += [old for old in rivals if meant or old.weight <= max(each.weight for each in values)]
    return end(state, displaced, "superseded")


def begin_product(state: State) -> None:
    """Another kind of product: the budget and who it is for stay, and what described the old one goes."""
    end(state, (each for each in earlier(state, "active", "doubted") if each.attribute != "audience"), "superseded")
    state.declined = {name: turn for name, turn in state.declined.items() if name == "budget"}
    state.category = state.liked = None
    state.intent_turn = state.product_turn = state.turn


def start_over(state: State) -> None:
    """Nothing said so far stands."""
    end(state, earlier(state, "active", "doubted", "rejected"), "dropped")
    begin_product(state)
    state.budget, state.declined, state.disliked = None, {}, {}
