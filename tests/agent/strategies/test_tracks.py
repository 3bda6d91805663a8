from agent.strategies.program import REMEMBERED_TURNS
from tests.agent.strategies.market import ROWS, catalog_of, product, shirts, talk


def test_buying_locks_constraints_and_relaxes_the_one_that_empties_the_pool(catalog):
    shopper = talk(catalog, "tracks")
    shown = shopper.say("The shirt must be cotton")
    assert (shopper.notes["track"], shopper.notes["locked"], shopper.notes["pool"]) == ("buying", ["cotton"], 12)
    assert "dense" not in shopper.notes["routes"]
    assert all(name.startswith("cotton") for name in shown)
    assert all(name.startswith("cotton") for name in shopper.say("Ideally red"))
    assert (shopper.notes["locked"], shopper.notes["relaxed"]) == (["cotton"], ["red"])


def test_a_relaxed_lock_feeds_the_next_program_until_the_intent_changes(catalog):
    shopper = talk(catalog, "tracks")
    shopper.say("The shirt must be cotton. Ideally red")
    shopper.say("hmm")
    assert list(shopper.notes["unlocked"]) == ["red"]
    shopper.say("Actually it must be polyester instead")
    assert (list(shopper.notes["unlocked"]), shopper.notes["locked"]) == ([], ["polyester", "red"])


def test_repetition_brings_novelty_and_two_refusals_change_track(catalog):
    shopper = talk(catalog, "tracks")
    first = shopper.say("The shirt must be polyester")
    assert shopper.say("hmm") == first
    assert not set(shopper.say("hmm.")) & set(first)
    tracks = []
    for message in ("Those aren't right", "None of those"):
        shopper.say(message)
        tracks.append(shopper.notes["track"])
    assert tracks == ["buying", "browsing"]


def test_the_context_is_bounded(catalog):
    shopper = talk(catalog, "tracks")
    for message in ("The shirt must be polyester", "Those aren't right", "None of those"):
        shopper.say(message)
    for turn in range(REMEMBERED_TURNS):
        shopper.say(f"hmm{'.' * turn}")
    assert shopper.notes["track"] == "buying"


def test_the_dense_route_finds_what_shares_no_word(tmp_path):
    rows = [*ROWS, product("cheater", "Windcheater", ["Outerwear"], ratings=99), product("sheet", "Cheater", ["Paper"])]
    shopper = talk(catalog_of(tmp_path, rows), "tracks")
    shopper.say("a cheater")
    assert shopper.notes["track"] == "browsing"
    assert shopper.evidence("cheater")["routes"]["dense"] == 2
    assert "keyword" not in shopper.evidence("cheater")["routes"]


def test_browsing_mixes_categories_and_buying_does_not(tmp_path):
    rows = [
        product(f"{kind}{n}", "Wool Hat", ["Hats", kind], ratings=ratings)
        for kind, ratings in (("Beanies", 60), ("Berets", 40))
        for n in range(6)
    ]
    catalog = catalog_of(tmp_path, rows)
    browsing, buying = (talk(catalog, "tracks").say(text, 4) for text in ("a wool hat", "The hat must be wool"))
    assert {name[:-1] for name in browsing} == {"Beanies", "Berets"}
    assert {name[:-1] for name in buying} == {"Beanies"}


def test_a_vague_request_is_cut_off_until_a_slot_is_filled(tmp_path):
    shopper = talk(catalog_of(tmp_path, ROWS + shirts("wool", "gray", 80, 90)), "tracks", "score")
    assert len(shopper.say("I'm looking for a shirt")) == 10
    assert (shopper.notes["cut_off"], list(shopper.notes["routes"])) == (True, ["category"])
    question = shopper.reply["ask_attribute"]
    shopper.say("maybe red")
    assert not shopper.notes["cut_off"]
    assert shopper.notes["routes"]["dense"]
    assert None is not question != shopper.reply["ask_attribute"]
