"""Scripts and conversations for the customer's tests, without the harness."""

import json

from generators.customer import Customer
from generators.listing import listing_of
from generators.persona import load_persona
from generators.script import ScriptWriter
from protocol import sentences
from protocol.card import Card
from protocol.product import Product
from protocol.session import Override, Session
from tests.support import read_lines

BOOTS = {
    "parent_asin": "B0BOOTS001",
    "title": "Harrowgate Fellwalker Ankle Boot",
    "features": ["Rubber sole", "Waterproof lining keeps your feet dry on rainy mornings"],
    "description": ["Brown leather."],
    "categories": ["Women", "Boots", "Ankle & Bootie"],
    "price": 64.5,
}
SHIRT = {
    "parent_asin": "B0SHIRT001",
    "title": "Linwood Crew Tee",
    "features": ["100% Cotton", "Machine Wash", "Blue"],
    "categories": ["Men", "Shirts", "T-Shirts"],
}


def writer_of(rows):
    products = [Product.from_row(row) for row in rows]
    return ScriptWriter({product.parent_asin: listing_of(product) for product in products})


def script_of(scenario="buying", sample_id="s", rows=(BOOTS, SHIRT)):
    """A session whose target is the first row."""
    return writer_of(rows).script(Session(sample_id, scenario, rows[0]["parent_asin"], "{}"))


def scripts_of(catalog, dataset):
    writer = writer_of(read_lines(catalog))
    return [writer.script(_session(row)) for row in read_lines(dataset)]


def _session(row):
    card = override = None
    if "intent_card" in row and "behavior" in row:
        card = Card(*(tuple(row["intent_card"].get(key, ())) for key in ("hard_constraints", "soft_preferences")))
        if given := row["behavior"].get("override"):
            message = given.get("message", sentences.OVERRIDE_UNSTATED)
            override = Override(given.get("turn", 3), given["old_value"], given.get("new_value", ""), message)
    target = str(row["ground_truth"]["parent_asin"])
    return Session(row["sample_id"], row["scenario_type"], target, json.dumps(row["user_profile"]), card, override)


def converse(script, persona, asks=("other",) * 4, seed=0):
    """The customer and their messages, against an agent that asks these questions and never repeats a list."""
    customer = Customer(script, load_persona(persona) if isinstance(persona, str) else persona, seed)
    messages = [customer.open()]
    for turn, asked in enumerate(asks, 2):
        if (message := customer.answer(turn, asked, "", [f"product {turn}"])) is None:
            break
        messages.append(message)
    return customer, messages
