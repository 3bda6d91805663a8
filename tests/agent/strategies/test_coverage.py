from tests.agent.strategies.market import SHIRTS, catalog_of, product, talk


def test_a_replaced_wish_still_retrieves_but_the_live_one_ranks(tmp_path):
    features = {"both": ["Cotton and polyester"], "new": ["Polyester and rayon"], "old": ["Cotton and rayon"]}
    rows = [product(name, "Shirt", SHIRTS, text, 99 - len(name)) for name, text in features.items()]
    padding = [product(f"hat{n}", "Hat", ["Hats"]) for n in range(5)]
    shopper = talk(catalog_of(tmp_path, rows + padding), "coverage")
    shopper.say("I want a cotton shirt")
    assert shopper.say("Actually, forget cotton, I want polyester") == ["both", "new", "old"]
    assert set(shopper.notes["evidence"]) - set(shopper.notes["live"]) == {"cotton"}


def test_terms_come_before_slots_and_slots_before_phrases(tmp_path):
    features = {
        "phrase": ["Hidden button placket", "Curved dropped hem"],
        "all terms": ["Placket, button hidden", "Hem, dropped and curved"],
        "one slot": ["Placket, button hidden", "Hem"],
        "no slot": ["Hidden button", "Curved hem"],
        "fewer terms": ["Hidden button placket"],
    }
    rows = [product(name, "Shirt", SHIRTS, text, at) for at, (name, text) in enumerate(features.items())]
    shopper = talk(catalog_of(tmp_path, rows), "coverage", "score")
    shopper.say("I'm looking for Men Shirts, but I'm still exploring.")
    assert shopper.say("For that, what matters is: Hidden button placket; Curved dropped hem.") == list(features)


def test_it_asks_for_a_slot_that_the_live_intent_lacks(catalog):
    shopper = talk(catalog, "coverage", "score")
    shopper.say("I want a cotton shirt")
    assert shopper.reply["ask_attribute"] == "color"
