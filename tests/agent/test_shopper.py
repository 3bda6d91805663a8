"""What the shopper objective does beyond ranking."""

import pytest

from agent import Agent
from tests.agent.small_shop import Chat, row, rows
from tests.support import write_lines

PRICES = {each["parent_asin"]: each["price"] for each in rows()}


def lead(chat):
    return chat.replies[-1]["message"].splitlines()[0]


@pytest.fixture(scope="module")
def lookalikes(tmp_path_factory):
    made = [
        row("dress", "Wrap Dress", ["Women", "Dresses", "Casual"], ["Rayon"]),
        row("socks", "Cotton Dress Socks", ["Men", "Dress Socks"], ["100% Cotton"], ratings=9000),
        row("tee", "Basic Shirt", ["Men", "Shirts"], [], ratings=9000),
        row("formal", "Basic Shirt", ["Men", "Shirts", "Dress Shirts"], []),
        row("bag", "Laptop Bag", ["Bags"], ["Fits a laptop"]),
        row("ring", "Silver Ring", ["Jewelry", "Rings"], ["Gift box"], ratings=9000),
        row("box", "Jewelry Box", ["Home", "Boxes"], ["Ten slots"]),
    ]
    return write_lines(tmp_path_factory.mktemp("kinds") / "catalog.jsonl", made)


@pytest.mark.parametrize("objective", ["score", "shopper"])
@pytest.mark.parametrize(
    ("message", "only"), [("a cotton dress", "dress"), ("dress socks", "socks"), ("a jewelry box", "box")]
)
def test_a_noun_that_qualifies_another_is_not_the_kind(lookalikes, objective, message, only):
    assert Chat(Agent(lookalikes, objective=objective), message).shown() == [only]


@pytest.mark.parametrize(
    ("message", "best"), [("a dress shirt", "formal"), ("a t-shirt style dress", "dress"), ("a henley", "tee")]
)
def test_the_narrowest_kind_that_the_catalog_has_comes_first(lookalikes, message, best):
    assert Chat(Agent(lookalikes), message).shown() == [best]


def test_it_says_what_it_lacks(lookalikes, helper):
    assert 'nothing listed as "laptops"' in lead(Chat(Agent(lookalikes, objective="shopper"), "do you sell laptops?"))
    assert lead(Chat(helper, "a turquoise shirt")).startswith("None of my best matches mentions turquoise")
    assert "seen all" in lead(Chat(helper, "a bra", "show me more"))


@pytest.mark.parametrize("message", ["how much is the second one?", "What does #2 cost?", "tell me about the 2nd one"])
def test_a_question_about_the_list_is_answered_and_changes_nothing(helper, message):
    chat = Chat(helper, "a jacket", message)
    assert lead(chat).startswith(f"Number 2 costs ${PRICES[chat.shown()[1]]}.00")
    assert chat.shown() == chat.shown(1) and chat.values() == ["jacket"]


def test_a_question_about_a_feature_is_no_wish(helper):
    chat = Chat(helper, "a jacket", "are the first two waterproof?")
    says = ["mentions" if id.endswith("-0") else "does not mention" for id in chat.shown()[:2]]
    assert all(f'{each} "waterproof"' in lead(chat) for each in says) and len(set(says)) == 2
    assert chat.values() == ["jacket"]


def test_the_cheapest_and_the_first_list(helper):
    chat = Chat(helper, "a jacket", "which is the cheapest?")
    assert f"${min(map(PRICES.get, chat.shown()))}.00" in lead(chat)
    assert chat.say("red").say("go back to the first list").shown() == chat.shown(1) != chat.shown(3)


@pytest.mark.parametrize("message", ["thanks!", "perfect, thank you", "bye", "I'll take the third one"])
def test_a_goodbye_gets_no_question(helper, scorer, message):
    assert Chat(helper, "a jacket", message).asked is None
    assert Chat(scorer, "a jacket", message).asked is not None


@pytest.mark.parametrize("message", ["no canvas, I hate those", "no canvas after all, something red"])
def test_a_denial_beside_other_talk_holds(helper, message):
    chat = Chat(helper, "a canvas bag", message)
    assert (chat.values("rejected"), chat.values(attribute="material")) == (["canvas"], [])


def test_a_budget_inferred_from_cheaper_ends_with_the_product(helper):
    chat = Chat(helper, "a bag", "too expensive")
    assert chat.budget and chat.say("ok, a jacket for me then").budget is None
    assert chat.shown()[0].startswith("jacket")
