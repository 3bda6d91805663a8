from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent import Agent
from agent.plan.slate import slate_length
from protocol.scoring import MAX_TURNS, Hit, session_score
from tests.agent.small_shop import Chat, row
from tests.support import write_lines

EXPLORING = "I'm looking for Men Shirts, but I'm still exploring."
NOTHING = "I don't have a preference for brand; please use your judgment."


def test_unseen_products_come_forward_while_the_intent_stands(scorer):
    chat = Chat(scorer, "a shirt", *["hmm"] * 9)
    shown = [id for turn in (1, 2, 3, 4) for id in chat.shown(turn)]
    assert len(shown) == len(set(shown))
    assert sum(id.startswith("shirt") for id in {id for turn in range(1, 11) for id in chat.shown(turn)}) == 17


@pytest.mark.parametrize(
    "message", ["Actually, I need cotton", "make it cotton", "cotton instead", "I'd rather have cotton"]
)
def test_the_best_return_when_the_intent_changes(scorer, message):
    chat = Chat(scorer, "a red cotton shirt, machine washable", "polyester instead", message)
    assert chat.shown(1) == chat.shown(3) == ["shirt-red-cotton-0"] != chat.shown(2)


def test_a_slate_before_the_kits_override_is_not_taken_as_passed(scorer):
    chat = Chat(
        scorer,
        "I'm looking for Men Shirts. Machine Wash",
        "For that, what matters is: cotton; color: red.",
        "Actually, ignore my earlier preference. What I need is: cotton.",
    )
    assert chat.shown() == ["shirt-red-cotton-0"]


def test_it_asks_what_splits_the_candidates(tmp_path):
    rows = [row(str(n), "Cap", ["Men", "Caps"], ["100% Cotton", "Imported", f"Size {n}"]) for n in range(6)]
    agent = Agent(write_lines(tmp_path / "caps.jsonl", rows))
    assert Chat(agent, "I'm looking for Men Caps, but I'm still exploring.").asked == "size"


def test_the_slate_widens_as_turns_run_out(scorer):
    chat = Chat(scorer, EXPLORING, *[NOTHING] * 9)
    assert len(chat.shown(1)) == 1 and len(chat.shown(10)) > 1


@given(st.lists(st.floats(0.01, 1), min_size=1, max_size=25), st.integers(1, MAX_TURNS))
def test_the_slate_length_is_the_best_of_all_schedules(weights, turn):
    chances = np.array(sorted(weights, reverse=True)) / sum(weights)

    def value(first, now, length):
        shown = chances[first : first + length]
        return sum(p * session_score(Hit(now, rank)) for rank, p in enumerate(shown, 1)) + best(first + length, now + 1)

    @cache
    def best(first, now):
        return 0 if now > MAX_TURNS or first >= len(chances) else max(value(first, now, n) for n in range(1, 11))

    assert value(0, turn, slate_length(chances, turn, 0)) == pytest.approx(best(0, turn))


def test_a_shopper_gets_a_full_list_reasons_and_a_specific_question(helper):
    chat = Chat(helper, "a cotton shirt under $60")
    lines = chat.replies[0]["message"].splitlines()
    assert len(chat.shown()) == 10 and chat.asked == "color"
    assert lines[1].startswith("1. ") and "matches cotton" in lines[1] and "within your budget" in lines[1]
    assert "color" in lines[-1] and "black" in lines[-1]


def test_a_shopper_is_asked_nothing_twice_and_going_on_is_no_rejection(helper):
    chat = Chat(helper, "a shirt", *["hmm"] * 9)
    asked = [reply["ask_attribute"] for reply in chat.replies if reply["ask_attribute"]]
    assert len(asked) == len(set(asked)) >= 4
    assert chat.shown() == chat.shown(1)


def test_a_shopper_is_told_when_nothing_meets_the_limits(tmp_path):
    agent = Agent(write_lines(tmp_path / "one.jsonl", [row("1", "Cap", ["Caps"], [], price=30)]), objective="shopper")
    assert Chat(agent, "a cap under $10").replies[0]["message"].startswith("Nothing that I found meets")
