"""The causes of misses and slow hits. A session gets the first one whose rule fits its signals."""

from typing import NamedTuple

import polars as pl

from protocol.reply import TOP_K

_MISS = ~pl.col("hit")
_LEFT = pl.col("end_reason") == "left"
_UNTOLD = pl.col("wishes_said") < pl.col("wishes")
_AFTER_CLUES = pl.col("turns") > pl.col("last_clue")


class Kind(NamedTuple):
    """`rule` is over the columns of `signals.read_signals`."""

    title: str
    explanation: str
    remedy: str
    rule: pl.Expr


def _mostly_led(signal: str) -> pl.Expr:
    return 2 * pl.col(signal) > pl.col("leading")


CAUSES = {
    "fault": Kind(
        "Fault",
        "The agent raised, gave an invalid reply, timed out or crashed.",
        "Fix the fault. The run lists each one with its traceback.",
        pl.col("faults") > 0,
    ),
    "shown_too_early": Kind(
        "Shown too early, and not again",
        "The target was shown before the customer changed their mind, when it could not count, and then withheld.",
        "When the intent changes, forget which products were passed over.",
        (pl.col("early_rank").is_not_null() & _MISS) | ((pl.col("early_rank") == 1) & _AFTER_CLUES),
    ),
    "no_products": Kind(
        "Nothing shown",
        "In most turns that could have counted, the agent showed no product that the catalog has.",
        "Show the best guess in every turn, and relax a filter that leaves nothing.",
        ((pl.col("passed") == 0) & (_MISS | _AFTER_CLUES)) | (_MISS & (2 * pl.col("empty") >= pl.col("turns"))),
    ),
    "never_asked": Kind(
        "Never asked",
        "The customer had more to tell, and most replies asked no question.",
        "Set ask_attribute in every reply. `other` draws out any wish.",
        _UNTOLD & (pl.col("unasked") > 0) & (2 * pl.col("unasked") >= pl.col("turns") - 1),
    ),
    "repeated_question": Kind(
        "Repeated question",
        "The agent asked again what had been answered, while other wishes stayed untold or until the customer left.",
        "Remember what was asked and declined, and move on to another attribute.",
        (_UNTOLD & (pl.col("asked_again") > 1)) | (_LEFT & (pl.col("asked_again") > 0)),
    ),
    "repeated_list": Kind(
        "Repeated list",
        "Most of the places in the slates went to products that the customer had already passed over.",
        "Demote what was shown and not taken, so that each turn brings new products.",
        (pl.col("repeated") > 0) & ((2 * pl.col("repeated") >= pl.col("passed")) | _LEFT),
    ),
    "broken_limit": Kind(
        "Exclusion or price limit ignored",
        "Most slates began with something that the customer had ruled out, or that cost more than their limit.",
        "Read a negation as an exclusion, never as a wish, and apply price limits.",
        _mostly_led("breaking"),
    ),
    "stale_intent": Kind(
        "Stale intent",
        "After a change of mind, the slates stayed in the category that the customer had left.",
        "Drop the old category and its wishes when the customer names another product.",
        _mostly_led("stale"),
    ),
    "wrong_category": Kind(
        "Wrong category",
        "Most slates began with a product of another category than the target.",
        "Match the customer's word for the product to the catalog's categories, and keep it for the whole session.",
        _mostly_led("astray"),
    ),
    "twins": Kind(
        "Indistinguishable twins",
        "Other products fit all that the customer can say, and no more were shown ahead of the target than those.",
        "No question helps. Put the likelier twin first, and lengthen the slate where there are many.",
        ~_UNTOLD & pl.col("passed_since_clue").is_between(1, pl.col("twins") - 1),
    ),
    "never_retrieved": Kind(
        "Never retrieved",
        "By the agent's own explanations, the target was never among its candidates.",
        "Widen retrieval: other words for the same thing, slips of the keyboard, a larger pool.",
        pl.col("retrieval") == "never_retrieved",
    ),
    "dropped": Kind(
        "Dropped from the candidates",
        "The target was among the agent's candidates, and left them at a later turn.",
        "See how that turn's message was read. Let evidence lower a product, never remove it.",
        pl.col("retrieval") == "dropped",
    ),
    "left": Kind(
        "The customer left",
        "The customer ran out of patience before the target was shown.",
        "Ask what splits the candidates best, and show more of them sooner.",
        _LEFT,
    ),
    "short_list": Kind(
        "Short last list",
        "The session was missed with places in its last slate unused.",
        "Fill all ten places as the turns run out.",
        _MISS & (pl.col("last_slate") < TOP_K),
    ),
    "not_shown": Kind(
        "Retrieved but not shown",
        "The target was among the agent's candidates at the end, and never made a slate.",
        "Look at the ranking of these sessions, or page deeper.",
        pl.col("retrieval") == "not_shown",
    ),
    "fruitless_questions": Kind(
        "Fruitless questions",
        "Several questions were declined while the customer still had wishes to tell.",
        "Ask about attributes in which the candidates differ, or ask `other`.",
        _UNTOLD & (pl.col("declined") > 1),
    ),
    "low_rank": Kind(
        "Low in the list",
        "The target was found, below other products in its slate.",
        "A hit at rank 2 costs more than seven further turns: show fewer products until the first is likely.",
        pl.col("best_rank") > 1,
    ),
    "gathering": Kind(
        "Gathering clues",
        "The target came first as soon as the deciding clue was told. Every honest agent loses some score here.",
        "A better prior and a better first question save a little.",
        pl.col("hit") & ~_AFTER_CLUES,
    ),
    "outranked": Kind(
        "Outranked",
        "The clues were told and the category was right, yet other products were shown ahead of the target.",
        "See how the wishes were read. With --explain, a miss is traced to retrieval or to ranking.",
        pl.lit(True),
    ),
}

CAUSE = pl.when(pl.col("lost") > 0).then(
    pl.coalesce(pl.when(kind.rule).then(pl.lit(name)) for name, kind in CAUSES.items())
)
