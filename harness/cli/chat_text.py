"""A chat's turns and explanations, as text for the terminal."""

import textwrap
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from harness.cli.terminal import say

if TYPE_CHECKING:
    from generators.listing import Listing
    from harness.jobs.chatting.turn import Offer, Turn

_LABEL = 10
_TITLE = 80
_ONE_LINE = 100
_LISTED = 5


def print_turn(turn: "Turn", listings: Mapping[str, "Listing"], *, echo: bool) -> None:
    """With `echo`, the person's message too, which the terminal has not shown."""
    from harness.jobs.chatting.turn import layout_of

    layout = layout_of(turn)
    offers = map(_offer, range(1, len(turn.products) + 1), turn.products, layout.reasons)
    reply = "\n".join(filter(None, [layout.before, *offers, layout.after]))
    _labelled("You", turn.user_message if echo else None)
    _labelled("Agent", reply or (None if turn.fault else "(an empty reply)"))
    _labelled("Asks", turn.ask_attribute if "?" not in turn.message else None)
    _labelled("Unknown", ", ".join(turn.unknown_ids or ()))
    _labelled("Printed", turn.printed if turn.fault != "crash" else None)
    _labelled("Fault", turn.fault and f"{turn.fault}{'' if turn.turn else ' in reset'}\n{turn.traceback}")
    _labelled("Note", "The agent has lost this conversation, and starts afresh." if turn.forgotten else None)
    say() if turn.explain is None else print_explanation(turn.explain, listings)


def print_explanation(explanation: Any, listings: Mapping[str, "Listing"]) -> None:
    """Any JSON value as an outline, with the start of each long list."""
    if explanation is None:
        _labelled("Why", "There is no explanation. It takes a reply, and an agent with explain(session_id).")
    else:
        _labelled("Why", "\n".join(_outline(explanation, listings)))
    say()


def _offer(rank: int, product: "Offer", reason: str) -> str:
    price = "" if product.price is None else f"${product.price:,.2f}"
    head = f"{rank:2}. {product.title[:_TITLE] or '(no title)'}{'…' * (len(product.title) > _TITLE)}"
    facts = filter(None, [price, reason, product.id])
    return f"{head}\n    {'; '.join(facts)}"


def _outline(value: Any, listings: Mapping[str, "Listing"]) -> Iterator[str]:
    if not isinstance(value, dict | list) or not value:
        yield _inline(value, listings)
        return
    rows = [(f"{key}:", item) for key, item in value.items()] if isinstance(value, dict) else [("-", x) for x in value]
    for mark, item in rows if isinstance(value, dict) else rows[:_LISTED]:
        if not isinstance(item, dict | list) or len(_inline(item, listings)) <= _ONE_LINE:
            yield f"{mark} {_inline(item, listings)}"
        else:
            lines = _outline(item, listings)
            yield f"- {next(lines)}" if mark == "-" else mark
            yield from (f"  {line}" for line in lines)
    if isinstance(value, list) and len(value) > _LISTED:
        yield f"and {len(value) - _LISTED:,} more"


def _inline(value: Any, listings: Mapping[str, "Listing"]) -> str:
    if isinstance(value, dict) and value:
        return "{" + ", ".join(f"{key}: {_inline(item, listings)}" for key, item in value.items()) + "}"
    if isinstance(value, list) and value:
        return "[" + ", ".join(_inline(item, listings) for item in value) + "]"
    if isinstance(value, str) and value in listings:
        return f"{value} ({' '.join(listings[value].title.split())[:_TITLE]})"
    return "none" if value in (None, [], {}) else str(value)


def _labelled(label: str, text: str | None) -> None:
    """Every later line is indented, so that no text can pass for a label."""
    if text:
        say(label.ljust(_LABEL) + textwrap.indent(text.rstrip(), " " * _LABEL).removeprefix(" " * _LABEL))
