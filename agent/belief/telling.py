"""Which wishes of the card each message is likely to be telling, when its wording does not say.

A customer tells the card in order, up to two wishes to an open question. One who opens with a wish leads with the
first, unless they are going to change their mind: then it is the last, and the change is to the first.
"""

from functools import lru_cache

from protocol.session import SCENARIO_MIX

from ..dialogue.state import State
from ..index.postings import SLOTS

Due = tuple[float, ...]
"""For each slot of the card, the chance that it is being told."""

UNKNOWN: Due = (0.5,) * SLOTS
NONE: Due = (0.0,) * SLOTS

_LEADS_WITH_FIRST = SCENARIO_MIX["buying"] / (SCENARIO_MIX["buying"] + SCENARIO_MIX["intent_override"])
_TELLS_TWO = 0.9
_MISREAD = 0.05
_A_WISH = 0.45


def due_slots(state: State) -> dict[int, Due]:
    """By turn, for the messages since the present product was named. Any other turn is `UNKNOWN`."""
    exchanges = [exchange for exchange in state.exchanges if exchange.turn >= state.product_turn]
    if any(each.status == "superseded" and each.turn >= state.product_turn for each in state.preferences):
        # One who swaps a value for another is not going down a card.
        return {}
    story = tuple(
        "answer" if each.act in ("tell", "waver") and each.answers == "other" else each.act for each in exchanges[1:]
    )
    restated = any(each.act == "waver" for each in exchanges[2:4])
    due = _due(_opened_with_wish(state), restated, story, state.product_turn > 1)
    return {exchange.turn: slots for exchange, slots in zip(exchanges, due, strict=True)}


def _opened_with_wish(state: State) -> bool:
    """Whether the message that named the product went on to describe it."""
    told = (each for each in state.preferences if each.turn == state.product_turn and not each.naming)
    return sum(each.weight**2 for each in told) >= _A_WISH


@lru_cache(maxsize=1024)
def _due(wish: bool, restated: bool, story: tuple[str, ...], switched: bool) -> list[Due]:
    first = _LEADS_WITH_FIRST
    if "change" in story or restated:
        first = 0.1 if "change" in story else 0.5
    if switched:
        first = 1 - _MISREAD
    due = [(first, 0.0, 0.05, 1 - first) if wish else NONE]
    one_told = first if wish else _MISREAD
    told = [1 - one_told, one_told, 0.0, 0.0, 0.0]
    for act in story:
        if act == "answer":
            due.append(tuple(round(told[at] + (told[at - 1] * _TELLS_TWO if at else 0), 1) for at in range(SLOTS)))
            after = [0.0] * (SLOTS + 1)
            for count, chance in enumerate(told):
                after[min(count + 2, SLOTS)] += chance * _TELLS_TWO
                after[min(count + 1, SLOTS)] += chance * (1 - _TELLS_TWO)
            told = after
        elif act == "change":
            due.append((0.9, 0.0, 0.0, 0.0))
            told = [0.0, told[0] + told[1], *told[2:]]
        else:
            due.append(UNKNOWN if act in ("tell", "waver") else NONE)
    return due
