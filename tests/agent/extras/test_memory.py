import sqlite3
from contextlib import closing

import pytest

from agent import Agent
from agent.extras.commands import take_command
from protocol.errors import BadInput
from tests.agent.strategies.market import FIVE, Talk

SHIRT = "I want a shirt"
LIST = "What do you remember about me?"


@pytest.fixture
def agent(catalog):
    return Agent(catalog, strategy="fusion", objective="shopper", memory=True)


def visit(agent, *messages, who="ada"):
    """A new session: its first product, the first line of its last reply, and what was recalled."""
    shopper = Talk(agent, {"profile_id": who})
    shown = [shopper.say(message) for message in messages][-1]
    return shown[0] if shown else "", shopper.reply["message"].splitlines()[0], shopper.notes["remembered"]


@pytest.mark.parametrize("strategy", ["default", "starter", *FIVE])
def test_a_preference_to_remember_shapes_the_next_session_of_any_strategy(catalog, strategy):
    agent = Agent(catalog, strategy=strategy, objective="shopper", memory=True)
    assert "cotton" not in visit(agent, SHIRT)[0]
    assert visit(agent, "Remember that I like cotton")[1] == "I will remember: cotton."
    assert "cotton" in visit(agent, SHIRT)[0]
    assert "red" in visit(agent, "I want a red polyester shirt")[0]


def test_this_is_the_last_thing_said_and_the_command_is_no_keyword(agent):
    shopper = Talk(agent, {"profile_id": "ada"})
    shopper.say("I want a shirt, but no blue")
    shopper.say("Please remember this")
    assert shopper.values("active") == ["shirt"]
    first, _, recalled = visit(agent, SHIRT)
    assert "blue" not in first and recalled == ["no blue"]


def test_only_what_follows_the_command_is_kept(agent):
    assert visit(agent, "I need a red shirt, and remember that I don't like wool")[1] == "I will remember: no wool."


def test_what_cannot_be_kept_is_not_swapped_for_an_earlier_wish(agent):
    assert "no preference" in visit(agent, "I want a red shirt", "Remember that my budget is $50")[1]
    assert visit(agent, SHIRT)[2] == []


def test_only_repetition_across_sessions_is_learnt(agent):
    visit(agent, "I want a cotton shirt", "Cotton, as I said", "cotton")
    assert visit(agent, LIST)[1:] == ("I remember: nothing. Heard once, and not used: cotton.", [])
    visit(agent, "I want a cotton bag")
    assert visit(agent, SHIRT)[2] == ["cotton"]


@pytest.mark.parametrize("later", ["I need polyester", "No cotton", "Material doesn't matter"])
def test_the_session_wins_and_the_memory_stays(agent, later):
    visit(agent, "Remember that I like cotton")
    first, _, recalled = visit(agent, SHIRT, later)
    assert first.startswith("polyester") and recalled == []
    assert visit(agent, SHIRT)[2] == ["cotton"]


def test_the_session_wins_over_a_remembered_dislike(agent):
    visit(agent, "Remember that I don't want blue")
    assert "blue" in visit(agent, "I want a blue shirt")[0]


def test_a_newer_value_of_an_attribute_is_the_one_used(agent):
    visit(agent, "Remember that I like white")
    visit(agent, "From now on I want red")
    assert visit(agent, SHIRT)[2] == ["red"]


def test_the_shopper_can_list_and_delete(agent):
    visit(agent, "Remember that I like cotton", "Remember that I don't want blue")
    assert visit(agent, LIST)[1] == "I remember: no blue, cotton."
    assert visit(agent, "Forget that I like cotton")[1:] == ("I have forgotten: cotton.", ["no blue"])
    visit(agent, "Delete my profile")
    assert visit(agent, LIST)[1:] == ("I remember: nothing.", [])


@pytest.mark.parametrize("anonymous", [None, "", " ", True, {}])
def test_profiles_are_apart_and_anonymous_sessions_share_nothing(agent, anonymous):
    visit(agent, "Remember that I like cotton")
    assert "no profile" in visit(agent, "Remember that I like red", who=anonymous)[1]
    assert visit(agent, SHIRT, who=anonymous)[2] == visit(agent, SHIRT, who="bo")[2] == []


def test_it_is_off_by_default(catalog):
    agent = Agent(catalog, strategy="fusion")
    Talk(agent, {"profile_id": "ada"}).say("Remember that I like cotton")
    assert "cotton" not in Talk(agent, {"profile_id": "ada"}).say(SHIRT)[0]


def test_a_file_outlives_the_agent_and_deletion_leaves_no_bytes(catalog, tmp_path):
    path = tmp_path / "profiles.db"
    visit(Agent(catalog, memory=path), "Remember that I like cotton")
    later = Agent(catalog, memory=str(path))
    assert visit(later, SHIRT)[2] == ["cotton"]
    assert b"cotton" in path.read_bytes() and path.stat().st_mode & 0o077 == 0
    visit(later, "Forget everything you know about me")
    assert b"cotton" not in path.read_bytes() and b"ada" not in path.read_bytes()


def test_another_file_is_refused_and_left_alone(catalog, tmp_path):
    with closing(sqlite3.connect(tmp_path / "orders.db")) as orders:
        orders.execute("CREATE TABLE orders (id)")
    for path in (tmp_path / "orders.db", catalog):
        before = path.read_bytes()
        with pytest.raises(BadInput, match="another path"):
            Agent(catalog, memory=path)
        assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("message", "command"),
    [
        ("Could you remember that I wear a large?", "remember"),
        ("Don't forget that I hate wool", "remember"),
        ("Show me my saved preferences", "list"),
        ("Forget my preferences.", "erase"),
        ("Please stop remembering cotton", "forget"),
        ("I can't remember the brand", None),
        ("I don't remember the size", None),
        ("Do you remember the red one?", None),
        ("Forget my preferences, I want red", None),
        ("Don't delete my profile", None),
        ("Forget cotton, I want wool", None),
        ("A forget me not pendant", None),
    ],
)
def test_only_a_request_is_a_command(message, command):
    assert take_command(message)[0] == command
