"""Recognises the kit's own sentences, which say exactly what the target's card holds."""

import re
from functools import lru_cache

from protocol import sentences
from protocol.attributes import ATTRIBUTES

from ..index.index import Index
from ..text import terms
from .state import Act, Preference, State


def _pattern(sentence: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"\\{\w+\\}", "(.*)", re.escape(sentence)), re.DOTALL)


_OPENING = sentences.OPEN_OVERRIDE.partition("{")[0]
_AFTER_CATEGORY = [
    _pattern(sentence.partition("{category}")[2])
    for sentence in (sentences.OPEN_EXPLORING, sentences.OPEN_BUYING, sentences.OPEN_OVERRIDE)
]
_REVEAL = _pattern(sentences.REVEAL)
_OVERRIDE = _pattern(sentences.OVERRIDE)
_WITHOUT_WISHES: dict[str, tuple[Act, str | None]] = {
    sentences.NUDGE: ("feedback", None),
    **{sentences.NO_PREFERENCE.format(attribute=name): ("decline", name) for name in ATTRIBUTES},
    **{sentences.NOTHING_MORE.format(attribute=name): ("exhausted", name) for name in ATTRIBUTES},
}


def hear_official(state: State, index: Index) -> bool:
    """Update the state if the message is one of the kit's sentences about this catalog, and say whether it was."""
    now = state.now
    if len(state.exchanges) == 1:
        now.official = _opening(state, index)
    elif known := _WITHOUT_WISHES.get(now.message):
        now.act, attribute = known
        state.exchanges[-2].turned_down = now.act == "feedback"
        # Leaving "anything else" to the agent's judgment once does not mean that nothing else matters.
        if attribute and known != ("decline", "other"):
            state.declined[attribute] = now.turn
        now.official = True
    elif (match := _REVEAL.fullmatch(now.message)) and (wishes := _wishes(match[1], index)):
        _tell(state, index, "tell", wishes, hard=False)
        now.official = True
    elif (match := _OVERRIDE.fullmatch(now.message)) and (wish := index.wishes.find(match[1])) is not None:
        withdraw_opening(state)
        _tell(state, index, "change", (wish,), hard=True)
        now.official = True
    return now.official


def withdraw_opening(state: State) -> None:
    """A change of mind that does not say what is withdrawn is taken to mean the first wish stated."""
    wishes = [each for each in state.having("active") if not each.naming and each.attribute != "audience"]
    for each in wishes:
        if each.turn == wishes[0].turn != state.turn:
            each.status, each.ended = "doubted", state.turn
    state.intent_turn, state.expects_change = state.turn, False


def quoted_wish(index: Index, wish: int, turn: int, *, hard: bool = False) -> Preference:
    """The preference for a listing's exact words."""
    text = index.wishes[wish]
    return Preference(ATTRIBUTES[index.wish_kinds[wish]], text, _needs(text), turn, hard=hard, wish=wish)


def quoted_category(index: Index, category: int, turn: int) -> Preference:
    """The preference for a category's exact name."""
    name = index.categories[category]
    return Preference("category", name, _needs(name), turn, hard=True, naming=True)


def _opening(state: State, index: Index) -> bool:
    message = state.now.message
    category = index.categories.longest_at(message, len(_OPENING)) if message.startswith(_OPENING) else None
    if category is None:
        return False
    start = len(_OPENING) + len(index.categories[category])
    for pattern in _AFTER_CATEGORY:
        if match := pattern.fullmatch(message, start):
            wishes = tuple(wish for text in match.groups() if (wish := index.wishes.find(text)) is not None)
            if len(wishes) == pattern.groups:
                state.category = category
                state.expects_change = pattern is _AFTER_CATEGORY[-1]
                state.preferences.append(quoted_category(index, category, state.turn))
                _tell(state, index, "open", wishes, hard=not state.expects_change)
                return True
    return False


def _wishes(text: str, index: Index) -> tuple[int, ...]:
    """One wish or two. A wish may itself hold the separator."""
    if (whole := index.wishes.find(text)) is not None:
        return (whole,)
    for cut in re.finditer(sentences.WISH_SEPARATOR, text):
        first, second = index.wishes.find(text[: cut.start()]), index.wishes.find(text[cut.end() :])
        if first is not None and second is not None:
            return first, second
    return ()


def _tell(state: State, index: Index, act: Act, wishes: tuple[int, ...], *, hard: bool) -> None:
    state.now.act, state.now.wishes = act, wishes
    state.preferences += [quoted_wish(index, wish, state.turn, hard=hard) for wish in dict.fromkeys(wishes)]


@lru_cache(maxsize=4096)
def _needs(text: str) -> tuple[tuple[str, ...], ...]:
    return tuple((term,) for term in dict.fromkeys(terms(text)))
