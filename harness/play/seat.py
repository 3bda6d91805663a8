"""A worker's seat: one agent and the customers who face it. The same class serves in a thread and in a Ray actor."""

import os
from pathlib import Path
from time import perf_counter

import msgspec

from generators.script import Script
from harness.hosting.link import AgentLink
from harness.hosting.process import AgentProcess, Limits
from harness.hosting.reads import Places, Reads, classify
from harness.hosting.spec import AgentSpec
from harness.play.batch import Cast, Played, Started, Task
from harness.play.rows import EndReason, SessionRow, TurnRow, encode_rows
from harness.play.session import Player
from protocol import jsontext
from protocol.errors import FootfallError

BATCH_SECONDS = 0.25
"""A batch is handed back after this long, so that slow sessions hold up no others."""

_QUICK_TURN = 0.001
_ORDERLY_ENDINGS = (EndReason.HIT, EndReason.TURN_LIMIT, EndReason.LEFT)


class SeatPlan(msgspec.Struct, frozen=True, kw_only=True):
    """All that a seat needs."""

    spec: AgentSpec
    limits: Limits
    places: Places
    catalog: str
    """The path that the agent is given."""
    ids: list[str]
    aliases: dict[str, str]
    environ: dict[str, str] | None
    """The driver's environment, or None on a cluster node, which has its own."""
    core: int | None = None
    """The core on which to meet a quick agent. None: the one that the seat happens to be on."""
    attached: bool = False


class Seat:
    """Call `start`, then `play` any number of times."""

    def __init__(self, plan: SeatPlan) -> None:
        self._plan = plan
        self._agent = agent_link(plan)
        self._player = Player(self._agent, frozenset(plan.ids), plan.aliases)
        self._cast = Cast({}, 0)

    def start(self) -> Started:
        began = perf_counter()
        self._agent.start()
        return Started(
            perf_counter() - began, self._agent.memory(), self._agent.printed_at_start, self._reads() or Reads()
        )

    def play(self, tasks: list[Task], cast: Cast | None, seconds: float = BATCH_SECONDS) -> Played:
        """Play from the front of `tasks` until `seconds` are up. A `cast` of None is the one given last."""
        self._cast = cast = cast or self._cast
        self._player.explain = cast.explain
        sessions: list[SessionRow] = []
        turns: list[TurnRow] = []
        played, began = Played(), perf_counter()
        try:
            for task in tasks:
                script = jsontext.loads_as(task.script, Script)
                session, rows = self._player.play(task, script, cast.personas[task.persona], cast.seed)
                sessions.append(session)
                turns += rows
                if perf_counter() - began > seconds:
                    break
        except FootfallError as error:
            played.error = error
        _tally(played, sessions, turns)
        played.memory, played.reads, played.seconds = self._agent.memory(), self._reads(), perf_counter() - began
        # Waking a process on another core costs more than a quick turn does. A slow agent may want its threads.
        is_quick = played.seconds < _QUICK_TURN * len(turns)
        self._agent.share_core(is_quick, self._plan.core)
        return played

    def close(self, wait: bool) -> None:
        """With `wait`, no call may be under way."""
        self._agent.close(wait=wait)

    def _reads(self) -> Reads | None:
        if not self._agent.touched:
            return None
        touched = [(kind, self._agent.redact(name)) for kind, name in self._agent.touched]
        self._agent.touched.clear()
        return classify(touched, self._plan.places, self._agent.variables)


def agent_link(plan: SeatPlan) -> AgentLink:
    """The plan's agent, not yet started."""
    if plan.spec.url is not None:
        from harness.hosting.service import AgentService

        return AgentService(plan.spec, plan.limits.turn_seconds)
    environ = os.environ if plan.environ is None else plan.environ
    return AgentProcess(plan.spec, Path(plan.catalog), plan.limits, environ, attached=plan.attached)


def _tally(played: Played, sessions: list[SessionRow], turns: list[TurnRow]) -> None:
    played.count = len(sessions)
    played.sessions, played.turns = encode_rows(sessions), encode_rows(turns)
    for session in sessions:
        played.score += session.score
        played.tokens += session.prompt_tokens + session.completion_tokens
        played.calls += session.turns + 1
        if session.faults:
            played.broken += session.faults >= session.turns or session.end_reason not in _ORDERLY_ENDINGS
    if played.broken:
        played.first_traceback = next(row.traceback for row in turns if row.traceback)
    slates = [row.recommendations for row in turns]
    played.shown, played.known = set().union(*slates), sum(map(len, slates))
    for row in turns:
        if row.unknown_ids:
            played.unknown += len(row.unknown_ids)
            played.unknown_examples.update(row.unknown_ids if len(played.unknown_examples) < 10 else ())
