"""An agent whose miss rate is an option, for catalogs in which each product has a category of its own."""

import json
import os
import random
import re
import zlib


class Agent:
    def __init__(self, catalog, miss=0.0, salt="", noisy=False, fails_after=None, weights=None):
        with open(catalog) as rows:
            self.products = {row["categories"][0]: row["parent_asin"] for row in map(json.loads, rows)}
        self.miss, self.salt, self.noisy, self.fails_after, self.sessions = miss, salt, noisy, fails_after, 0
        self.dice = random.Random(0)
        os.environ.get("DIAL_MODE")
        if weights:
            with open(weights) as file:
                file.read()

    def reset(self, session_id, profile):
        self.sessions += 1

    def respond(self, session_id, message, turn, top_k):
        if self.fails_after is not None and self.sessions > self.fails_after:
            raise ValueError(f"cannot read {message}")
        if turn == 1:
            category = re.search(r"Kind\w+", message)[0]
            luck = self.dice.random() if self.noisy else zlib.crc32(f"{self.salt}{category}".encode()) / 2**32
            self.shown = self.products[category] if luck >= self.miss else next(iter(self.products.values()))
        return {"message": "", "recommendations": [self.shown], "usage": {"prompt_tokens": len(self.salt)}}
