import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from protocol.attributes import wish_kind
from protocol.card import COLORS, MATERIALS, category_name, clean, intent_card, mentioned
from protocol.product import Product
from tests.support import DATA, EDGE_CATALOG, read_lines, shared


def cards(catalog):
    for product in map(Product.from_row, read_lines(catalog)):
        card = intent_card(product)
        yield {
            "parent_asin": product.parent_asin,
            "category": category_name(product),
            "hard": list(card.hard),
            "soft": list(card.soft),
            "kinds": [wish_kind(wish) for wish in card.wishes],
        }


def test_edge_cards_equal_the_kits():
    assert list(cards(EDGE_CATALOG)) == read_lines(DATA / "edge_cards.jsonl")


def test_public_cards_equal_the_kits():
    assert list(cards(shared("kit/real_products.jsonl"))) == read_lines(shared("kit/golden/public_cards.jsonl"))


@given(st.lists(st.sampled_from([*MATERIALS, *COLORS, "RED", "Silk", " ", "-", "_", "é", "1", "a", "\n"])))
def test_mentions_equal_a_plain_search(parts):
    text = "".join(parts)
    plain = re.findall(rf"\b({'|'.join(MATERIALS + COLORS)})\b", text, re.IGNORECASE)
    assert mentioned(text) == tuple(dict.fromkeys(word.lower() for word in plain))


@given(st.text(alphabet=" \t\n\xa0\x1c\u2003-;,.ab", max_size=300))
def test_cleaning_equals_the_written_rule(entry):
    assert clean(entry) == re.sub(r"\s+", " ", entry).strip(" -;,.")[:180].rstrip()


@pytest.mark.parametrize(
    ("price", "amount"), [(19, 19.0), ("from 12.99", 12.99), ("—", None), (float("nan"), None), (10**400, None)]
)
def test_amount(price, amount):
    assert Product("a", price=price).amount() == amount
