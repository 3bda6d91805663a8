"""Which products count as already seen, and how a slate moves past them."""

from collections.abc import Sequence

from ...belief.passing import turned_down
from ...dialogue.state import State
from ...strategy import Objective

_NEW_REQUEST = ("open", "tell", "change")


def seen(state: State, objective: Objective) -> set[int]:
    """What was shown under this intent. To a person, a new wish starts a new list, less what they turned down."""
    if objective == "score":
        return set(state.seen())
    since = max([state.intent_turn, *(each.turn for each in state.exchanges if each.act in _NEW_REQUEST)])
    return set(turned_down(state)).union(*(each.slate for each in state.exchanges if each.turn >= since))


def guarded_page(rows: Sequence[int], violations: Sequence[float], shown: set[int], size: int) -> list[int]:
    """The first `size` rows, each seen one swapped for the best unseen one that has no more violations."""
    slate = list(range(min(size, len(rows))))
    waiting = [place for place in range(len(slate), len(rows)) if rows[place] not in shown]
    for at in reversed(range(len(slate))):
        if rows[at] in shown:
            slate[at] = next((place for place in waiting if violations[place] <= violations[at]), at)
            waiting = [place for place in waiting if place != slate[at]]
    return [rows[place] for place in sorted(slate, key=lambda place: (rows[place] in shown, place))]
