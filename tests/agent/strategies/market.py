"""A small invented catalog, and a conversation with any strategy over it."""

import pytest

from agent import Agent
from tests.support import write_lines

FIVE = ["fusion", "consistency", "hybrid", "tracks", "coverage"]

BAGS = ["Women", "Bags", "Shoulder Bags"]
BOOTS = ["Women", "Shoes", "Boots"]
SHIRTS = ["Men", "Shirts"]


def product(name, title, categories, features=(), ratings=10, **fields):
    row = {"parent_asin": name, "title": title, "categories": categories, "features": list(features)}
    return row | {"rating_number": ratings, **fields}


def shirts(material, color, count, ratings):
    return [
        product(
            f"{material}-{color}-{n}",
            f"{color.title()} Shirt, Model {n}",
            SHIRTS,
            [f"Pattern {material[0]}{color[:3]}{n}", "Machine Wash"],
            ratings - n,
            description=[f"Made of {material}."],
        )
        for n in range(count)
    ]


ROWS = [
    product("black-leather", "Black Leather Bag", BAGS, ["Adjustable strap"], 50, price=80),
    product("black-leather-fixed", "Black Leather Bag", BAGS, ["Chain handle"], 90, price=95),
    product("blue-canvas", "Blue Canvas Bag", BAGS, ["Adjustable strap"], 20, price=30),
    product("blue-canvas-fixed", "Blue Canvas Bag", BAGS, ["Chain handle"], 60, price=25),
    product("green-canvas", "Green Canvas Bag", BAGS, ["Adjustable strap"], 400),
    product("canvas-shoe", "Blue Canvas Sneaker", ["Women", "Shoes", "Sneakers"], ["Adjustable strap"], 900),
    product("leather-upper", "Ridge Boot", BOOTS, ["Leather upper", "Textile lining"], 30),
    product("leather-lining", "Vale Boot", BOOTS, ["Textile upper", "Leather lining"], 35),
    product("raincoat", "Packable Raincoat", ["Women", "Outerwear"], ["Taped seams"]),
    *shirts("polyester", "blue", 12, 300),
    *shirts("polyester", "red", 12, 200),
    *shirts("cotton", "white", 12, 100),
]


def catalog_of(folder, rows=ROWS):
    return write_lines(folder / "catalog.jsonl", rows)


@pytest.fixture(scope="session")
def catalog(tmp_path_factory):
    return catalog_of(tmp_path_factory.mktemp("market"))


class Talk:
    """One session. `say` gives the ids shown."""

    def __init__(self, agent, profile=None, session="s"):
        self.agent, self.session, self.turn = agent, session, 0
        agent.reset(session, profile or {})

    def say(self, message, top_k=10):
        self.turn += 1
        self.reply = self.agent.respond(self.session, message, self.turn, top_k)
        self.why = self.agent.explain(self.session)
        assert not self.why.get("error")
        self.notes = self.why["notes"]
        return [each["parent_asin"] for each in self.reply["recommendations"]]

    def evidence(self, name):
        return next(each["evidence"] for each in self.why["candidates"] if each["parent_asin"] == name)

    def values(self, status):
        return [each["value"] for each in self.why["state"][status]]


def talk(catalog, strategy, objective="shopper", **options):
    return Talk(Agent(catalog, strategy=strategy, objective=objective, **options))
