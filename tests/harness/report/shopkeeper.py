"""A quick agent that matches words. It says its `motto` wherever an agent can say something."""

import json
import re


class Agent:
    def __init__(self, catalog_path, motto="", touchy=False, forgetful=False):
        self.motto, self.touchy, self.forgetful = motto, touchy, forgetful
        self.holders = {}
        with open(catalog_path, encoding="utf-8") as lines:
            for row in map(json.loads, lines):
                for word in set(words(json.dumps([row["categories"], row["features"], row["details"]]))):
                    self.holders.setdefault(word, []).append(row["parent_asin"])

    def reset(self, session_id, user_profile):
        self.scores = {}

    def respond(self, session_id, user_message, turn, top_k):
        if self.touchy and turn == 2:
            print(f"fallback: {self.motto}\nno fallback: this line does not count")
        if self.touchy and user_message.isupper():
            raise ValueError(self.motto)
        if self.forgetful and turn > 1:
            return {"message": "I forget.", "recommendations": []}
        for word in set(words(user_message)):
            holders = self.holders.get(word, [])
            for id in holders if len(holders) < 150 else ():
                self.scores[id] = self.scores.get(id, 0) + 10**6 // len(holders)
        self.slate = sorted(self.scores, key=lambda id: (-self.scores[id], id))[:top_k]
        return {
            "message": f"Try these. {self.motto}",
            "ask_attribute": "other",
            "recommendations": self.slate,
            "usage": {"prompt_tokens": 7, "completion_tokens": 3},
        }

    def explain(self, session_id):
        return {"candidates": [{"parent_asin": id} for id in getattr(self, "slate", [])], self.motto: [self.motto]}


def words(text):
    return re.findall(r"[a-z]{3,}", text.lower())
