"""Carries a shopper's lasting preferences from one session to the next, only under an explicit profile id."""

import os
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from protocol.errors import BadInput

from ..belief.limits import FIRM
from ..dialogue.revision import overlaps
from ..dialogue.state import Exchange, Preference, State
from ..shop import Shop
from ..strategy import Extra, Ranking
from .commands import Request, take_command
from .profiles import REPEATS, Profiles, value_of

_LASTING = ("material", "color", "size", "style", "brand")
"""What is learnt from repetition. On request, anything but the product and the budget is kept."""
_RECALLED_WEIGHT = 0.8


@dataclass(slots=True)
class _Session:
    profile: str | None
    heard: State
    """The conversation without the commands. The strategy's own state will not do: it may keep nothing."""
    counted: set[tuple[bytes, str]] = field(default_factory=set)
    recalled: list[Preference] = field(default_factory=list)
    notice: str = ""


class Memory(Extra):
    """`memory` is True to remember while the process lives, or the path of a file to remember in.

    The profile id is `profile_id` in the `user_profile` given to `reset`. Without one, nothing is read or kept.
    """

    def __init__(self, shop: Shop, *, memory: bool | str | os.PathLike[str]) -> None:
        if not isinstance(memory, bool | str | os.PathLike):
            raise BadInput(f"memory must be true, or the path of a file to keep profiles in, not {memory!r}.")
        super().__init__(shop)
        self._profiles = Profiles(None if isinstance(memory, bool) else Path(memory).absolute())
        self._listener = shop.listener

    def heard(self, state: State) -> None:
        session = state.notes.setdefault("memory", _Session(_profile_id(state), State(state.session_id, {})))
        _withdraw(state, session)
        request = command, before, after = take_command(state.now.message)
        if session.profile is None:
            session.notice = "This session has no profile, so I keep nothing once it ends." if command else ""
            return
        said = self._hear(state, session, f"{before}. {after}" if after and command != "forget" else before)
        if command:
            kept = {value_of(each) for each in said}
            state.preferences[:] = [
                each for each in state.preferences if each.turn < state.turn or value_of(each) in kept
            ]
        session.notice = self._obey(session.profile, session, request) if command else ""
        for each in said:
            if each.attribute in _LASTING and each.weight >= FIRM:
                self._count(session.profile, session, each)
        session.recalled = _recall(self._profiles.read(session.profile), session.heard)
        state.preferences += session.recalled

    def rerank(self, state: State, ranking: Ranking) -> Ranking:
        ranking.notes["remembered"] = list(map(_spoken, state.notes["memory"].recalled))
        return ranking

    def amend(self, state: State, reply: dict[str, Any]) -> None:
        session: _Session = state.notes["memory"]
        _withdraw(state, session)
        if session.profile is not None:
            session.heard.now.asked, session.heard.now.slate = state.now.asked, state.now.slate
        reply["message"] = f"{session.notice}\n{reply['message']}".strip()

    def _hear(self, state: State, session: _Session, message: str) -> list[Preference]:
        session.heard.exchanges.append(Exchange(state.turn, message, state.now.answers))
        self._listener.hear(session.heard)
        return [each for each in session.heard.having("active", "rejected") if each.turn == state.turn]

    def _obey(self, profile: str, session: _Session, request: Request) -> str:
        stored = self._profiles.read(profile)
        if request.command == "list":
            kept = _listed([each for each, sessions in stored if sessions >= REPEATS])
            once = _listed([each for each, sessions in stored if sessions < REPEATS])
            return f"I remember: {kept or 'nothing'}." + (f" Heard once, and not used: {once}." if once else "")
        if request.command == "erase":
            self._profiles.delete(profile, [each for each, _ in stored])
            return "I have deleted all that I remembered about you."
        named = self._named(session, request)
        if request.command == "forget":
            gone = [each for each, _ in stored if any(_related(one, each) for one in named)]
            self._profiles.delete(profile, gone)
            return f"I have forgotten: {_listed(gone)}." if gone else "I had not remembered that."
        for each in named:
            self._profiles.note(profile, each, REPEATS)
        return f"I will remember: {_listed(named)}." if named else "I found no preference to remember there."

    def _named(self, session: _Session, request: Request) -> list[Preference]:
        """What follows the command or, where nothing does, the last thing said before it."""
        after = State("", {}, [Exchange(1, request.after, None)])
        self._listener.hear(after)
        source = after if after.budget or _firm(after) else session.heard
        latest = max([source.budget.turn if source.budget else 0, *(each.turn for each in _firm(source))])
        return [each for each in _firm(source) if each.turn == latest and each.attribute != "category"]

    def _count(self, profile: str, session: _Session, preference: Preference) -> None:
        """Once a session. A value that is kept already changes only by a command, never by an exception to it."""
        key = value_of(preference), preference.status
        kept = {value_of(each) for each, sessions in self._profiles.read(profile) if sessions >= REPEATS}
        if preference.terms and key not in session.counted and key[0] not in kept:
            session.counted.add(key)
            self._profiles.note(profile, preference, 1)


def _profile_id(state: State) -> str | None:
    given = state.profile.get("profile_id")
    return str(given) if type(given) in (str, int) and str(given).strip() else None


def _withdraw(state: State, session: _Session) -> None:
    """Recalled preferences are in the state only while a reply is made, so that the next message never revises them."""
    recalled = set(map(id, session.recalled))
    state.preferences[:] = [each for each in state.preferences if id(each) not in recalled]


def _recall(stored: list[tuple[Preference, int]], session: State) -> list[Preference]:
    """What the session leaves open: it wins wherever it has spoken of the value, or chosen for the attribute."""
    chosen = {each.attribute for each in session.having("active")} | set(session.declined)
    recalled = []
    for each, sessions in stored:
        spoken_of = any(_related(one, each) for one in session.preferences)
        decided = each.status == "active" and each.attribute in chosen and each.attribute != "feature"
        if sessions >= REPEATS and not spoken_of and not decided:
            recalled.append(replace(each, hard=False, weight=min(each.weight, _RECALLED_WEIGHT)))
            if each.status == "active":
                chosen.add(each.attribute)
    return recalled


def _related(one: Preference, other: Preference) -> bool:
    return overlaps(one, other) or overlaps(other, one)


def _firm(state: State) -> list[Preference]:
    return [each for each in state.having("active", "rejected") if each.terms and each.weight >= FIRM]


def _spoken(preference: Preference) -> str:
    return " ".join(filter(None, ["no" if preference.status == "rejected" else "", preference.text, preference.part]))


def _listed(preferences: list[Preference]) -> str:
    return ", ".join(map(_spoken, preferences))
