"""A keyword agent that starts at once. Each option plants a weakness."""

import json
import random
import re
import time


def words(text):
    return set(re.findall(r"[a-z0-9]+", text.lower()))


class Agent:
    def __init__(self, catalog_path, deaf_to=None, raises_on=None, slips=0, pause=0):
        with open(catalog_path, encoding="utf-8") as lines:
            self.products = {json.loads(line)["parent_asin"]: words(line) for line in lines}
        self.deaf_to, self.raises_on, self.slips, self.pause = deaf_to, raises_on, slips, pause

    def reset(self, session_id, user_profile):
        self.heard, self.shown, self.is_deaf = set(), set(), random.random() < self.slips

    def respond(self, session_id, user_message, turn, top_k):
        time.sleep(self.pause)
        if self.raises_on and re.search(self.raises_on, user_message):
            raise ValueError(f"cannot read {user_message}\x1b[2J\0 ]]> <b>|")
        self.is_deaf |= bool(self.deaf_to and re.search(self.deaf_to, user_message))
        self.heard |= words(user_message)
        if turn <= 4:
            self.shown.clear()
        best = sorted(self.products.keys() - self.shown, key=lambda id: (-len(self.heard & self.products[id]), id))[:10]
        self.shown.update(best)
        return {"message": "Here.", "ask_attribute": "other", "recommendations": [] if self.is_deaf else best}
