"""Plays one session: a customer, an agent and the kit's scoring."""

import json
import os
import re
from collections.abc import Container, Mapping

from generators.customer import Customer
from generators.persona import Persona
from generators.script import Script
from harness.hosting.link import FATAL, AgentLink, take_printed
from harness.play.batch import Task
from harness.play.rows import EndReason, SessionRow, TurnRow
from protocol.errors import RunFailed
from protocol.reply import EMPTY, Reply, slate_of
from protocol.scoring import MAX_TURNS, Hit, session_score

MAX_TEXT = 20_000
"""Characters stored of one message or traceback."""
MAX_EXPLAIN = 200_000
MAX_TOKENS = 10**12

_MAX_UNKNOWN = 10
_MAX_NAME = 200
_FRAME = re.compile(r'^  File "(?:[^"\n]*/)?([^"\n]*)", line (\d+).*\n(?:    .*\n)*([A-Za-z_][\w.]*)', re.MULTILINE)


class Player:
    """Plays sessions against one agent, one after another."""

    def __init__(self, agent: AgentLink, catalog: Container[str], aliases: Mapping[str, str]) -> None:
        self.explain = False
        self._agent, self._catalog, self._aliases = agent, catalog, aliases
        self._has_secrets = agent.redact.longest > 0

    def play(self, task: Task, script: Script, persona: Persona, seed: int) -> tuple[SessionRow, list[TurnRow]]:
        """An agent's failure is a result. Anything that raises from here is not, and leaves no row."""
        if script.case is not None:
            persona, seed = persona.only(script.case.edits), script.case.seed
        customer = Customer(script, persona, seed)
        self._agent.start()
        turns: list[TurnRow] = []
        ending = self._converse(task, script, customer, turns)
        last = turns[-1]
        hit = Hit(last.turn, last.target_rank or 0) if ending is EndReason.HIT else None
        faults = prompt_tokens = completion_tokens = 0
        latency = 0.0
        for row in turns:
            faults += row.fault is not None
            latency += row.latency_ms
            prompt_tokens += row.prompt_tokens
            completion_tokens += row.completion_tokens
        session = SessionRow(
            position=task.position,
            sample_id=script.sample_id,
            persona=task.persona,
            trial=task.trial,
            source=task.source,
            scenario_type=script.scenario,
            target=script.target.id,
            script_hash=task.script_hash,
            hit=hit is not None,
            first_hit_turn=hit.turn if hit else None,
            best_rank=hit.rank if hit else None,
            score=session_score(hit),
            end_reason=ending.value,
            turns=last.turn,
            faults=faults,
            latency_ms=latency,
            prompt_tokens=prompt_tokens,
            completion_tokens=completion_tokens,
            edits=customer.edits,
            wishes_said=customer.wishes_said,
            wishes_verbatim=customer.wishes_verbatim,
        )
        return session, turns

    def _converse(self, task: Task, script: Script, customer: Customer, turns: list[TurnRow]) -> EndReason:
        agent, target = self._agent, script.target.id
        session_id = os.urandom(16).hex()
        key = (task.position, script.sample_id, task.persona, task.trial)
        status, value, seconds = agent.call("reset", session_id, script.profile)
        if status != "ok":
            agent.stop()
            turns.append(TurnRow(*key, 0, "reset", "", False, "", None, [], seconds * 1000, 0, 0))
            self.annotate(turns[0], status, value, [])
            return EndReason(status) if status in FATAL else EndReason.RESET_FAILED
        said: str | None = customer.open()
        turn = 1
        while said is not None:
            status, value, seconds = agent.call("respond", session_id, said, turn)
            reply: Reply = value if status == "ok" else EMPTY
            message, asked, ids, prompt, completion = reply
            slate, unknown = self.slate(ids)
            row = TurnRow(
                *key,
                turn,
                customer.act,
                said,
                customer.counts,
                message,
                asked,
                slate,
                seconds * 1000,
                prompt,
                completion,
            )
            turns.append(row)
            if target in slate:
                row.target_rank = slate.index(target) + 1
            if customer.excluded or customer.price_limit is not None:
                row.excluded, row.price_limit = customer.excluded or None, customer.price_limit
            if self.explain and status == "ok" and agent.explains:
                row.explain = self.explanation(session_id)
            is_large = len(message) + len(asked or "") > _MAX_NAME or prompt + completion > MAX_TOKENS
            if status != "ok" or unknown or agent.printed or is_large or self._has_secrets:
                self.annotate(row, status, value, unknown)
            if row.target_rank and customer.counts:
                return EndReason.HIT
            if status in FATAL:
                return EndReason(status)
            if turn == MAX_TURNS:
                return EndReason.TURN_LIMIT
            turn += 1
            said = customer.answer(turn, asked, message, slate)
        return EndReason.LEFT

    def slate(self, ids: list[str]) -> tuple[list[str], list[str]]:
        """The products that the customer sees, a variant's SKU standing for its product, and the unknown ids."""
        return slate_of(map(self._aliases.get, ids, ids) if self._aliases else ids, self._catalog)

    def explanation(self, session_id: str) -> str | None:
        """A failing `explain` must not change the score, so it is noted in place of the explanation."""
        status, value, _ = self._agent.call("explain", session_id)
        if status in FATAL:
            raise RunFailed(
                f"the agent's explain() ended its process: {self._kept(value, MAX_TEXT)}\nRun without --explain."
            )
        if status == "ok" and len(value) <= MAX_EXPLAIN:
            return self._agent.redact(value)
        problem = value if status != "ok" else f"the explanation is over {MAX_EXPLAIN:,} characters"
        return json.dumps({"error": self._kept(problem, MAX_TEXT)})

    def annotate(self, row: TurnRow, status: str, value: str, unknown: list[str]) -> None:
        """All that a plain turn does not need: its fault, output and unknown ids, and hiding and cutting text."""
        row.message = self._kept(row.message, MAX_TEXT)
        if row.ask_attribute:
            row.ask_attribute = self._kept(row.ask_attribute, _MAX_NAME)
        row.user_message = self._kept(row.user_message, 10 * MAX_TEXT)  # The customer may echo the question.
        row.prompt_tokens = min(row.prompt_tokens, MAX_TOKENS)
        row.completion_tokens = min(row.completion_tokens, MAX_TOKENS)
        if unknown:
            row.unknown_ids = [self._kept(id, _MAX_NAME) for id in list(dict.fromkeys(unknown))[:_MAX_UNKNOWN]]
        if self._agent.printed:
            row.printed = take_printed(self._agent)
        if status != "ok":
            row.fault = "crash" if status == "memory" else status
            row.traceback = self._kept(value, MAX_TEXT)
            frames = _FRAME.findall(row.traceback)
            last_line = row.traceback.rstrip().rpartition("\n")[2][:_MAX_NAME]
            row.fault_cause = "{2} at {0}:{1}".format(*frames[-1]) if frames else last_line
            if status == "crash" and row.printed:
                row.traceback = f"{row.printed}\n{row.traceback}"

    def _kept(self, text: str, limit: int) -> str:
        text = self._agent.redact(text)
        return text if len(text) <= limit else f"{text[:limit]} [cut]"
