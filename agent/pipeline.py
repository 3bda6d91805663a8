"""The agent as the kit sees it: sessions, retries and replies, round any strategy."""

import logging
import os
from collections import OrderedDict
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from protocol.reply import TOP_K

from .dialogue.state import Exchange, State
from .options import assemble
from .shop import Shop
from .strategy import POOL, Plan, Ranking

MAX_SESSIONS = 256
"""The kit never says that a session is over, so the one that has been silent longest is forgotten."""
MAX_MESSAGE = 6000
"""Of a longer message, the start and the end are read."""
MAX_RECOMMENDATIONS = 100

_EXPLAINED = 20
_APOLOGY = "Sorry, I didn't catch that. What are you looking for?"
_log = logging.getLogger(__name__)


@dataclass(slots=True)
class _Session:
    state: State
    request: tuple[int, int, int] | None = None
    reply: dict[str, Any] | None = None
    decision: tuple[Ranking, Plan] | None = None
    error: str | None = None


class Agent:
    """A conversational shopping agent over one kit-format catalog, plain or gzipped. Call it from one thread at a time.

    `objective="score"` maximises the benchmark's score; `"shopper"` gives full lists and specific questions. Other
    options go to the strategy or switch on an optional stage. Raises `BadInput` for a bad catalog, name or option.
    """

    def __init__(
        self,
        catalog_path: str | os.PathLike[str] = "data/catalog.jsonl",
        *,
        strategy: str = "default",
        objective: str = "score",
        **options: Any,
    ) -> None:
        self.strategy, self.extras = assemble(Shop(Path(catalog_path)), strategy, objective, options)
        self._name = strategy
        self._sessions: OrderedDict[str, _Session] = OrderedDict()

    def reset(self, session_id: str, user_profile: dict[str, Any] | None = None) -> None:
        """Open a session, or start it afresh."""
        self._sessions[session_id] = _Session(State(session_id, user_profile if isinstance(user_profile, dict) else {}))
        self._sessions.move_to_end(session_id)
        if len(self._sessions) > MAX_SESSIONS:
            self._sessions.popitem(last=False)

    def respond(self, session_id: str, user_message: str, turn: int, top_k: int = TOP_K) -> dict[str, Any]:
        """Answer one message. An identical retry gets the same reply and advances nothing.

        It never raises: an internal error is logged with its traceback, shows in `explain`, and costs that turn.
        """
        if session_id not in self._sessions:
            self.reset(session_id)
        self._sessions.move_to_end(session_id)
        session = self._sessions[session_id]
        message = user_message if isinstance(user_message, str) else ""
        request = (turn, hash(message), top_k)
        if session.reply is None or request != session.request:
            session.request, session.error = request, None
            try:
                session.reply = self._answer(session, message, turn, max(0, min(top_k, MAX_RECOMMENDATIONS)))
            except Exception as error:
                _log.exception("fallback: the agent failed on this turn and only asked again")
                session.error, session.decision = repr(error), None
                session.reply = {"message": _APOLOGY, "ask_attribute": "other", "recommendations": []}
        return _copy(session.reply)

    def explain(self, session_id: str) -> dict[str, Any]:
        """The state, the best candidates with their evidence, and the reasons for the latest reply, as JSON values."""
        session = self._sessions.get(session_id) or _Session(State(session_id, {}))
        told = {"strategy": self._name, "state": session.state.describe(), "candidates": [], "pool": []}
        if session.decision is None:
            return told | {"error": session.error}
        ranking, plan = session.decision
        ids = self.strategy.ids
        pool = [ids[row] for row in ranking.rows[:POOL].tolist()]
        evidence = self.strategy.evidence(session.state, ranking, _EXPLAINED)
        return told | {
            "candidates": [
                {"parent_asin": product, "score": round(score, 4), "evidence": reasons}
                for product, score, reasons in zip(pool, ranking.scores.tolist(), evidence, strict=False)
            ],
            "pool": pool,
            "question": {"attribute": plan.question, "why": plan.why_question},
            "slate": {"products": [ids[row] for row in plan.slate], "why": plan.why_slate},
            "notes": deepcopy(ranking.notes),
        }

    def _answer(self, session: _Session, message: str, turn: int, top_k: int) -> dict[str, Any]:
        state = session.state
        if len(message) > MAX_MESSAGE:
            message = f"{message[: MAX_MESSAGE // 2]}\n{message[-MAX_MESSAGE // 2 :]}"
        if state.exchanges:
            # Each piece of state is tied to one turn, so turns must rise even if the caller's numbers do not.
            state.exchanges.append(Exchange(max(turn, state.turn + 1), message, state.now.asked))
        else:
            state.exchanges.append(Exchange(max(turn, 1), message, None))
        self.strategy.hear(state)
        for extra in self.extras:
            extra.heard(state)
        ranking = self.strategy.rank(state)
        for extra in self.extras:
            ranking = extra.rerank(state, ranking)
        plan = self.strategy.plan(state, ranking, top_k)
        plan.slate = plan.slate[:top_k]
        ids = self.strategy.ids
        reply = {
            "message": self.strategy.say(state, ranking, plan),
            "ask_attribute": plan.question,
            "recommendations": [{"parent_asin": ids[row]} for row in plan.slate],
        }
        state.now.asked, state.now.slate = plan.question, plan.slate
        session.decision = ranking, plan
        for extra in self.extras:
            extra.amend(state, reply)
        return reply


def _copy(reply: dict[str, Any]) -> dict[str, Any]:
    """The caller may change what it gets, and a retry must still get the same."""
    copied = reply | {"recommendations": [dict(item) for item in reply["recommendations"]]}
    return copied | {"usage": dict(reply["usage"])} if "usage" in reply else copied
