"""Feedback on the list is never a keyword."""

import pytest

from tests.agent.small_shop import Chat, rows

PRICES = {row["parent_asin"]: row["price"] for row in rows()}


@pytest.mark.parametrize(
    "message",
    [
        "those options aren't right",
        "Those options are not quite right yet. Ask me about one specific attribute.",
        "none of these",
        "I don't like them",
        "show me something else",
        "Not what I had in mind. Any others?",
    ],
)
def test_turning_down_the_list_brings_unseen_products(either, message):
    chat = Chat(either, "I need a shirt", message)
    assert (chat.values(), chat.values("rejected"), chat.state["act"]) == (["shirt"], [], "feedback")
    assert chat.shown()[0].startswith("shirt") and not set(chat.shown()) & set(chat.shown(1))


@pytest.mark.parametrize(
    ("message", "gone"),
    [
        ("not the first one", [0]),
        ("I don't like the first two", [0, 1]),
        ("the third one is no good", [2]),
        ("not #2", [1]),
        ("I don't want the second or the last one", [1, 9]),
    ],
)
def test_turning_down_part_of_the_list(helper, message, gone):
    chat = Chat(helper, "I need a shirt", message)
    kept = [id for place, id in enumerate(chat.shown(1)) if place not in gone]
    assert chat.shown()[: len(kept)] == kept and chat.values() == ["shirt"]
    assert chat.state["act"] == "feedback"


@pytest.mark.parametrize(
    "message",
    ["the second one, but cheaper", "like number 2 but less expensive", "I love the 2nd one. Too pricey though"],
)
def test_like_that_one_but_cheaper(helper, message):
    chat = Chat(helper, "I need a bag", message)
    liked, best = chat.shown(1)[1], chat.shown()[0]
    assert chat.budget == (None, PRICES[liked] - 0.01)
    assert best.startswith("bag") and PRICES[best] < PRICES[liked]
    assert set(best.split("-")[1:3]) & set(liked.split("-")[1:3])


def test_like_that_one_in_another_color(helper):
    chat = Chat(helper, "I need a bag", "the first one but in black")
    assert chat.shown()[0].startswith(f"bag-black-{chat.shown(1)[0].split('-')[2]}")


def test_too_expensive_measures_from_the_list(helper):
    chat = Chat(helper, "I need a bag", "these are too expensive")
    assert max(PRICES[id] or 0 for id in chat.shown()) < sorted(map(PRICES.get, chat.shown(1)))[5]


def test_pointing_past_the_list_is_harmless(scorer):
    assert Chat(scorer, "I need a bag", "the seventh one").shown()[0].startswith("bag")
