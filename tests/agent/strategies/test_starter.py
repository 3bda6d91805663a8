from tests.agent.strategies.market import catalog_of, product, talk


def test_it_remembers_nothing_and_never_asks(catalog):
    shopper = talk(catalog, "starter")
    shopper.say("I need a canvas bag")
    assert shopper.say("blue") == talk(catalog, "starter").say("blue")
    assert shopper.reply["ask_attribute"] is None


def test_a_title_outweighs_a_feature_and_a_feature_a_description(tmp_path):
    rows = [
        product("description", "plain", [], ["plain"], description=["tweed"]),
        product("feature", "plain", [], ["tweed"], description=["plain"]),
        product("title", "tweed", [], ["plain"], description=["plain"]),
    ]
    assert talk(catalog_of(tmp_path, rows), "starter").say("tweed") == ["title", "feature", "description"]


def test_search_syntax_is_only_text(catalog):
    shopper = talk(catalog, "starter")
    assert shopper.say('raincoat NOT "raincoat* AND title:( NEAR/2 -') == ["raincoat"]
    assert shopper.say("I would want some, please") == []
