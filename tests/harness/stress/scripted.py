"""Two agents whose diagnosis is known beforehand."""

import json
import re

from protocol.card import category_name
from protocol.product import Product


class Scripted:
    """Does in each turn what the profile says, and repeats the last step."""

    def __init__(self, catalog_path):
        pass

    def reset(self, session_id, user_profile):
        self.steps = user_profile["steps"]

    def respond(self, session_id, user_message, turn, top_k):
        self.step = self.steps[min(turn, len(self.steps)) - 1]
        return {"message": "", "ask_attribute": self.step.get("ask", "other"), "recommendations": self.step["show"]}

    def explain(self, session_id):
        return self.step.get("explain")


class BlindPager:
    """The floor."""

    def __init__(self, catalog_path):
        with open(catalog_path, encoding="utf-8") as lines:
            products = [Product.from_row(json.loads(line)) for line in lines]
        self.products = sorted(products, key=lambda product: (-product.popularity(), product.parent_asin))

    def reset(self, session_id, user_profile):
        self.page = 0

    def respond(self, session_id, user_message, turn, top_k):
        if turn == 1:
            category = re.match(r"I'm looking for (.*?)[.,]", user_message)[1]
            self.ids = [product.parent_asin for product in self.products if category_name(product) == category]
        self.page = 1 if user_message.startswith("Actually") else self.page + 1
        return {"message": "", "recommendations": self.ids[10 * self.page - 10 : 10 * self.page]}
