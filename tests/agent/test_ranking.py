import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent import Agent
from agent.belief.belief import best_rows
from agent.belief.cards import consistent_rows
from agent.dialogue.state import Exchange, State
from generators.customer import Customer
from generators.listing import listing_of
from generators.persona import load_persona
from generators.script import ScriptWriter
from protocol.attributes import ATTRIBUTES
from protocol.product import Product
from protocol.session import SCENARIOS, Session
from tests.agent.small_shop import Chat, row
from tests.support import EDGE_CATALOG, read_lines, write_lines

EDGE = {(product := Product.from_row(row)).parent_asin: listing_of(product) for row in read_lines(EDGE_CATALOG)}


def test_the_category_comes_first(either):
    pool = Chat(either, "a canvas bag with a rubber sole").explained["pool"]
    assert all(id.startswith("bag") for id in pool[:4])


def test_missing_data_beats_a_contradiction(helper):
    pool = Chat(helper, "a cotton shirt").explained["pool"]
    assert pool.index("shirt-red-cotton-0") < pool.index("shirt-unknown") < pool.index("shirt-red-polyester-0")


def test_no_price_beats_a_price_over_the_limit(helper):
    shirts = [id for id in Chat(helper, "a shirt under $20.50").shown() if id.startswith("shirt")]
    assert shirts == ["shirt-black-cotton-0", "shirt-unknown"]


def test_the_profile_is_weak_evidence_that_the_session_overrides(helper):
    profile = {"preference_tags": ["waterproof"]}
    assert Chat(helper, "a red wool jacket").shown()[0] == "jacket-red-wool-1"
    assert Chat(helper, "a red wool jacket", profile=profile).shown()[0] == "jacket-red-wool-0"
    assert Chat(helper, "a red wool jacket with a hood", profile=profile).shown()[0] == "jacket-red-wool-1"


def test_one_wrong_clue_does_not_lose_the_target(scorer):
    chat = Chat(
        scorer,
        "I'm looking for Women Jackets. A key requirement is: Rubber sole.",
        "For that, what matters is: color: red; 100% Wool.",
    )
    assert chat.shown()[0].startswith("jacket-red-wool")


@pytest.mark.parametrize("categories", [True, False])
@pytest.mark.parametrize(
    ("message", "best"),
    [
        ("I need a quiet cordless dehumidifier", "dry-1"),
        ("looking for a filter for a dehumidifier", "filter"),
        ("show me stainless steel kettles, no plastic", "kettle-1"),
    ],
)
def test_other_goods(tmp_path, categories, message, best):
    goods = [
        ("dry-0", "Home Dehumidifier", "Dehumidifiers", "Large tank"),
        ("dry-1", "Small Dehumidifier", "Dehumidifiers", "Cordless and quiet"),
        ("filter", "Spare Filter", "Filters", "Fits any dehumidifier"),
        ("vacuum", "Quiet Cordless Vacuum", "Vacuums", "Cordless and quiet"),
        ("kettle-0", "Stainless Steel Kettle", "Kettles", "Plastic lid"),
        ("kettle-1", "Steel Kettle", "Kettles", "Stainless"),
    ]
    rows = [
        {"parent_asin": id, "title": title, "categories": ["Home", kind] * categories, "features": [feature]}
        for id, title, kind, feature in goods
    ]
    assert Chat(Agent(write_lines(tmp_path / "goods.jsonl", rows)), message).shown()[0] == best


@pytest.fixture(scope="module")
def edge_shop():
    return Agent(EDGE_CATALOG).strategy.shop


@given(
    st.sampled_from(sorted(EDGE)),
    st.sampled_from(SCENARIOS),
    st.lists(st.sampled_from([*ATTRIBUTES, None]), max_size=6),
)
def test_the_targets_own_card_explains_any_official_conversation(edge_shop, target, scenario, questions):
    customer = Customer(ScriptWriter(EDGE).script(Session("s", scenario, target, "{}")), load_persona("official"), 0)
    state = State("s", {})
    for turn, asked in enumerate([None, *questions], 1):
        message = customer.open() if turn == 1 else customer.answer(turn, asked, "", [])
        state.exchanges.append(Exchange(turn, message, asked))
        edge_shop.listener.hear(state)
        assert state.official
        assert edge_shop.index.ids.index(target) in consistent_rows(edge_shop.index, state)


@given(st.integers(1, 3000), st.integers(1, 400), st.integers(0, 99))
def test_best_rows_equals_a_full_sort(size, levels, seed):
    scores = np.random.default_rng(seed).integers(levels, size=size).astype(np.float32)
    assert best_rows(scores, 100).tolist() == np.argsort(-scores, kind="stable")[:100].tolist()


@pytest.mark.parametrize(
    ("message", "best"), [("boots with a synthetic sole", "made"), ("boots about eight inches tall", "tall")]
)
def test_a_listings_way_of_putting_it_is_matched(tmp_path, message, best):
    features = {"made": "Man Made sole", "tall": 'Shaft measures 8.37"', "other": "Rubber sole"}
    rows = [row(id, "Boot", ["Boots"], [text], ratings=10 + 5 * (id == "other")) for id, text in features.items()]
    assert Chat(Agent(write_lines(tmp_path / "boots.jsonl", rows)), message).shown() == [best]
