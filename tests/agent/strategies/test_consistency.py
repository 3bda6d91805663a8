from tests.agent.strategies.market import SHIRTS, catalog_of, product, talk

EXPLORING = "I'm looking for Men Shirts, but I'm still exploring."


def test_it_holds_back_until_few_are_left(catalog):
    shopper = talk(catalog, "consistency", "score")
    assert shopper.say(EXPLORING) == []
    assert (shopper.notes["survivors"], shopper.reply["ask_attribute"]) == (36, "feature")
    assert shopper.say("For that, what matters is: Pattern cwhi7; Machine Wash.") == ["cotton-white-7"]


def test_a_card_must_explain_the_order_and_the_silences_too(tmp_path):
    cards = {
        "same": ["Collar", "Cuffs"],
        "reversed": ["Cuffs", "Collar"],
        "longer": ["Collar", "Cuffs", "Yoke"],
        "other": ["Placket", "Hem"],
    }
    rows = [product(name, "Shirt", SHIRTS, features) for name, features in cards.items()]
    shopper = talk(catalog_of(tmp_path, rows), "consistency", "score")
    shopper.say(EXPLORING)
    shopper.say("For that, what matters is: Collar; Cuffs.", top_k=0)
    assert set(shopper.why["pool"]) == {"same", "longer"}
    assert shopper.say("I don't have an additional preference for other.") == ["same"]


def test_it_releases_many_when_no_question_helps(tmp_path):
    rows = [product(f"twin{n}", "Shirt", SHIRTS, ["Collar"], n) for n in range(15)]
    shown = talk(catalog_of(tmp_path, rows), "consistency", "score").say(EXPLORING)
    assert shown == [f"twin{n}" for n in range(14, 4, -1)]


def test_keywords_take_over_when_nothing_explains_the_dialogue(catalog):
    shopper = talk(catalog, "consistency", "score")
    assert shopper.say("I need a green leather bag")
    assert (shopper.notes["survivors"], list(shopper.notes["routes"])) == (0, ["keyword"])
