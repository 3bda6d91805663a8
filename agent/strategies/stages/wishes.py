"""The dialogue state as a search sees it."""

from collections.abc import Iterable

from ...dialogue.state import Preference, State, Status

_WEIGHT_OF_STATUS: dict[Status, float] = {"doubted": 0.5, "superseded": 0.5}


def product_words(state: State) -> list[Preference]:
    """What names the product wanted now."""
    return [each for each in state.having("active") if each.attribute == "category" and each.terms]


def constraints(state: State, *statuses: Status) -> list[Preference]:
    """All else that was said of this product, each thing once. By default, only what is wanted now."""
    said = state.having("active", *statuses)
    current = [each for each in said if each.status == "active" or (each.ended or 0) > state.product_turn]
    distinct = {
        (each.wish, each.terms, each.part): each
        for each in sorted(current, key=lambda each: (each.status == "active", each.hard))
        if each.attribute != "category" and (each.terms or each.wish is not None)
    }
    return list(distinct.values())


def strength(preference: Preference) -> float:
    """How much a preference counts: less if it is soft, uncertain or taken back."""
    return preference.weight * _WEIGHT_OF_STATUS.get(preference.status, 1.0)


def query(preferences: Iterable[Preference]) -> dict[str, float]:
    """Every term of the preferences, with its weight."""
    weights: dict[str, float] = {}
    for preference in preferences:
        for group in preference.terms:
            for term in group:
                weights[term] = max(weights.get(term, 0), strength(preference))
    return weights


def intent_text(state: State) -> str:
    """What is wanted now, in the shopper's words."""
    return ", ".join(each.text for each in (*product_words(state), *constraints(state)))
