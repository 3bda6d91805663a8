"""The words of a reply."""

import re
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from .belief.limits import FIRM, needs_of, outside_budget, violations
from .dialogue.state import Inquiry, Preference, State
from .index.index import Index

if TYPE_CHECKING:
    from .strategy import Plan

_QUESTIONS = {
    "category": ("What kind of product are you after?", "Which type of product do you mean?"),
    "material": ("Which material would you like?", "Is there a material that you prefer?"),
    "color": ("Which color would you like?", "Do you have a color in mind?"),
    "size": ("What size do you need?", "Is there anything to know about size or width?"),
    "style": ("What style do you have in mind?", "Is there a style or fit that you prefer?"),
    "brand": ("Is there a brand that you prefer?", "Do you have a brand in mind?"),
    "budget": ("What is your budget?", "How much would you like to spend?"),
    "feature": ("Which features matter to you?", "Is there another feature that you need?"),
    "use_case": ("What will you use it for?", "Is it for a particular activity or occasion?"),
    "other": (
        "What matters most to you about it?",
        "What else matters to you?",
        "Is there anything else that I should know?",
        "Anything more that would narrow it down?",
    ),
}
_ACKNOWLEDGEMENTS = {"change": "Understood. ", "decline": "No problem. ", "feedback": "Let's try others. "}
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_TITLE_LENGTH = 70
_REASONS = 4


def compose(index: Index, state: State, plan: "Plan", *, detailed: bool) -> str:
    """What was found, then the question. `detailed` adds a line on why each product fits, and what is unmet."""
    found = ("", "Here is my best match.", "Here are my best matches.")[min(len(plan.slate), 2)]
    acknowledgement, question = _ACKNOWLEDGEMENTS.get(state.now.act, ""), _question(state, plan)
    if not detailed or not plan.slate:
        return f"{acknowledgement}{found} {question}".strip()
    rows = np.array(plan.slate)
    wishes = [each for each in state.having("active") if each.terms and each.like is None and each.weight >= FIRM**2]
    met = [(each, _meets(index, each, rows)) for each in wishes]
    if state.now.inquiry:
        lead = _answer(index, state.now.inquiry, closing=state.now.act == "close")
    else:
        lead = acknowledgement + (plan.caveat or _shortfall(index, state, rows, met) or found)
    lines = [_reason(index, state, place, row, met) for place, row in enumerate(plan.slate)]
    return "\n".join(_UNPRINTABLE.sub(" ", line) for line in (lead, *lines, question)).strip()


def _question(state: State, plan: "Plan") -> str:
    if plan.question is None or plan.wording:
        return plan.wording
    forms = _QUESTIONS[plan.question]
    question = forms[state.asked().count(plan.question) % len(forms)]
    if len(plan.examples) < 2:
        return question
    return f"{question} I see {', '.join(plan.examples[:-1])} and {plan.examples[-1]}, for example."


def _meets(index: Index, wanted: Preference, rows: NDArray[np.intp]) -> list[bool]:
    held = [np.any([index.holds(term, rows) for term in group], axis=0) for group in needs_of(wanted)]
    met: list[bool] = np.all(held, axis=0).tolist()
    return met


def _shortfall(index: Index, state: State, rows: NDArray[np.intp], met: list[tuple[Preference, list[bool]]]) -> str:
    if violations(index, state, rows).any():
        return "Nothing that I found meets all your limits. These come closest."
    if not state.having("active"):
        return f"{'Hello! ' * (state.turn == 1)}Tell me what you need. Meanwhile, here are some popular products."
    named = ("material", "color", "brand", "size")
    missed = (each for each, found in met if (each.attribute in named or each.hard) and not any(found))
    unmet = [_named(each) for each in missed if each.attribute != "category"]
    return f"None of my best matches mentions {' or '.join(unmet[-2:])}. These come closest." if unmet else ""


def _answer(index: Index, inquiry: Inquiry, *, closing: bool) -> str:
    if closing:
        return f"Good choice: {_title(index, inquiry.rows[0])}." if inquiry.rows else "Glad to help."
    answers = []
    for row in inquiry.rows:
        price = "has no listed price" if np.isnan(index.prices[row]) else f"costs ${index.prices[row]:.2f}"
        answers.append(f"Number {inquiry.slate.index(row) + 1} {price} and has {_ratings(index, row)}.")
        for asked in inquiry.about[:_REASONS]:
            says = "mentions" if _meets(index, asked, np.array([row]))[0] else "does not mention"
            answers.append(f'Its listing {says} "{asked.text}".')
        if not inquiry.about and (facts := [each for each in index.card(row) if not each.startswith("budget")]):
            answers.append(f"Its listing says: {'; '.join(each[:_TITLE_LENGTH] for each in dict.fromkeys(facts))}.")
    return " ".join(answers) or "Here is that list, with the prices that I know."


def _reason(index: Index, state: State, place: int, row: int, met: list[tuple[Preference, list[bool]]]) -> str:
    matched = sorted((each for each, found in met if found[place]), key=lambda each: each.naming)
    texts = dict.fromkeys(map(_named, matched))
    reasons = [f"matches {', '.join(list(texts)[:_REASONS])}" if texts else _ratings(index, row)]
    if not np.isnan(price := index.prices[row]):
        within = state.budget and not outside_budget(index.prices[row : row + 1], state.budget)[0]
        reasons.append(f"${price:.2f}{', within your budget' if within else ''}")
    elif state.budget:
        reasons.append("price not listed")
    return f"{place + 1}. {_title(index, row)}: {'; '.join(reasons)}"


def _named(wanted: Preference) -> str:
    size = "size" if wanted.attribute == "size" and wanted.text[:1].isdigit() else ""
    return f"{size} {wanted.text} {wanted.part or ''}".strip()[:_TITLE_LENGTH]


def _title(index: Index, row: int) -> str:
    return " ".join(index.title(row).split())[:_TITLE_LENGTH].rstrip() or index.ids[row]


def _ratings(index: Index, row: int) -> str:
    count = int(index.popularity[row])
    return {0: "no ratings", 1: "1 rating"}.get(count, f"{count:,} ratings")
