"""Messages that are about the products on show and change no wish: a question, a choice, a goodbye."""

import math

from ..index.index import Index
from .pointing import rows_at
from .reading import Reading
from .scanner import Mention
from .state import Inquiry, Preference, State

_QUESTION_WORDS = ("is", "are", "does", "do", "has", "what", "whats", "which", "how", "who", "can", "will")
_CHANGES = {"cheaper", "dearer", "change", "waver", "feedback"}


def hear_inquiry(state: State, index: Index, mentions: list[Mention], reading: Reading) -> bool:
    """Record the message as an inquiry if it is one, and say whether it was."""
    slates = [exchange.slate for exchange in state.exchanges if exchange.slate]
    roles = {mention.role for mention in mentions}
    if not slates or reading.signals & _CHANGES or reading.disliked:
        return False
    slate, pointed = slates[-1], rows_at(slates[-1], reading.liked)
    wished = [claim.mention for claim in reading.claims if claim.mention.role == "value" or claim.requested]
    if "back" in roles:
        earlier = [each for each in slates if each != slate] or slates
        state.now.inquiry = Inquiry(earlier[0 if any("first" in each.text for each in mentions) else -1], [], [])
    elif "cheapest" in roles and not wished:
        priced = [row for row in slate if not math.isnan(index.prices[row])]
        state.now.inquiry = Inquiry(slate, sorted(priced, key=index.prices.__getitem__)[:1], [])
    elif pointed and ("inquire" in roles or (mentions[0].text in _QUESTION_WORDS and "want" not in roles)):
        things = (claim.mention for claim in reading.claims if claim.mention.weight)
        about = [Preference(each.attribute, each.text, each.terms, state.turn) for each in things if each.terms]
        state.now.inquiry = Inquiry(slate, pointed, about)
    elif not wished and ("close" in roles or _only_thanks(mentions, roles)):
        state.now.act, state.now.inquiry = "close", Inquiry(slate, pointed, [])
        return True
    else:
        return False
    state.now.act = "inquire"
    return True


def _only_thanks(mentions: list[Mention], roles: set[str]) -> bool:
    return roles <= {"filler", "link", "pause", "stop", "ordinal"} and any("thank" in each.text for each in mentions)
