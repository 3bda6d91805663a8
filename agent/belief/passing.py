"""What it means that a product was shown and the conversation went on."""

from protocol.session import OVERRIDE_TURNS

from ..dialogue.state import State

RULED_OUT = 1000.0
"""Enough to put a product behind every other, though never out of reach."""
_UNLESS_MISHEARD = 3.0
"""An early slate did not count if a change of mind followed, and one in free wording may have gone unnoticed."""
_AFTER_WAVERING = 1.0


def passed_over(state: State) -> dict[int, float]:
    """Penalties by row for the benchmark's customer, who stops as soon as a slate that counts holds the target."""
    last_change = max(OVERRIDE_TURNS)
    wavered = max(
        (each.turn for each in state.exchanges if each.act == "waver" and each.turn in OVERRIDE_TURNS), default=0
    )
    penalties: dict[int, float] = {}
    for exchange in state.exchanges[:-1]:
        if exchange.turn < state.intent_turn:
            penalty = 0.0
        elif exchange.turn < wavered:
            penalty = _AFTER_WAVERING
        elif exchange.turn < last_change < state.turn and not state.official:
            penalty = _UNLESS_MISHEARD
        else:
            penalty = RULED_OUT
        penalties |= dict.fromkeys(exchange.slate, penalty)
    return penalties | dict.fromkeys(state.disliked, RULED_OUT)


def turned_down(state: State) -> dict[int, float]:
    """Penalties by row for a person, who may well go on talking about a list that they like."""
    lists = (each.slate for each in state.exchanges if each.turned_down and each.turn >= state.intent_turn)
    return dict.fromkeys([*(row for slate in lists for row in slate), *state.disliked], RULED_OUT)
