"""The published designs' own examples, put to each of them."""

import pytest

from tests.agent.strategies.market import FIVE, talk

pytestmark = pytest.mark.parametrize("strategy", FIVE)


def test_the_bag_keeps_its_kind_and_strap_through_two_changes(catalog, strategy):
    shopper = talk(catalog, strategy)
    assert shopper.say("I need a black leather bag with an adjustable strap")[0] == "black-leather"
    assert shopper.say("Make it blue canvas instead")[0] == "blue-canvas"
    assert set(shopper.say("Color doesn't matter")[:2]) == {"blue-canvas", "green-canvas"}
    assert shopper.reply["ask_attribute"] != "color"


def test_a_rejected_color_is_not_shown(catalog, strategy):
    shopper = talk(catalog, strategy)
    assert "blue" in shopper.say("I'm looking for a shirt")[0]
    shown = shopper.say("I don't want blue")
    assert len(shown) == 10
    assert not [name for name in shown if "blue" in name]
    assert shopper.values("rejected") == ["blue"]


def test_a_replaced_color_is_not_a_dislike(catalog, strategy):
    shopper = talk(catalog, strategy)
    shopper.say("I want a blue shirt")
    assert "red" in shopper.say("Actually, make it red instead")[0]
    assert (shopper.values("superseded"), shopper.values("rejected")) == (["blue"], [])


@pytest.mark.parametrize("objective", ["score", "shopper"])
def test_cotton_after_polyester_brings_the_best_cotton_forward(catalog, strategy, objective):
    shopper = talk(catalog, strategy, objective)
    shopper.say("I'm looking for a polyester shirt")
    shopper.say("Show me more")
    shopper.say("Actually, I need cotton")
    assert all(name.startswith("cotton") for name in shopper.why["pool"][:10])
    assert shopper.why["pool"][0] == "cotton-white-0"


@pytest.mark.parametrize("part", ["upper", "lining"])
def test_an_upper_is_not_a_lining(catalog, strategy, part):
    assert talk(catalog, strategy).say(f"I need boots with a leather {part}")[0] == f"leather-{part}"


def test_feedback_turns_the_page_and_is_no_keyword(catalog, strategy):
    shopper = talk(catalog, strategy)
    first = shopper.say("I'm looking for a polyester shirt")
    wanted = shopper.values("active")
    second = shopper.say("Those options aren't right")
    assert shopper.values("active") == wanted
    assert len(second) == 10
    assert all(name.startswith("polyester") and name not in first for name in second)
