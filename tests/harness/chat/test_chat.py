"""The Python API."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

import harness
from harness.jobs.chatting.turn import Layout, Offer, Turn, layout_of, read_explanation
from tests.support import EDGE_CATALOG


def test_a_conversation_passes_ten_turns_and_a_new_one_starts_clean(shop):
    with harness.chat(profile={"profile_id": "p7"}) as talk:
        last = [talk.say("x") for _ in range(12)][-1]
        assert (last.turn, last.recommendations, last.unknown_ids) == (12, ["P1", "P2"], ["NOPE"])
        assert (last.products[0].title, last.products[0].price, last.explain) == ("Linen Shirt", 19.5, None)
        assert talk.explain()["heard"] == ["x"] * 12
        talk.new()
        first = talk.say("hello")
        assert (first.conversation, first.message, talk.turns) == (2, "1: hello", [first])
        profile = json.loads(talk.say("profile").message)
        assert (profile["profile_id"], profile["preference_tags"]) == ("p7", [])
    with pytest.raises(harness.RunFailed, match="closed"):
        talk.say("hello")
    assert not (shop / "results").exists()


def test_the_chat_goes_on_after_each_kind_of_fault(shop):
    with harness.chat(turn_timeout=1, explain=True) as talk:
        turns = [talk.say(text) for text in ("raise", "a", "crash", "b", "hang", "c", "unexplainable", "d")]
    assert [turn.fault for turn in turns[::2]] == ["exception", "crash", "timeout", None]
    assert [turn.forgotten for turn in turns[::2]] == [False, True, True, True]
    assert [turn.message for turn in turns[1::2]] == ["2: raise + a", "1: b", "1: c", "1: d"]
    assert "ValueError: <b>bad</b>" in turns[0].traceback
    assert "explain() ended its process" in turns[6].explain["error"]
    assert not talk.explains


def test_a_failed_reset_is_turn_zero(shop):
    with harness.chat(profile={"refused": True}) as talk:
        turn = talk.say("hello")
    assert (turn.turn, turn.fault) == (0, "exception")
    assert "no such shopper" in turn.traceback


@pytest.mark.parametrize(("cap", "flag"), [({"max_calls": 3}, "--max-calls"), ({"max_tokens": 10}, "--max-tokens")])
def test_a_cap_is_never_passed(shop, cap, flag):
    with harness.chat(**cap) as talk:
        talk.say("a"), talk.say("b")
        with pytest.raises(harness.RunFailed, match=flag):
            talk.say("c")
        assert talk.budget.calls == 3


def test_a_credential_is_hidden_and_brings_the_default_cap(shop):
    with harness.chat(env="SHOP_KEY=open-sesame", explain=True) as talk:
        turn = talk.say("key")
    assert "sesame" not in repr(turn)
    assert (turn.message, turn.printed, turn.explain["key"]) == ("[redacted]", "[redacted]\n", "[redacted]")
    assert talk.budget.max_calls == 10_000


def test_the_bundled_agent_serves_a_shopper_unless_told_otherwise(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def reply(**option):
        with harness.chat(catalog=EDGE_CATALOG, option=option) as talk:
            return talk.say("something in cotton").message

    assert reply() == reply(objective="shopper") != reply(objective="score")


class Service(BaseHTTPRequestHandler):
    def do_POST(self):
        said = json.loads(self.rfile.read(int(self.headers["Content-Length"]))).get("user_message")
        self.send_response(503 if said == "down" else 200)
        self.end_headers()
        self.wfile.write(json.dumps({"message": f"heard {said}", "recommendations": ["P2"]}).encode())


def test_an_agent_at_a_url_keeps_its_session_through_an_outage(shop):
    with HTTPServer(("127.0.0.1", 0), Service) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        with harness.chat(agent=f"http://127.0.0.1:{server.server_port}", explain=True) as talk:
            talk.say("a")
            with pytest.raises(harness.RunFailed, match="is down"):
                talk.say("down")
            turn = talk.say("b")
        server.shutdown()
    assert (turn.turn, turn.message, turn.recommendations, turn.explain) == (2, "heard b", ["P2"], None)


def turn_with(message, *titles):
    blank = Turn(**dict.fromkeys(Turn.__struct_fields__))
    products = [Offer("id", title, "", "", 5.0, 0, []) for title in titles]
    return msgspec.structs.replace(blank, message=message, products=products)


def test_a_list_of_the_products_gives_way_to_them():
    message = "Here:\n1. Cap: Red - Wool: warm; $5.00, in budget\n2) Long Sca… - $5.00\n3. Hat\nWhich?"
    assert layout_of(turn_with(message, "Cap: Red - Wool", "Long Scarf", "Hat")) == Layout(
        "Here:", ["warm; in budget", "", ""], "Which?"
    )


@pytest.mark.parametrize("message", ["1. Wash cold\n2. Dry flat", "1. Cap: warm", "2. Hat\n1. Cap"])
def test_any_other_list_stays_in_the_message(message):
    assert layout_of(turn_with(message, "Cap", "Hat")) == Layout(message, ["", ""])


@given(st.text(), st.lists(st.text(), max_size=3))
def test_every_product_has_a_reason_whatever_the_message(message, titles):
    assert len(layout_of(turn_with(message, *titles)).reasons) == len(titles)


@pytest.mark.parametrize("text", ['{"a": NaN, "b": [-Infinity]}', "[" * 200 + "]" * 200, "[" * 90_000, "[[redacted]]"])
def test_an_explanation_becomes_strict_shallow_json(text):
    strict = json.dumps(read_explanation(text), allow_nan=False)
    assert strict.startswith('"') or strict.count("[") <= 33
