"""The one stage that turns a message into dialogue state."""

from ..index.index import Index
from ..text import terms
from .official import hear_official
from .state import Preference, State


class Listener:
    """Understands messages about one catalog."""

    def __init__(self, index: Index) -> None:
        self._index = index

    def hear(self, state: State) -> None:
        """Update the state with its latest message."""
        if not hear_official(state, self._index):
            state.now.act = "tell" if state.turn > 1 else "open"
            state.preferences += [
                Preference("feature", t, ((t,),), state.turn) for t in terms(state.now.message[:2000])
            ]
