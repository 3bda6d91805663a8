"""What it means that a product was shown and the conversation went on."""

from protocol.session import OVERRIDE_TURNS

from ..dialogue.state import State
from .telling import opened_with_wish

RULED_OUT = 1000.0
"""Enough to put a product behind every other, though never out of reach."""
_UNLESS_MISHEARD = 5.0
"""An early slate did not count if a change of mind followed, and one in free wording may have gone unnoticed."""
_AFTER_WAVERING = 1.0


def passed_over(state: State) -> dict[int, float]:
    """Penalties by row for the benchmark's customer, who stops as soon as a slate that counts holds the target."""
    penalties: dict[int, float] = {}
    wavered = max((each.turn for each in state.exchanges if each.act == "waver" and each.turn > 2), default=0)
    doubtful = state.turn >= min(OVERRIDE_TURNS) and not state.official and opened_with_wish(state)
    for exchange in state.exchanges:
        penalty = RULED_OUT
        if exchange.turn < state.intent_turn:
            # Only the kit's own change of mind voids a slate for certain. After its turns, the target was not there.
            penalty = 0.0 if exchange.turn < max(OVERRIDE_TURNS) else _UNLESS_MISHEARD
        elif doubtful and exchange.turn < max(OVERRIDE_TURNS):
            penalty = _AFTER_WAVERING if exchange.turn < wavered else _UNLESS_MISHEARD
        for row in exchange.slate:
            penalties[row] = penalties.get(row, 0.0) + penalty * (1 + (row in penalties))
    return penalties | dict.fromkeys(state.disliked, RULED_OUT)


def turned_down(state: State) -> dict[int, float]:
    """Penalties by row for a person, who may well go on talking about a list that they like."""
    lists = (each.slate for each in state.exchanges if each.turned_down and each.turn >= state.intent_turn)
    return dict.fromkeys([*(row for slate in lists for row in slate), *state.disliked], RULED_OUT)
