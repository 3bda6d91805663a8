"""Budgets, sizes, brands, parts, short answers, typos and small talk."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent.dialogue.numbers import read_number
from tests.agent.small_shop import Chat


@pytest.mark.parametrize(
    ("message", "budget"),
    [
        ("under $30", (None, 30)),
        ("no more than 30 dollars", (None, 30)),
        ("my budget is 30", (None, 30)),
        ("30 bucks max", (None, 30)),
        ("$30 or less", (None, 30)),
        ("keep it below thirty-five dollars", (None, 35)),
        ("I don't want to spend more than $29.99", (None, 29.99)),
        ("nothing over €30", (None, 30)),
        ("price lower than 30.00 dollars", (None, 30)),
        ("under $1,200", (None, 1200)),
        ("between $20 and $40", (20, 40)),
        ("$20-40", (20, 40)),
        ("from 20 to 40 dollars", (20, 40)),
        ("at least $50", (50, None)),
        ("over $20 but under $40", (20, 40)),
        ("around $50", (30, 65)),
    ],
)
def test_budgets(helper, message, budget):
    chat = Chat(helper, "I need a shirt", message)
    assert chat.budget == budget and chat.values() == ["shirt"]


@pytest.mark.parametrize("message", ["a heel under 2 inches", "about 5 percent spandex", "size 9", "a pack of 3"])
def test_other_numbers_are_no_budget(helper, message):
    assert Chat(helper, "I need boots", message).budget is None


@pytest.mark.parametrize("message", ["price doesn't matter", "money is no object", "forget the budget"])
def test_a_budget_can_be_dropped(helper, message):
    assert Chat(helper, "a shirt under $30", message).budget is None


@pytest.mark.parametrize(
    ("words", "number"),
    [
        ("twenty five", 25),
        ("one hundred twenty", 120),
        ("five and a half", 5.5),
        ("three quarters cotton", 75),
        ("half an inch", 0.5),
        ("two point five", 2.5),
        ("sixty forty", 60),
    ],
)
def test_numbers_in_words(words, number):
    assert read_number(words.split(), 0)[0] == number


@pytest.mark.parametrize(
    ("message", "attribute", "value"),
    [
        ("boots in size 11", "size", "11"),
        ("a shirt, size M", "size", "m"),
        ("an extra large shirt", "size", "extra large"),
        ("a Quellam shirt", "brand", "quellam"),
        ("shirts by quellam", "brand", "quellam"),
        ("a casual shirt", "style", "casual"),
        ("sneakers for running", "use_case", "running"),
        ("boots for my husband", "audience", "for my husband"),
        ("men's boots", "audience", "mens"),
    ],
)
def test_attributes(helper, message, attribute, value):
    assert Chat(helper, message).values(attribute=attribute) == [value]


@pytest.mark.parametrize("message", ["boots for my husband", "men's boots", "boots for a guy", "boots in size 11"])
def test_who_it_is_for_ranks(helper, message):
    assert Chat(helper, message).shown()[0] == "boot-mens"


@pytest.mark.parametrize("message", ["make that 60", "actually 60", "I can go up to $60"])
def test_a_new_budget_replaces_the_old(helper, message):
    assert Chat(helper, "boots under $100", message).budget == (None, 60)


def test_a_new_size_replaces_the_old(helper):
    assert Chat(helper, "boots in size 9", "size 11").values(attribute="size") == ["11"]


def test_a_brand_can_be_rejected(helper):
    assert all(id.endswith("-0") for id in Chat(helper, "a bag, but not Quellam").shown()[:8])


@pytest.mark.parametrize(
    ("message", "best"),
    [
        ("boots with a leather upper", "boot-upper"),
        ("boots with a leather lining", "boot-lining"),
        ("I want boots lined with leather", "boot-lining"),
        ("boots, the upper should be leather", "boot-upper"),
        ("leather boots with no leather lining", "boot-upper"),
    ],
)
def test_parts(either, message, best):
    assert Chat(either, message).shown()[0] == best


def until_asked(agent, attribute):
    chat = Chat(agent, "I need a shirt")
    while chat.asked != attribute:
        assert chat.turn < 9
        chat.say("hmm")
    return chat


def test_a_short_answer_is_read_against_the_pending_question(helper):
    assert until_asked(helper, "budget").say("40").budget == (None, 40)
    assert until_asked(helper, "color").say("chartreuse").values(attribute="color") == ["chartreuse"]
    assert until_asked(helper, "brand").say("Zorblax please").values(attribute="brand") == ["zorblax"]


@pytest.mark.parametrize(
    "message",
    [
        "i need a blakc lether bag with an adjustible strap",
        "I NEED A BLACK LEATHER BAG WITH AN ADJUSTABLE STRAP!!!",
        "I’d like a “black” leather bag 👜 with an adjustable strap",
        "Hi! How's your day? I need a black leather bag with an adjustable strap. Thanks a lot!",
        "My sister bought a red jacket last week. I need a black leather bag, adjustable strap. Our cat is asleep.",
        "black leather hand bag adjustable strap",
    ],
)
def test_typos_and_small_talk_do_no_harm(either, message):
    assert Chat(either, message).shown()[0] == "bag-black-leather-0"


@pytest.mark.parametrize("message", ["Thanks! The sky is so blue today.", "sorry, my neighbour's dog is barking", ""])
def test_small_talk_changes_nothing(helper, message):
    chat = Chat(helper, "a black leather bag", message)
    assert chat.values("superseded") == [] and chat.shown()[0] == chat.shown(1)[0]


def test_a_listings_own_denial_is_not_the_shoppers(scorer):
    chat = Chat(scorer, "Any bras? What counts for me is No underwire")
    assert chat.values("rejected") == [] and chat.shown() == ["bra-free"]


@given(st.integers(1, 5000), st.sampled_from(["under ${}", "{} dollars at most", "less than {} bucks", "max ${}"]))
def test_any_limit_is_kept_and_respected(helper, amount, form):
    chat = Chat(helper, f"a shirt, {form.format(amount)}")
    assert chat.budget == (None, amount)
    index = helper.strategy.shop.index
    assert not any(index.prices[index.ids.index(id)] > amount for id in chat.shown())
