"""A conversation between a person and any agent. Nothing is scored or stored."""

import json
import os
import threading
from collections.abc import Mapping
from typing import Any, Self

from msgspec.structs import replace

from harness.hosting.link import FATAL, Answer
from harness.hosting.machine import usable_cores
from harness.hosting.spec import agent_spec
from harness.inputs.settings import resolve_settings
from harness.jobs.chatting.turn import Turn, offer_of, read_explanation
from harness.jobs.playing.bench import Bench
from harness.jobs.playing.listener import Listener
from harness.play.budget import CapReached
from harness.play.rows import TurnRow
from harness.play.seat import agent_link
from harness.play.session import MAX_TEXT, Player
from protocol.errors import BadInput, RunFailed
from protocol.reply import EMPTY

MAX_MESSAGE = MAX_TEXT

# Agents written for the kit read these keys without looking first.
_NEW_SHOPPER = {
    "average_prior_rating": 4.0,
    "preference_tags": [],
    "purchase_frequency": "no prior purchases",
    "rating_style": "mixed",
    "summary": "No prior purchases.",
}
_FROM_ROW = [name for name in Turn.__struct_fields__ if name in TurnRow.__struct_fields__]


def chat(*, profile: Mapping[str, Any] | None = None, listener: Listener | None = None, **options: Any) -> "Chat":
    """Start an agent to talk to: `with harness.chat(agent="my_agent.py") as talk: talk.say("a linen shirt")`.

    `options` are those of `run` for the agent, the catalog and the caps. With `explain=True` each turn carries the
    agent's explanation. `profile` adds to the `user_profile` of each `reset`. The bundled agent gets
    `objective="shopper"` unless an option names another.
    """
    settings = replace(resolve_settings(options), workers=1, address=None)
    if agent_spec(settings).is_bundled:
        settings = replace(settings, option={"objective": "shopper"} | settings.option)
    try:
        profile_text = json.dumps({**_NEW_SHOPPER, **(profile or {})})
    except (TypeError, ValueError, RecursionError) as error:
        raise BadInput(f"the profile is not JSON: {error}. Give a dict of plain values.") from None
    with Bench(settings, listener) as bench:
        bench.introduce()
        return Chat(bench, profile_text)


class Chat:
    """One conversation at a time. Use it in a `with` block. Only `close` may be called from a second thread."""

    def __init__(self, bench: Bench, profile: str) -> None:
        self.agent, self.catalog, self.budget = bench.spec.label, bench.catalog, bench.budget
        self.conversation = 1
        self.turns: list[Turn] = []
        """Those of the current conversation."""
        plan = bench.seat_plan()
        self._link = agent_link(replace(plan, limits=replace(plan.limits, threads=usable_cores())))
        self._player = Player(self._link, self.catalog.listings, self.catalog.aliases)
        self._profile, self._explains_each_turn = profile, bench.settings.explain
        self._session: str | None = None
        self._turn = 0
        self._busy = threading.Lock()
        self._is_closed = False
        try:
            self._link.start()
        except BaseException:
            self._link.close()
            self._link.stop()
            raise
        self.explains = self._link.explains
        """Whether the agent has an `explain` that can be called."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def say(self, message: str) -> Turn:
        """The agent's reply. Its failure is a turn with a `fault`, and the chat can go on.

        Raises `BadInput` for a message over 20,000 characters, and `RunFailed` at a cap or when a service is down.
        """
        if not isinstance(message, str) or len(message) > MAX_MESSAGE:
            raise BadInput(f"a message is text of at most {MAX_MESSAGE:,} characters. Send a shorter one.")
        with self._busy:
            self._check_allowance()
            try:
                turn = self._turn_of(message, self._answer(message))
            except KeyboardInterrupt:
                self._lose_session()  # Otherwise the late answer would pass for that of the next message.
                raise
            self.turns.append(turn)
            self.budget.tokens += turn.prompt_tokens + turn.completion_tokens
        if self._explains_each_turn:
            self.explain()
        return turn

    def explain(self) -> Any:
        """What the agent's `explain` says of the latest turn, which keeps it too. None if there is nothing to ask."""
        with self._busy:
            turn = self.turns[-1] if self.turns else None
            if turn and turn.explain is None and self.explains and self._session and not turn.fault:
                try:
                    turn.explain = read_explanation(self._player.explanation(self._session) or "null")
                except RunFailed as error:
                    turn.explain, turn.forgotten = {"error": str(error).partition("\n")[0]}, True
                    self.explains = False
                    self._lose_session()
                except KeyboardInterrupt:
                    self._lose_session()
                    raise
            return turn.explain if turn else None

    def new(self) -> None:
        """Begin a new conversation. The agent keeps running, and gets a `reset` with the next message."""
        if self.turns:
            self.conversation, self.turns, self._session = self.conversation + 1, [], None

    def close(self) -> None:
        """End the agent's process, even in the middle of a turn."""
        self._is_closed = True
        if self._busy.locked():
            self._link.close()
            return
        with self._busy:
            self._session = None
            self._link.close(wait=True)

    def _check_allowance(self) -> None:
        budget = self.budget
        if self._is_closed:
            raise RunFailed("this chat has been closed. Start another.")
        if budget.max_tokens is not None and budget.tokens >= budget.max_tokens:
            raise budget.refusal()
        if budget.max_calls is not None and budget.calls + 1 + (self._session is None) > budget.max_calls:
            raise CapReached(
                f"another message would pass the cap of {budget.max_calls:,} calls to the agent. Raise --max-calls."
            )

    def _answer(self, message: str) -> Answer:
        if self._session is None:
            self._link.start()
            session, self._turn = os.urandom(16).hex(), 0
            answer = self._call("reset", session, self._profile)
            if answer[0] != "ok":
                self._lose_session()
                return answer
            self._session = session
        answer = self._call("respond", self._session, message, self._turn + 1)
        self._turn += 1
        if answer[0] in FATAL:
            self._lose_session()
        return answer

    def _call(self, method: str, *arguments: object) -> Answer:
        self.budget.calls += 1
        self._link.touched.clear()
        return self._link.call(method, *arguments)

    def _lose_session(self) -> None:
        self._session = None
        self._link.stop()

    def _turn_of(self, said: str, answer: Answer) -> Turn:
        status, value, seconds = answer
        message, asked, ids, prompt, completion = value if status == "ok" else EMPTY
        slate, unknown = self._player.slate(ids)
        row = TurnRow(
            0, "", "", 0, self._turn, "", said, False, message, asked, slate, seconds * 1000, prompt, completion
        )
        self._player.annotate(row, status, value, unknown)
        return Turn(
            conversation=self.conversation,
            products=[offer_of(self.catalog.listings[id]) for id in slate],
            forgotten=status in FATAL,
            **{name: getattr(row, name) for name in _FROM_ROW},
        )
