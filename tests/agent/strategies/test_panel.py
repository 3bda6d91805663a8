"""What holds for every reference strategy."""

import json
import random
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agent import Agent
from protocol.errors import BadInput
from protocol.reply import contract_breaches
from tests.agent.strategies.market import FIVE, ROWS, Talk, catalog_of, talk
from tests.support import EDGE_CATALOG

ALL = ["starter", *FIVE]
MESSAGES = ["I'm looking for Men Shirts, but I'm still exploring.", "For that, what matters is: cotton.", "under $20"]
WORDS = [
    "shirt",
    "no",
    "blue",
    "leather lining",
    "under $30",
    "actually",
    "not those",
    "or",
    "NEAR(",
    '"',
    "*",
    "\ud800",
]

agent_of = cache(Agent)


@pytest.mark.parametrize("strategy", ALL)
def test_row_order_leaves_no_trace(catalog, tmp_path, strategy):
    shuffled = catalog_of(tmp_path, random.Random(0).sample(ROWS, len(ROWS)))
    one, other = talk(catalog, strategy, "score"), talk(shuffled, strategy, "score")
    for message in MESSAGES:
        assert one.say(message) == other.say(message)
        assert one.why == other.why


@pytest.mark.parametrize("strategy", ALL)
def test_explain_gives_routes_and_reasons(catalog, strategy):
    shopper = talk(catalog, strategy, "score")
    shopper.say("I need a blue canvas bag")
    why = json.loads(json.dumps(shopper.why, allow_nan=False))
    assert why["question"]["why"] and why["slate"]["why"]
    assert why["candidates"][0]["evidence"]["routes"]
    assert why["candidates"][0]["evidence"]["routes"].keys() <= why["notes"]["routes"].keys()
    scores = [each["score"] for each in why["candidates"]]
    assert scores == sorted(scores, reverse=True)


@pytest.mark.parametrize("strategy", FIVE)
def test_a_person_gets_a_full_list_and_specific_questions_once_each(catalog, strategy):
    shopper = talk(catalog, strategy)
    assert len(shopper.say("I'm looking for a shirt")) == 10
    first = shopper.reply["ask_attribute"]
    assert first in ("color", "material")
    shopper.say("No preference")
    assert shopper.reply["ask_attribute"] not in (first, "other")


@pytest.mark.parametrize("strategy", FIVE)
def test_a_budget_removes_known_prices_only(catalog, strategy):
    shown = talk(catalog, strategy).say("I need a bag under $40")
    assert {"blue-canvas", "blue-canvas-fixed", "green-canvas"} <= set(shown)
    assert not {"black-leather", "black-leather-fixed"} & set(shown)


@pytest.mark.parametrize("strategy", ALL)
@settings(max_examples=15)
@given(
    messages=st.lists(st.text(max_size=30) | st.lists(st.sampled_from(WORDS), max_size=5).map(" ".join), max_size=12),
    objective=st.sampled_from(["score", "shopper"]),
    odd=st.booleans(),
    top_k=st.sampled_from([0, 1, 10, 100]),
)
def test_any_conversation_gets_valid_replies(catalog, strategy, messages, objective, odd, top_k):
    shopper = Talk(agent_of(EDGE_CATALOG if odd else catalog, strategy=strategy, objective=objective))
    for message in messages:
        shown = shopper.say(message, top_k)
        assert contract_breaches(shopper.reply) == []
        assert len(set(shown)) == len(shown) <= top_k


@pytest.mark.parametrize("strategy", ALL)
def test_one_product_with_no_text_is_a_catalog(tmp_path, strategy):
    shopper = talk(catalog_of(tmp_path, [{"parent_asin": "only"}]), strategy)
    for message in ("a red shirt", "no red", "not those"):
        assert shopper.say(message) in ([], ["only"])


@pytest.mark.parametrize(
    ("options", "listed"),
    [
        ({"strategy": "mercury"}, "starter, fusion, consistency, hybrid, tracks, coverage"),
        ({"strategy": "tracks", "depth": 3}, "dense, llm, memory, model"),
        ({"strategy": "tracks", "dense": "bge"}, "hashing, sentence"),
        ({"strategy": "tracks", "model": "some/model"}, "dense=sentence"),
        ({"strategy": "hybrid", "semantic": "much"}, "0 to 100"),
        ({"strategy": "hybrid", "model": "some/model"}, "semantic=0.75"),
    ],
)
def test_a_wrong_choice_is_told_the_right_ones(catalog, options, listed):
    with pytest.raises(BadInput, match=listed):
        Agent(catalog, **options)
