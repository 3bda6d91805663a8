"""Conversations as the JSON that a page's script shows, within a fixed number of bytes."""

import json
from typing import Any

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from harness.analysis.conversations import Conversation
from harness.play.rows import TurnRow
from harness.report.text import clipped
from protocol import jsontext

MAX_BYTES = 3_600_000
MAX_EXPLAINED_BYTES = 1_600_000
"""Of those. Explanations are large, and must not crowd conversations out."""

_LONGEST_TEXT = 2_000
_LONGEST_TITLE = 240
_LONGEST_EXPLANATION = 5_000
_LONGEST_LIST = 10


class Transcripts:
    """Entries of a page, and the titles of the products that they show, each title once."""

    def __init__(self) -> None:
        self.is_full = False
        self._entries: list[str] = []
        self._products: dict[str, tuple[str, float | None]] = {}
        self._bytes = self._explained_bytes = 0

    def transcript(self, conversation: Conversation) -> dict[str, Any]:
        """All that the script shows of one conversation. Very long texts lose their middle."""
        has_room = self._explained_bytes < MAX_EXPLAINED_BYTES
        turns = [_turn(row) for row in conversation.turns]
        for turn, row in zip(turns, conversation.turns, strict=True):
            if row.explain and has_room:
                turn["explain"] = _explanation(row.explain)
                self._explained_bytes += len(_embedded(turn["explain"]))
        is_cut = not has_room and any(row.explain for row in conversation.turns)
        return _facts(conversation) | {"turns": turns, "unexplained": is_cut}

    def add(self, entry: dict[str, Any], *conversations: Conversation) -> bool:
        """Take an entry that shows these conversations. False, from then on, if there is no room for it."""
        new = {
            id: (clipped(shown.title, _LONGEST_TITLE), shown.price)
            for conversation in conversations
            for id, shown in conversation.products.items()
            if id not in self._products
        }
        text = _embedded(entry)
        self._bytes += len(text) + len(_embedded(new))
        self.is_full = self._bytes > MAX_BYTES
        if not self.is_full:
            self._entries.append(text)
            self._products |= new
        return not self.is_full

    def json(self) -> Markup:
        """For a script element."""
        return Markup(f'{{"entries":[{",".join(self._entries)}],"products":{_embedded(self._products)}}}')


def _embedded(value: object) -> str:
    """ASCII JSON that cannot end the element that holds it."""
    return str(htmlsafe_json_dumps(value, separators=(",", ":")))


def _facts(conversation: Conversation) -> dict[str, Any]:
    session, script = conversation.session, conversation.script
    target = script.target
    return {
        "position": session.position,
        "id": session.sample_id,
        "persona": session.persona,
        "trial": session.trial,
        "source": session.source,
        "scenario": session.scenario_type,
        "score": round(session.score, 6),
        "end": session.end_reason,
        "edits": session.edits,
        "target": target.id,
        "title": clipped(target.title, _LONGEST_TITLE),
        "category": clipped(target.category, _LONGEST_TITLE),
        "ratings": target.popularity,
        "hard": [clipped(wish, _LONGEST_TITLE) for wish in script.card.hard[:_LONGEST_LIST]],
        "soft": [clipped(wish, _LONGEST_TITLE) for wish in script.card.soft[:_LONGEST_LIST]],
        "override": script.override and script.override.turn,
        "profile": clipped(script.profile, _LONGEST_TEXT),
    }


def _turn(row: TurnRow) -> dict[str, Any]:
    always = {
        "turn": row.turn,
        "said": clipped(row.user_message, _LONGEST_TEXT),
        "reply": clipped(row.message, _LONGEST_TEXT),
        "slate": row.recommendations,
        "ms": round(row.latency_ms, 3),
    }
    sometimes = {
        "ask": row.ask_attribute,
        "early": not row.counts,
        "rank": row.target_rank,
        "tokens": row.prompt_tokens + row.completion_tokens,
        "unknown": row.unknown_ids,
        "excluded": row.excluded,
        "limit": row.price_limit,
        "fault": row.fault,
        "traceback": row.traceback and clipped(row.traceback, _LONGEST_TEXT),
        "printed": row.printed and clipped(row.printed, _LONGEST_TEXT),
    }
    return always | {name: value for name, value in sometimes.items() if value}


def _explanation(text: str) -> str:
    """A long one keeps its shape and the start of each list."""
    if len(text) > _LONGEST_EXPLANATION:
        try:
            text = json.dumps(_abridged(jsontext.loads(text)), separators=(",", ":"))
        except (ValueError, RecursionError):
            return clipped(text, _LONGEST_EXPLANATION)
    return clipped(text, 2 * _LONGEST_EXPLANATION)


def _abridged(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _abridged(item) for key, item in value.items()}
    if isinstance(value, list):
        more = len(value) - _LONGEST_LIST
        return [*map(_abridged, value[:_LONGEST_LIST]), *[f"… {more:,} more"] * (more > 0)]
    return value
