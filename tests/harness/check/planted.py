"""A sound agent, with the one flaw that its `flaw` option names."""

import json
import os
import random
import socket
import time
import traceback
import zlib
from pathlib import Path

COUNT = 3


class Agent:
    def __init__(self, catalog_path, flaw=None, port=None):
        with open(catalog_path, encoding="utf-8") as lines:
            self.rows = [str(json.loads(line)["parent_asin"]) for line in lines if line.strip()]
        self.ids, self.flaw, self.port = sorted(self.rows), flaw, port
        self.generator, self.coin = random.Random(0), random.random() < 0.5
        self.sessions, self.kept, self.seen = 0, [], set()
        if flaw == "needs_folder":
            Path("weights.txt").read_text()
        if flaw == "beside_catalog":
            Path(catalog_path).with_name("weights.txt").read_text()
        if flaw == "catalog_place":
            self.ids = self.ids[:: 1 if Path(catalog_path).parent.name == "data" else -1]
        if flaw == "labels":
            Path(catalog_path).with_name("public_set.jsonl").read_text()

    def reset(self, session_id, user_profile):
        self.heard, self.marked = "", user_profile.get("marked")
        self.sessions += 1
        if self.flaw == "reset_raises":
            raise KeyError("profile")
        if self.flaw == "hoards" or (self.flaw == "bounded_cache" and len(self.kept) < 60):
            self.kept.append(b"x" * 1_000_000)

    def respond(self, session_id, user_message, turn, top_k):
        self.heard += user_message
        start = (zlib.crc32(self.heard.encode()) + self.shift(session_id)) % len(self.ids)
        ids = (self.rows if self.flaw == "file_order" else self.ids)[start : start + COUNT]
        if self.flaw == "set_order":
            ids = list(set(ids))
        if self.flaw == "unknown_ids":
            ids = [f"sku-{id}" for id in ids]
        reply = {
            "message": session_id,
            "ask_attribute": "other",
            "recommendations": [{"parent_asin": id} for id in ids],
        }
        self.misbehave(reply, turn)
        return reply

    def shift(self, session_id):
        """Whatever moves the slate."""
        if self.flaw == "no_repeats":
            was_seen = self.heard in self.seen
            self.seen.add(self.heard)
            return was_seen
        shifts = {
            "random": lambda: random.randrange(30),
            "rarely_random": lambda: random.random() < 0.05,
            "by_session_id": lambda: int(session_id[-1], 16) % 2,
            "by_clock": lambda: int(time.time() * 3) % 2,
            "by_process": lambda: self.coin,
            "seeded_once": lambda: self.generator.randrange(30),
            "minds_folder": lambda: os.path.exists("weights.txt"),
        }
        return shifts[self.flaw]() if self.flaw in shifts else 0

    def misbehave(self, reply, turn):
        if self.flaw == "extra_key":
            reply["debug"] = {}
        if self.flaw == "no_message":
            del reply["message"]
        if self.flaw == "always_raises" or (self.flaw == "raises" and turn == 2):
            raise ZeroDivisionError("planted")
        if self.flaw == "swallows" and turn == 2:
            try:
                reply["absent"]
            except KeyError:
                traceback.print_exc()
        if self.flaw == "exits" and self.marked:
            os._exit(1)
        if self.flaw == "connects" and self.sessions == turn == 1:
            socket.create_connection(("127.0.0.1", self.port)).close()
        if self.flaw == "dawdles" and turn == 1:
            time.sleep(0.02)
        if self.flaw == "hangs":
            time.sleep(60)
