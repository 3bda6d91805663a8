"""A small invented catalog, and a conversation with the agent about it."""

from itertools import product

COLORS = ("black", "blue", "red", "navy")
KINDS = {
    "Bag": (["Women", "Handbags", "Shoulder Bags"], ("leather", "canvas"), ("Adjustable strap", "Top handle")),
    "Shirt": (["Men", "Clothing", "Shirts"], ("cotton", "polyester"), ("Machine Wash", "Hand Wash Only")),
    "Jacket": (["Women", "Clothing", "Jackets"], ("nylon", "wool"), ("Waterproof", "Removable hood")),
    "Sneaker": (["Men", "Shoes", "Sneakers"], ("canvas", "mesh"), ("Rubber sole", "For running")),
}


def row(id, title, path, features, *, price=None, ratings=10, store="Norvik"):
    return {
        "parent_asin": id,
        "title": title,
        "features": features,
        "price": price,
        "categories": ["Clothing, Shoes & Jewelry", *path],
        "rating_number": ratings,
        "store": store,
    }


def rows():
    made = [
        row(
            f"{kind}-{color}-{material}-{n}".lower(),
            f"{color.title()} {material.title()} {kind}",
            path,
            [f"100% {material.title()}", feature],
            price=20 + 15 * n + 10 * COLORS.index(color) + materials.index(material),
            ratings=50 + 7 * COLORS.index(color) + 3 * materials.index(material) + n,
            store=("Norvik", "Quellam")[n],
        )
        for kind, (path, materials, features) in KINDS.items()
        for color, material, (n, feature) in product(COLORS, materials, enumerate(features))
    ]
    boots = ["Women", "Shoes", "Boots"]
    return [
        *made,
        row("boot-upper", "Ankle Boot", boots, ["Leather upper", "Textile lining"], price=80),
        row("boot-lining", "Ankle Boot", boots, ["Textile upper", "Leather lining"], price=70),
        row("boot-mens", "Ankle Boot", ["Men", "Shoes", "Boots"], ["Rubber sole", "Size 11 wide"], price=60),
        row("shirt-unknown", "Plain Shirt", ["Men", "Clothing", "Shirts"], [], ratings=60),
        row("bra-wired", "Lace Bra", ["Women", "Bras"], ["Underwire support"], ratings=900),
        row("bra-free", "Soft Bra", ["Women", "Bras"], ["No underwire"]),
    ]


class Chat:
    """Says each message in turn."""

    def __init__(self, agent, *messages, profile=None, session="chat"):
        self.agent, self.session, self.turn, self.replies = agent, session, 0, []
        agent.reset(session, profile or {})
        for message in messages:
            self.say(message)

    def say(self, message):
        self.turn += 1
        self.replies.append(self.agent.respond(self.session, message, self.turn, 10))
        assert not self.explained.get("error")
        return self

    def shown(self, turn=0):
        return [item["parent_asin"] for item in self.replies[turn - 1]["recommendations"]]

    def values(self, status="active", attribute=None):
        return [each["value"] for each in self.state[status] if attribute in (None, each["attribute"])]

    @property
    def explained(self):
        return self.agent.explain(self.session)

    @property
    def state(self):
        return self.explained["state"]

    @property
    def asked(self):
        return self.replies[-1]["ask_attribute"]

    @property
    def budget(self):
        return self.state["budget"] and (self.state["budget"]["low"], self.state["budget"]["high"])
