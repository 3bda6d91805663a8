"""Adding, replacing, rejecting and dropping are different things."""

import pytest

from tests.agent.small_shop import Chat

BAG = "I need a black leather bag with an adjustable strap"


def each(*messages):
    return pytest.mark.parametrize("message", messages)


@each("it should be waterproof too", "Also waterproof, please.", "waterproof", "oh and it has to keep the rain out")
def test_adding_keeps_what_stands(helper, message):
    chat = Chat(helper, "a blue jacket please", message)
    assert {"blue", "jacket"} < set(chat.values())
    assert chat.shown()[0].startswith("jacket-blue") and chat.shown()[0].endswith("-0")
    assert [each["turn"] for each in chat.state["active"]] == [1, 1, 2]


@each(
    "make it blue canvas instead",
    "Actually, blue canvas.",
    "I'd rather have blue canvas",
    "switch to canvas, in blue",
    "blue canvas instead of black leather",
    "On second thought I want it blue and made of canvas",
    "how about blue canvas?",
    "no, blue canvas",
    "blue canvas would be better",
    "I wanted black leather earlier, but now I want blue canvas",
)
def test_replacing_keeps_the_bag_and_the_strap(either, message):
    chat = Chat(either, BAG, message)
    assert set(chat.values()) == {"bag", "adjustable", "strap", "blue", "canvas"}
    assert set(chat.values("superseded")) == {"black", "leather"}
    assert chat.values("rejected") == []
    assert chat.shown()[0] == "bag-blue-canvas-0"


@each("blue", "I want it in blue", "blue would be better")
def test_a_change_of_color_needs_no_actually(either, message):
    chat = Chat(either, BAG, message)
    assert (chat.values(attribute="color"), chat.state["act"]) == (["blue"], "change")
    assert chat.shown()[0] == "bag-blue-leather-0"


@each(
    "no leather",
    "I don't want leather",
    "anything but leather please",
    "Leather is out.",
    "not leather",
    "I'm allergic to leather",
    "avoid anything made of leather",
    "nothing in leather",
    "I'd prefer it wasn't leather",
    "something leather-free",
    "I dont like leather bags",
)
def test_rejecting_sinks_a_product(either, message):
    chat = Chat(either, "I need a bag", message)
    assert (chat.values("rejected"), chat.values()) == (["leather"], ["bag"])
    assert "canvas" in chat.shown()[0]
    assert not any("leather" in id for id in chat.shown())


@each("no red, black or navy", "I don't want red or black or navy", "neither red nor black, and not navy")
def test_a_denial_runs_through_a_list(helper, message):
    chat = Chat(helper, "I need a shirt", message)
    assert set(chat.values("rejected")) == {"red", "black", "navy"}


@each("not red, blue please", "no red but blue is good", "I want blue, not red", "I hate red and I love blue")
def test_a_denial_ends(helper, message):
    chat = Chat(helper, "I need a shirt", message)
    assert (chat.values("rejected"), chat.values(attribute="color")) == (["red"], ["blue"])


@each(
    "I can't wait to get something in cotton",
    "I'm not sure, maybe cotton",
    "I won't take anything that's not cotton",
    "No, I want cotton",
    "I don't mind as long as it's cotton",
    "why not cotton",
    "not only cotton",
)
def test_not_every_no_rejects(helper, message):
    chat = Chat(helper, "I need a shirt", message)
    assert (chat.values("rejected"), chat.values(attribute="material")) == ([], ["cotton"])


@each("do you have non-leather bags?", "a leather-free bag", "no leather bags please")
def test_an_opening_denial_leaves_the_product(helper, message):
    chat = Chat(helper, message)
    assert chat.values("rejected") == ["leather"] and chat.shown()[0].startswith("bag")


@each("it doesn't have to be leather", "leather doesn't matter", "no need for leather")
def test_a_dropped_value_is_not_rejected(helper, message):
    chat = Chat(helper, BAG, message)
    assert (chat.values("dropped"), chat.values("rejected")) == (["leather"], [])


def test_a_listing_that_denies_the_thing_is_not_sunk(helper):
    assert Chat(helper, "a bra without underwire").shown()[0] == "bra-free"


