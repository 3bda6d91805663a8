"""What a persona says is true of the target unless it is meant not to be, and every session can be won."""

import re

from hypothesis import given
from hypothesis import strategies as st

from generators.customer import Customer
from generators.language.tables import options
from generators.persona import BUILT_IN, load_persona
from protocol.attributes import ATTRIBUTES
from protocol.card import COLORS, MATERIALS, mentioned
from protocol.session import SCENARIOS
from tests.generators.conversations import SHIRT, converse, script_of, scripts_of
from tests.support import EDGE_CATALOG, EDGE_SESSIONS

TRUTHFUL = ("reworded", "natural", "terse", "reticent", "impatient", "odd")
BULLETS = options("""
    95% Cotton, 5% Spandex|Rubber sole|Zipper closure|Not waterproof|Soft and warm, never itchy|Leather lining|Imported
    Nickel free {alloy} hook|Heel measures approximately 2.5"|Color: Red|Size: XL
    1200 watt motor|进口|\ud83d|---|{0}""")
CATEGORIES = ("Women", "Dresses", "Tanks & Camis", "Kitchen", "Coffee Makers", "&", "\ud83d", "{x}", "Shoes & Jewelry")

bullets = st.sampled_from(BULLETS) | st.sampled_from(COLORS + MATERIALS) | st.text(max_size=20)
products = st.fixed_dictionaries(
    {
        "parent_asin": st.just("TARGET"),
        "title": st.none() | bullets,
        "features": st.lists(bullets, max_size=4),
        "description": st.lists(bullets, max_size=2),
        "categories": st.lists(st.sampled_from(CATEGORIES), max_size=3),
        "price": st.sampled_from([None, "—", "from 12.99", 0, 20, 99.99, 1e14]) | st.floats(0, 5000),
    }
)
scripts = st.builds(
    lambda product, scenario, id, alone: script_of(scenario, str(id), [product] if alone else [product, SHIRT]),
    products,
    st.sampled_from(SCENARIOS),
    st.integers(0, 999),
    st.booleans(),
)
asks = st.lists(st.sampled_from([*ATTRIBUTES, "other", "other", None, "{COLOR}"]), min_size=9, max_size=9)


def names(pool, **sizes):
    return st.lists(st.sampled_from(pool), unique=True, **sizes).map(lambda chosen: "+".join(["official", *chosen]))


def named_words(text):
    return set(mentioned(text)) - {"fabric"}


@given(scripts, names(TRUTHFUL, min_size=1, max_size=3), asks)
def test_a_truthful_persona_names_no_color_or_material_that_the_target_lacks(script, name, asks):
    customer, messages = converse(script, name, asks)
    assert named_words(" ".join(messages)) <= set(script.target.mentions)
    assert all(wish.text in script.card.wishes for act in customer.said for wish in act.wishes)


@given(scripts, names(BUILT_IN[1:], max_size=3), asks)
def test_exclusions_alternatives_and_limits_hold_for_the_target(script, name, asks):
    customer, _ = converse(script, f"negating+{name}", asks)
    for act in customer.said:
        assert not set(act.excluded) & set(script.target.mentions)
        assert act.price_limit is None or act.price_limit > script.target.price
        for wish in act.wishes:
            if wish.true and wish.text not in script.card.wishes:
                assert set(mentioned(wish.text)) & set(script.target.mentions)
                assert " or " in wish.text


@given(scripts, names(("natural", "terse", "chatty", "odd", "fickle"), max_size=2), asks)
def test_what_stands_as_excluded_or_as_a_limit_was_really_said(script, name, asks):
    customer, messages = converse(script, f"negating+{name}", asks)
    heard = " ".join(messages).lower()
    assert set(customer.excluded) <= set(mentioned(heard))
    assert customer.price_limit is None or f"{customer.price_limit:.0f}" in re.findall(r"\d+", heard)


@given(scripts, names(("natural", "reticent", "negating", "terse", "odd"), max_size=2), asks)
def test_mistaken_gives_at_most_one_wrong_clue_and_it_is_wrong(script, name, asks):
    customer, _ = converse(script, f"mistaken+{name}", asks)
    wrong = [wish.text for act in customer.said for wish in act.wishes if not wish.true]
    assert len(wrong) <= 1
    assert all(named_words(text) and named_words(text).isdisjoint(script.target.mentions) for text in wrong)


@given(scripts, names(sorted(set(BUILT_IN) - {"mistaken"}), max_size=3), asks)
def test_fickle_settles_by_turn_four_and_no_slate_counts_before(script, name, asks):
    customer = Customer(script, load_persona(f"fickle+{name}"), 0)
    customer.open()
    for turn, asked in enumerate(asks, 2):
        changed = any(act.kind == "override" for act in customer.said)
        assert customer.counts == (changed or not (customer.said[0].whim or script.override))
        if customer.answer(turn, asked, "", ["same"]) is None:
            assert customer.slates, "left before any slate could count"
            break
        assert customer.counts or turn < 4
    assert all(wish.true for act in customer.since_change for wish in act.wishes)
    assert [act.category for act in customer.said if act.category][-1].strip()


@given(scripts, names(("natural", "reticent", "odd", "typos", "chatty"), min_size=1, max_size=2))
def test_an_agent_that_keeps_asking_hears_every_wish(script, name):
    customer, _ = converse(script, name, ["other"] * 14)
    assert {wish.source for act in customer.said for wish in act.wishes} >= set(script.card.wishes)


def test_every_persona_and_all_at_once_play_the_edge_cases():
    scripts = scripts_of(EDGE_CATALOG, EDGE_SESSIONS)
    for name in (*BUILT_IN[1:], "+".join(BUILT_IN), "+".join(set(BUILT_IN) - {"terse", "impatient"})):
        persona = load_persona(name)
        for script in scripts:
            customer, messages = converse(script, persona, ["other", "COLOR", None, "other", "budget"])
            assert messages[0].strip()
            assert customer.counts or script.override.turn > 6
