import gzip
import json
import os
import random
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent import Agent
from agent.lexicon.cues import CUES
from agent.pipeline import MAX_SESSIONS
from protocol.attributes import ATTRIBUTES
from protocol.errors import BadInput
from tests.agent.small_shop import Chat, rows
from tests.support import write_lines

TALK = ("I need a red bag", "no leather, under $60", "hmm", "actually a shirt", "none of these", "cotton")
PIECES = sorted({word.strip("(,)") for text in CUES.values() for word in text.replace("|", " ").split()})
PIECES += [
    "bag",
    "red",
    "leather",
    "lining",
    "size",
    "the second one",
    "$",
    "20",
    "²",
    "٣",
    "9" * 400,
    ".",
    ",",
    "-",
] * 30
MESSAGES = st.text(st.characters(exclude_categories=()), max_size=80) | st.lists(st.sampled_from(PIECES)).map(" ".join)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(exclude_categories=()), max_size=9),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=4,
)
FIELDS = ("title", "features", "description", "price", "categories", "details", "rating_number", "store")


@given(st.lists(MESSAGES, min_size=1, max_size=5), st.dictionaries(st.just("preference_tags"), JSON))
def test_any_conversation_gets_replies_inside_the_contract(scorer, helper, messages, profile):
    for agent in (scorer, helper):
        chat = Chat(agent, *messages, profile=profile)
        json.dumps(chat.explained, allow_nan=False)
        for reply in chat.replies:
            assert set(reply) == {"message", "ask_attribute", "recommendations"} and type(reply["message"]) is str
            assert reply["ask_attribute"] in (*ATTRIBUTES, None)
            assert all(set(item) == {"parent_asin"} for item in reply["recommendations"])
        assert 1 <= len(set(chat.shown())) == len(chat.shown()) <= 10


def test_a_huge_message_is_read_at_both_ends(scorer):
    assert Chat(scorer, f"I need a bag. {'blah ' * 200_000}. It must be red").shown()[0].startswith("bag-red")


def test_an_internal_error_costs_one_turn_and_is_reported(small_catalog, monkeypatch, caplog):
    agent = Agent(small_catalog)
    with monkeypatch.context() as patch:
        patch.setattr(agent.strategy, "rank", lambda state: 1 / 0)
        assert agent.respond("s", "a bag", 1, 10)["recommendations"] == []
    assert "ZeroDivisionError" in agent.explain("s")["error"] and caplog.messages[0].startswith("fallback:")
    assert agent.respond("s", "red", 2, 10)["recommendations"][0]["parent_asin"].startswith("bag-red")


def test_a_retry_returns_the_same_reply_and_advances_nothing(either):
    straight = Chat(either, *TALK).replies
    either.reset("retried", {})
    for turn, message in enumerate(TALK, 1):
        either.respond("retried", message, turn, 10)["recommendations"].clear()
        assert either.respond("retried", message, turn, 10) == straight[turn - 1]


def test_sessions_do_not_touch_each_other(either, small_catalog):
    one, other = Chat(either, session="one"), Chat(either, session="other")
    for message in TALK:
        one.say(message)
        other.say(f"a blue jacket, {message}")
    assert one.replies == Chat(Agent(small_catalog, objective=either.strategy.objective), *TALK).replies


def test_finished_sessions_do_not_pile_up(scorer):
    talking = Chat(scorer, "a bag", session="talking")
    for number in range(2 * MAX_SESSIONS):
        scorer.reset(str(number), {})
        if number % 100 == 0:
            talking.say("hmm")
    assert len(scorer._sessions) == MAX_SESSIONS and talking.values() == ["bag"]


def test_explain_gives_the_state_the_evidence_and_the_reasons(either):
    chat = Chat(either, "a red bag")
    told = chat.explained
    assert [each["parent_asin"] for each in told["candidates"]] == told["pool"][:20]
    best = told["candidates"][0]
    assert best["evidence"]["red"] > 0 and sum(best["evidence"].values()) == pytest.approx(best["score"], abs=0.05)
    assert told["question"]["why"] and told["slate"]["why"] and told["slate"]["products"] == chat.shown()
    assert either.explain("never opened")["candidates"] == []


def test_row_order_and_the_form_of_the_file_change_no_reply(either, tmp_path):
    shuffled = rows()
    random.Random(1).shuffle(shuffled)
    path = tmp_path / "shuffled.jsonl.gz"
    path.write_bytes(gzip.compress(("\ufeff" + "\r\n\r\n".join(map(json.dumps, shuffled))).encode()))
    assert Chat(Agent(path, objective=either.strategy.objective), *TALK).replies == Chat(either, *TALK).replies


def test_the_hash_seed_and_working_directory_change_no_reply(helper, small_catalog, tmp_path):
    code = f"""import json, sys; from agent import Agent
agent = Agent({str(small_catalog)!r}, objective="shopper")
print(json.dumps([agent.respond("s", message, turn, 10) for turn, message in enumerate({TALK}, 1)]))
assert not any(name.startswith(("agent.semantic", "agent.strategies.", "scipy", "polars")) for name in sys.modules)"""
    for seed in "12":
        env = {**os.environ, "PYTHONHASHSEED": seed, "FOOTFALL_CACHE": seed}
        done = subprocess.run([sys.executable, "-c", code], env=env, cwd=tmp_path, capture_output=True, check=True)
        assert json.loads(done.stdout) == Chat(helper, *TALK).replies


@given(st.lists(st.dictionaries(st.sampled_from(FIELDS), JSON), min_size=1, max_size=3))
def test_any_value_may_stand_in_any_field(tmp_path_factory, fields):
    path = tmp_path_factory.getbasetemp() / "odd.jsonl"
    write_lines(path, [{**row, "parent_asin": number} for number, row in enumerate(fields)])
    chat = Chat(Agent(path, objective="shopper"), "a red cotton thing under $5, not blue", "the first one but cheaper")
    assert set(chat.shown(1)) <= {"0", "1", "2"} and chat.shown(1)


@pytest.mark.parametrize(
    ("content", "problem"),
    [(None, "cannot read"), ("\n", "no products"), ('{"parent_asin": 1}\n{', "line 2"), ("[]", "no parent_asin")],
)
def test_a_bad_catalog_is_refused_with_its_place(tmp_path, content, problem):
    path = tmp_path / "bad.jsonl"
    if content:
        path.write_text(content)
    with pytest.raises(BadInput, match=f"bad.jsonl.*{problem}"):
        Agent(path)


@pytest.mark.parametrize(
    ("options", "listed"),
    [({"strategy": "best"}, "default, "), ({"objective": "sales"}, "score, shopper"), ({"model": "x"}, "objective")],
)
def test_an_unknown_name_lists_the_valid_ones(options, listed):
    with pytest.raises(BadInput, match=f"Choose from: .*{listed}"):
        Agent("never read.jsonl", **options)
