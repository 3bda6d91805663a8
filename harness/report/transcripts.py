"""Conversations as the JSON that a page's script shows, within a fixed number of bytes."""

import json
from typing import Any

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from harness.analysis.conversations import Conversation
from harness.play.rows import TurnRow
from harness.report.text import clipped
from protocol import jsontext

MAX_BYTES = 3_200_000

_LONGEST_TEXT = 2_000
_LONGEST_TITLE = 240
_LONGEST_EXPLANATION = 5_000
_ITEMS_EXPLAINED = 10


class Transcripts:
    """Entries of a page, and the titles of the products that they show, each title once."""

    def __init__(self) -> None:
        self.is_full = False
        self._entries: list[str] = []
        self._products: dict[str, tuple[str, float | None]] = {}
        self._bytes = 0

    def __len__(self) -> int:
        return len(self._entries)

    def add(self, entry: dict[str, Any], *conversations: Conversation) -> bool:
        """Take an entry that shows these conversations. False, from then on, if there is no room for it."""
        new = {
            id: (clipped(shown.title, _LONGEST_TITLE), shown.price)
            for conversation in conversations
            for id, shown in conversation.products.items()
            if id not in self._products
        }
        text = embedded(entry)
        self._bytes += len(text) + len(embedded(new))
        self.is_full = self._bytes > MAX_BYTES
        if not self.is_full:
            self._entries.append(text)
            self._products |= new
        return not self.is_full

    def json(self) -> Markup:
        """For a script element."""
        return Markup(f'{{"entries":[{",".join(self._entries)}],"products":{embedded(self._products)}}}')


def embedded(value: object) -> str:
    """ASCII JSON that cannot end the element that holds it."""
    return str(htmlsafe_json_dumps(value, separators=(",", ":")))


def transcript(conversation: Conversation) -> dict[str, Any]:
    """All that the script shows of one conversation. Very long texts lose their middle."""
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
        "hard": [clipped(wish, _LONGEST_TITLE) for wish in script.card.hard[:_ITEMS_EXPLAINED]],
        "soft": [clipped(wish, _LONGEST_TITLE) for wish in script.card.soft[:_ITEMS_EXPLAINED]],
        "override": script.override and script.override.turn,
        "profile": clipped(script.profile, _LONGEST_TEXT),
        "turns": [_turn(row) for row in conversation.turns],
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
        "explain": row.explain and _explanation(row.explain),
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
        more = len(value) - _ITEMS_EXPLAINED
        return [*map(_abridged, value[:_ITEMS_EXPLAINED]), *[f"… {more:,} more"] * (more > 0)]
    return value