@pytest.mark.parametrize(
    ("message", "wished"),
    [("leather is fine after all", []), ("actually leather is ok", []), ("I do want leather", ["leather"])],
)
def test_a_rejection_can_be_taken_back(helper, message, wished):
    chat = Chat(helper, "a bag, no leather", message)
    assert (chat.values("rejected"), chat.values(attribute="material")) == ([], wished)
    assert any("leather" in id for id in chat.shown())


def test_a_style_replaces_only_its_rivals(helper):
    chat = Chat(helper, "a striped slim shirt", "actually make it baggy")
    assert chat.values(attribute="style") == ["striped", "baggy"]


@each("a shirt in black or navy", "a shirt, either black or navy", "I want a black/navy shirt")
def test_alternatives_count_alike(helper, message):
    chat = Chat(helper, message)
    assert chat.values(attribute="color") == ["black or navy"]
    assert {id.split("-")[1] for id in chat.shown()[:8]} == {"black", "navy"}


@each("navy is fine too", "or navy", "also navy", "navy would work too")
def test_a_later_alternative_does_not_replace(helper, message):
    assert Chat(helper, "a black shirt", message).values(attribute="color") == ["black", "navy"]


def test_rejecting_one_alternative_leaves_the_other(helper):
    assert Chat(helper, "a shirt in black or navy", "not navy").values(attribute="color") == ["black"]


@each(
    "color doesn't matter",
    "any color is fine",
    "I don't mind the colour",
    "I have no preference on color",
    "I don't care about the color anymore",
    "forget the color",
    "any color",
)
def test_dropping_never_asks_again(helper, message):
    chat = Chat(helper, BAG, message)
    assert chat.values("dropped") == ["black"] and chat.values("rejected") == []
    assert set(chat.values()) == {"leather", "bag", "adjustable", "strap"}
    assert "color" not in [chat.asked, *(chat.say("hmm").asked for _ in range(8))]


@each("no preference", "up to you", "whatever", "I don't mind", "doesn't matter to me", "I'm not fussy, you choose")
def test_a_bare_decline_concerns_the_pending_question(helper, message):
    chat = Chat(helper, "I need a shirt")
    pending = chat.asked
    chat.say(message)
    assert list(chat.state["declined"]) == [pending] and chat.values() == ["shirt"]


@pytest.mark.parametrize(
    "message",
    ["a jacket, it must be wool and ideally red", "I need a jacket. Red would be nice, but it has to be wool."],
)
def test_hard_against_soft(helper, message):
    hard = {each["value"]: each["hard"] for each in Chat(helper, message).state["active"]}
    assert hard == {"jacket": True, "wool": True, "red": False}


@each(
    "actually I need a jacket",
    "forget that, show me jackets",
    "I need a jacket",
    "a jacket instead",
    "what about jackets?",
)
def test_another_product_keeps_the_budget_and_drops_the_material(either, message):
    chat = Chat(either, "a leather bag under $40", message)
    assert chat.values(attribute="material") == [] and chat.budget == (None, 40)
    assert chat.shown()[0].startswith("jacket")


@each("I'd like sneakers", "make that sneakers")
def test_a_narrower_kind_is_no_switch(helper, message):
    chat = Chat(helper, "red shoes", message)
    assert "red" in chat.values() and chat.shown()[0].startswith("sneaker-red")


@each("it's to go with my jacket", "something that would suit a jacket", "I already have a red jacket")
def test_another_product_mentioned_is_no_switch(helper, message):
    chat = Chat(helper, "a blue shirt", message)
    assert chat.values(attribute="category") == ["shirt"] and chat.shown()[0].startswith("shirt-blue")


@each("start over", "let's start again", "Forget everything.", "can we start from scratch?")
def test_starting_over(helper, message):
    chat = Chat(helper, "a leather bag under $40, not red", message)
    assert (chat.values(), chat.values("rejected"), chat.budget, chat.asked) == ([], [], None, "category")
    assert chat.say("shirts").shown()[0].startswith("shirt")


@each("actually, forget that, I need something waterproof", "scratch that. waterproof")
def test_a_change_of_mind_cancels_the_pending_question(helper, message):
    chat = Chat(helper, "I need a jacket")
    pending = chat.asked
    chat.say(message)
    assert chat.values(attribute="feature") == ["waterproof"] and pending not in chat.state["declined"]
