"""The kit's way: one process, the standard `json` module, no traces.

python plain_loop.py MODULE:CLASS CATALOG SESSIONS [STRATEGY]
"""

import json
import sys
from collections import Counter
from importlib import import_module

from generators.customer import Customer
from generators.listing import listing_of
from generators.persona import OFFICIAL, load_persona
from generators.script import Script
from protocol.product import Product
from protocol.reply import EMPTY, TOP_K, read_reply, slate_of
from protocol.scoring import MAX_TURNS, Hit, overall_metrics
from protocol.session import derived_override


def read(path):
    with open(path, encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def play(agent, row, products, persona):
    target = listing_of(Product.from_row(products[row["ground_truth"]["parent_asin"]]))
    name, scenario = row["sample_id"], row["scenario_type"]
    override = derived_override(name, target.card) if scenario == "intent_override" else None
    customer = Customer(Script(name, scenario, "", target.card, target, override=override), persona, 0)
    agent.reset(name, row["user_profile"])
    said = customer.open()
    for turn in range(1, MAX_TURNS + 1):
        message, asked, ids, _, _ = read_reply(agent.respond(name, said, turn, TOP_K)) or EMPTY
        slate, _ = slate_of(ids, products)
        if customer.counts and target.id in slate:
            return Hit(turn, slate.index(target.id) + 1)
        said = customer.answer(turn + 1, asked, message, slate)
    return None


def main(spec, catalog, sessions, strategy=None):
    module, name = spec.split(":")
    products = {row["parent_asin"]: row for row in read(catalog)}
    agent = getattr(import_module(module), name)(catalog, **({"strategy": strategy} if strategy else {}))
    persona = load_persona(OFFICIAL)
    print(json.dumps(overall_metrics(Counter(play(agent, row, products, persona) for row in read(sessions)))))


if __name__ == "__main__":
    main(*sys.argv[1:])
