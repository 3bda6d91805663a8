from hypothesis import given
from hypothesis import strategies as st

from agent.strategies.stages.paging import guarded_page
from tests.agent.strategies.market import BAGS, ROWS, SHIRTS, catalog_of, product, talk

EXPLORING = "I'm looking for Men Shirts, but I'm still exploring."


def test_each_route_finds_its_own_kind_of_match(tmp_path):
    rows = [
        product("exact", "Bag", BAGS, ["Padded laptop sleeve", "Zip pocket"]),
        product("phrase", "Bag", BAGS, ["Has a padded laptop sleeve inside"]),
        product("words", "Bag", BAGS, ["Sleeve for a laptop, padded", "Pocket with a zip"]),
        product("kind", "Satchel", BAGS),
    ]
    shopper = talk(catalog_of(tmp_path, rows), "fusion", "score")
    shopper.say("I'm looking for Bags Shoulder Bags, but I'm still exploring.")
    shopper.say("For that, what matters is: Padded laptop sleeve; Zip pocket.")
    assert {row["parent_asin"]: set(shopper.evidence(row["parent_asin"])["routes"]) for row in rows} == {
        "exact": {"keyword", "category", "phrase", "constraints", "exact"},
        "phrase": {"keyword", "category", "phrase"},
        "words": {"keyword", "category", "constraints"},
        "kind": {"keyword", "category"},
    }
    assert shopper.why["pool"][0] == "exact"


def test_the_policy_sets_the_weights_of_the_reciprocal_ranks(catalog):
    shopper = talk(catalog, "fusion", "score")
    for message, policy, category_weight in ((EXPLORING, "browsing", 1.5), ("under $90", "buying", 0.5)):
        shopper.say(message)
        evidence = shopper.evidence("polyester-blue-1")
        keyword, category = (61 / (60 + evidence["routes"][name]) for name in ("keyword", "category"))
        assert shopper.notes["policy"] == policy
        assert evidence["fused"] == round(keyword + category_weight * category, 3)


def test_another_category_is_excluded_and_an_unknown_one_comes_last(tmp_path):
    unfiled = product("unfiled", "Blue Canvas Carryall", None, ["Adjustable strap"], 5000)
    shown = talk(catalog_of(tmp_path, [*ROWS, unfiled]), "fusion").say("a blue canvas bag with an adjustable strap")
    assert "canvas-shoe" not in shown
    assert (shown[0], shown[-1]) == ("blue-canvas", "unfiled")


def test_silence_ranks_above_a_contradiction(tmp_path):
    rows = [product("silent", "Shirt", SHIRTS, ["Collar"], 5), product("nylon", "Shirt", SHIRTS, ["Nylon"], 50)]
    catalog = catalog_of(tmp_path, [*rows, product("cotton", "Shirt", SHIRTS, ["Cotton"], 1)])
    assert talk(catalog, "fusion").say("I need a cotton shirt") == ["cotton", "silent", "nylon"]


def test_a_repeated_question_gives_way_and_a_declined_one_is_dropped(tmp_path):
    rows = [product(size, "Shirt", SHIRTS, [f"Size {size}"]) for size in "SML"]
    shopper = talk(catalog_of(tmp_path, rows), "fusion", "score")
    asked = []
    for message in (EXPLORING, "hmm", "I don't have a preference for size; please use your judgment."):
        shopper.say(message, top_k=0)
        asked.append(shopper.reply["ask_attribute"])
    assert asked == ["other", "size", "other"]


def test_the_shortlist_widens_as_answers_and_turns_run_out(catalog):
    shopper = talk(catalog, "fusion", "score")
    messages = [EXPLORING, "I don't have an additional preference for other.", *(f"hmm{'.' * n}" for n in range(6))]
    sizes = [len(shopper.say(message)) for message in messages]
    assert sizes[0] == 1 < sizes[1] < sizes[-1] == 10


def test_paging_keeps_the_size_adds_no_violation_and_resets(catalog):
    shopper = talk(catalog, "fusion")
    first = shopper.say("I need a cotton shirt")
    second = shopper.say("Show me others")
    assert len(second) == 10
    assert all(name.startswith("cotton") for name in second)
    assert second[:2] == ["cotton-white-10", "cotton-white-11"]
    shopper.say("Actually, polyester instead")
    assert shopper.say("Actually, I need cotton") == first


@given(st.lists(st.tuples(st.integers(0, 2), st.booleans()), max_size=20), st.integers(0, 12))
def test_a_guarded_page_is_as_long_and_no_worse(candidates, size):
    violations = [count for count, _ in candidates]
    shown = {row for row, (_, seen) in enumerate(candidates) if seen}
    rows = list(range(len(candidates)))
    page = guarded_page(rows, violations, shown, size)
    assert len(set(page)) == len(rows[:size])
    assert sum(violations[row] for row in page) <= sum(violations[:size])
    assert set(rows[:size]) - shown <= set(page)
