"""Ranks products by shared words. Try: footfall run --agent examples/minimal_agent.py --catalog demo"""

import json
import re

FIELDS = ("title", "categories", "features", "details")


def words(text):
    return set(re.findall(r"\w+", text.lower()))


class Agent:
    def __init__(self, catalog_path):
        with open(catalog_path, encoding="utf-8") as lines:
            rows = [json.loads(line) for line in lines if line.strip()]
        self.products = {str(row["parent_asin"]): words(str([row.get(name) for name in FIELDS])) for row in rows}
        self.sessions = {}

    def reset(self, session_id, user_profile):
        self.sessions[session_id] = (set(), set())

    def respond(self, session_id, user_message, turn, top_k):
        heard, shown = self.sessions[session_id]
        heard |= words(user_message)
        best = sorted(self.products.keys() - shown, key=lambda id: (-len(heard & self.products[id]), id))[:top_k]
        shown.update(best if turn > 3 else ())  # Until turn 4 a customer may still change their mind.
        slate = [{"parent_asin": id} for id in best]
        return {"message": "What else matters to you?", "ask_attribute": "other", "recommendations": slate}
