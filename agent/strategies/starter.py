"""The kit's baseline: BM25 over the latest message alone, with no memory and no questions."""

import re
import sqlite3
from collections.abc import Sequence
from typing import Any

import numpy as np

from protocol.reply import TOP_K

from ..dialogue.state import State
from ..shop import Shop
from ..strategy import Objective, Plan, Ranking, Strategy
from .stages.fields import FIELD_WEIGHTS, field_texts

MAX_WORDS = 40

_WORD = re.compile("[a-z0-9]{2,}")
_STOP_WORDS = frozenset(
    re.findall(
        r"\w+",
        "an and are as at be but by for from in is it looking me my of on or please some that the this to want with "
        "would you",
    )
)
_BM25 = f"bm25(listings, {', '.join(map(str, FIELD_WEIGHTS.values()))})"
_SEARCH = f"SELECT rowid, -{_BM25} AS score FROM listings WHERE listings MATCH ? ORDER BY score DESC, rowid LIMIT ?"


class Starter(Strategy):
    """Builds an SQLite FTS5 table in memory at every start, as the kit does. It is the yardstick for speed too."""

    def __init__(self, shop: Shop, objective: Objective) -> None:
        super().__init__(shop, objective)
        products = shop.products()
        self._ids = [product.parent_asin for product in products]
        self._database = sqlite3.connect(":memory:", check_same_thread=False)
        columns = ", ".join(FIELD_WEIGHTS)
        self._database.execute(
            f"CREATE VIRTUAL TABLE listings USING fts5({columns}, tokenize='unicode61 remove_diacritics 2')"
        )
        self._database.executemany(
            f"INSERT INTO listings(rowid, {columns}) VALUES (?{', ?' * len(FIELD_WEIGHTS)})",
            ((row, *map(_storable, field_texts(product))) for row, product in enumerate(products)),
        )
        self._database.commit()

    @property
    def ids(self) -> Sequence[str]:
        return self._ids

    def hear(self, state: State) -> None:
        """Nothing is understood, and nothing remembered."""

    def rank(self, state: State) -> Ranking:
        # The state holds preferences only where an optional stage has put them there.
        text = " ".join([state.now.message, *(each.text for each in state.having("active"))])
        said = [word for word in dict.fromkeys(_WORD.findall(text.lower())) if word not in _STOP_WORDS]
        # Quoted runs of letters and digits are strings to FTS5, even "or" and "near".
        query = " OR ".join(f'"{word}"' for word in said[:MAX_WORDS])
        found = self._database.execute(_SEARCH, (query, TOP_K)).fetchall() if query else []
        rows = np.array([row for row, _ in found], np.intp)
        scores = np.array([score for _, score in found])
        return Ranking(rows, scores, {"routes": {"keyword": len(found)}, "words": said[:MAX_WORDS]})

    def plan(self, state: State, ranking: Ranking, top_k: int) -> Plan:
        return Plan(None, ranking.rows[:top_k].tolist(), "it never asks", "the best BM25 matches of this message")

    def say(self, state: State, ranking: Ranking, plan: Plan) -> str:
        return "These match your words best." if plan.slate else "Nothing matches those words."

    def evidence(self, state: State, ranking: Ranking, count: int) -> list[dict[str, Any]]:
        return [{"routes": {"keyword": place}} for place in range(1, len(ranking.rows[:count]) + 1)]


def _storable(text: str) -> str:
    """SQLite takes no lone surrogates."""
    return text if text.isascii() else text.encode(errors="replace").decode()
