"""The arrays against SQLite's FTS5, given the same terms."""

import random
import sqlite3

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent.shop import Shop
from agent.strategies.stages.bm25 import Bm25
from agent.strategies.stages.fields import FIELD_WEIGHTS, field_texts
from tests.agent.strategies.market import catalog_of

WORDS = [f"w{letter}x" for letter in "bcdfghjklmnp"]


@pytest.fixture(scope="module")
def both(tmp_path_factory):
    dice = random.Random(0)

    def text():
        return " ".join(dice.choices(WORDS, range(len(WORDS), 0, -1), k=dice.randrange(4)))

    rows = [{"parent_asin": str(n), **{field: [text()] for field in FIELD_WEIGHTS}} for n in range(80)]
    shop = Shop(catalog_of(tmp_path_factory.mktemp("bm25"), rows))
    plain = sqlite3.connect(":memory:")
    plain.execute(f"CREATE VIRTUAL TABLE t USING fts5({', '.join(FIELD_WEIGHTS)})")
    plain.executemany("INSERT INTO t VALUES (?, ?, ?, ?, ?, ?)", map(field_texts, shop.products()))
    yield Bm25(shop), plain
    plain.close()


@given(st.lists(st.sampled_from([*WORDS, "absent"]), min_size=1, max_size=4, unique=True))
def test_scores_are_those_of_fts5(both, words):
    fast, plain = both
    expected = np.zeros(80)
    query = f"SELECT rowid - 1, -bm25(t, {', '.join(map(str, FIELD_WEIGHTS.values()))}) FROM t WHERE t MATCH ?"
    for row, score in plain.execute(query, [" OR ".join(words)]):
        expected[row] = score
    assert fast.scores(dict.fromkeys(words, 1.0)) == pytest.approx(expected, rel=1e-4)


@given(st.lists(st.sampled_from([*WORDS[:5], "absent"]), min_size=2, max_size=3))
def test_phrases_are_those_of_fts5(both, words):
    fast, plain = both
    expected = plain.execute("SELECT rowid - 1 FROM t WHERE t MATCH ? ORDER BY rowid", [f'"{" ".join(words)}"'])
    assert fast.phrase(words).tolist() == [row for (row,) in expected]
