from agent import Agent
from tests.agent.strategies.market import BAGS, SHIRTS, Talk, catalog_of, product, talk


def test_the_strict_route_holds_only_complete_matches_and_may_be_empty(catalog):
    shopper = talk(catalog, "hybrid")
    shopper.say("a blue canvas bag with an adjustable strap")
    assert shopper.notes["routes"]["strict"] == 1
    assert "strict" in shopper.evidence("blue-canvas")["routes"]
    assert "strict" not in shopper.evidence("green-canvas")["routes"]
    assert shopper.say("Make it leather and green instead")
    assert shopper.notes["routes"]["strict"] == 0


def test_an_unknown_price_ranks_below_one_that_fits_and_stays(tmp_path):
    prices = {"unknown": None, "within": 20, "over": 200}
    rows = [product(name, "Bag", BAGS, price=price) for name, price in prices.items()]
    assert talk(catalog_of(tmp_path, rows), "hybrid").say("a bag under $50") == ["within", "unknown"]


def test_an_unknown_material_ranks_above_a_wrong_one(tmp_path):
    rows = [product("silent", "Shirt", SHIRTS, ["Collar"], 5), product("nylon", "Shirt", SHIRTS, ["Nylon"], 50)]
    assert talk(catalog_of(tmp_path, rows), "hybrid").say("I need a cotton shirt") == ["silent", "nylon"]


def test_nothing_repeats_until_the_intent_changes(catalog):
    shopper = talk(catalog, "hybrid", "score")
    slates = [shopper.say(message) for message in ["I need a blue shirt", *(f"hmm{'.' * n}" for n in range(6))]]
    shown = [name for slate in slates for name in slate]
    assert len(shown) == len(set(shown)) > 20
    assert len(slates[0]) < len(slates[-1])
    assert shopper.say("Actually, color doesn't matter")[0] == shown[0]


def test_the_profile_settles_a_tie_and_the_session_overrides_it(tmp_path):
    rows = [product(tag, "Shirt", SHIRTS, [f"Known for {tag}"]) for tag in ("durability", "warmth")]
    agent = Agent(catalog_of(tmp_path, rows), strategy="hybrid")
    profile = {"preference_tags": ["warmth"]}
    assert Talk(agent).say("a shirt") == ["durability"]
    assert Talk(agent, profile).say("a shirt") == ["warmth"]
    assert Talk(agent, profile).say("a durable shirt") == ["durability"]
