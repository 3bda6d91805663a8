import contextlib
import json

import pytest

from generators.customer import Customer
from generators.persona import load_persona
from protocol.reply import EMPTY, read_reply, slate_of
from tests.data.unruly import Agent
from tests.generators.conversations import converse, script_of, scripts_of
from tests.support import DATA, EDGE_CATALOG, EDGE_SESSIONS, read_lines, shared


def play(agent, script):
    customer = Customer(script, load_persona("official"), 0)
    agent.reset("", json.loads(script.profile))
    messages = [customer.open()]
    for turn in range(1, 11):
        reply = None
        with contextlib.suppress(KeyError):
            reply = read_reply(agent.respond("", messages[-1], turn, 10))
        text, asked, ids, *_ = reply or EMPTY
        slate, _ = slate_of(ids, agent.words)
        if turn == 10 or (customer.counts and script.target.id in slate):
            break
        messages.append(customer.answer(turn + 1, asked, text, slate))
    return messages


def check_against_kit(catalog, dataset, golden):
    agent = Agent(catalog)
    spoken = [{"sample_id": s.sample_id, "messages": play(agent, s)} for s in scripts_of(catalog, dataset)]
    assert spoken == read_lines(golden)


def test_official_says_what_the_kit_says_on_the_edge_cases():
    check_against_kit(EDGE_CATALOG, EDGE_SESSIONS, DATA / "edge_messages.jsonl")


def test_official_says_what_the_kit_says_on_the_public_set():
    names = ("real_products.jsonl", "public_set.jsonl", "golden/public_messages.jsonl")
    check_against_kit(*(shared(f"kit/{name}") for name in names))


@pytest.mark.parametrize(("asked", "kind"), [("color", "reveal"), ("brand", "decline"), (None, "nudge")])
def test_the_latest_act_is_named(asked, kind):
    assert converse(script_of(), "official", [asked])[0].act == kind


def test_official_leaves_every_wish_verbatim_and_makes_no_edit():
    customer, _ = converse(script_of(), "official")
    assert (customer.wishes_said, customer.wishes_verbatim, customer.edits) == (4, 4, [])
