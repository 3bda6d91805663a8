"""The words of a reply."""

from typing import TYPE_CHECKING

import numpy as np

from .belief.limits import needs_of, outside_budget, violations
from .dialogue.state import State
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
_ACKNOWLEDGEMENTS = {
    "change": "Understood, I have changed the search. ",
    "decline": "No problem. ",
    "feedback": "Let's try others. ",
}
_TITLE_LENGTH = 70
_REASONS = 4


def compose(index: Index, state: State, plan: "Plan", *, detailed: bool) -> str:
    """What was found, then the question. `detailed` adds a line on why each product fits."""
    found = ("", "Here is my best match.", "Here are my best matches.")[min(len(plan.slate), 2)]
    lead = f"{_ACKNOWLEDGEMENTS.get(state.now.act, '')}{found}"
    question = _question(state, plan)
    if not detailed or not plan.slate:
        return f"{lead} {question}".strip()
    if violations(index, state, np.array(plan.slate)).any():
        lead = "Nothing that I found meets all your limits. These come closest."
    return "\n".join([lead, *_reasons(index, state, plan.slate), question]).strip()


def _question(state: State, plan: "Plan") -> str:
    if plan.question is None:
        return ""
    forms = _QUESTIONS[plan.question]
    question = forms[state.asked().count(plan.question) % len(forms)]
    if len(plan.examples) < 2:
        return question
    return f"{question} I see {', '.join(plan.examples[:-1])} and {plan.examples[-1]}, for example."


def _reasons(index: Index, state: State, slate: list[int]) -> list[str]:
    rows = np.array(slate)
    matches: list[dict[str, None]] = [{} for _ in slate]
    for wanted in sorted(state.having("active"), key=lambda each: each.naming):
        if wanted.terms and wanted.like is None and wanted.weight > 0.75:
            met = np.all([np.any([index.holds(t, rows) for t in group], axis=0) for group in needs_of(wanted)], axis=0)
            for place in np.flatnonzero(met):
                matches[place][f"{wanted.text} {wanted.part or ''}".strip()[:_TITLE_LENGTH]] = None
    lines = []
    for place, row in enumerate(slate):
        reasons = [f"matches {', '.join(list(matches[place])[:_REASONS])}"] if matches[place] else []
        if not np.isnan(price := index.prices[row]):
            within = state.budget and not outside_budget(index.prices[row : row + 1], state.budget)[0]
            reasons.append(f"${price:.2f}{', within your budget' if within else ''}")
        elif state.budget:
            reasons.append("price not listed")
        if not matches[place]:
            reasons.insert(0, "not what you described" if any(matches) else f"{int(index.popularity[row]):,} ratings")
        title = " ".join(index.title(row).split())[:_TITLE_LENGTH].rstrip() or index.ids[row]
        lines.append(f"{place + 1}. {title}: {'; '.join(reasons)}")
    return lines
