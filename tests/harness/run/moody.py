"""A deterministic agent that misbehaves, in the way that `fault` names, on turn 2 of a marked session."""

import ctypes
import json
import os
import re
import subprocess
import sys
import time
import zlib


class Unprintable:
    def __str__(self):
        raise RuntimeError("no text")


def fork_and_die(reply):
    if os.fork() == 0:
        time.sleep(600)
    os._exit(7)


def hang_with_child(reply):
    subprocess.Popen(["sleep", "600"], start_new_session=True)
    re.match("(a*)*b", "a" * 99)


def eat_memory(reply):
    held = []
    for _ in range(200):
        held.append(b"x" * 20_000_000)
        time.sleep(0.01)


FAULTS = {
    "raises": lambda reply: 1 / 0,
    "prints": lambda reply: (print("to stdout"), os.write(2, b"to stderr \xff\n"), print("x" * 5_000_000)),
    "reads_stdin": lambda reply: input(),
    "exits": lambda reply: sys.exit(3),
    "segfaults": lambda reply: ctypes.string_at(0),
    "hangs_in_python": lambda reply: time.sleep(600),
    "hangs_in_c": hang_with_child,
    "huge": lambda reply: reply.update(message="x" * 50_000_000),
    "unencodable": lambda reply: reply.update(recommendations=[Unprintable()]),
    "odd_values": lambda reply: reply.update(message="\ud83d", usage={"prompt_tokens": 10**30}, extra={1}),
    "unknown_id": lambda reply: reply["recommendations"].append("NOPE"),
    "forks_and_dies": fork_and_die,
    "fork_returns": lambda reply: os.fork(),
    "eats_memory": eat_memory,
}


class Agent:
    def __init__(self, catalog_path, fault=None, pause=0):
        with open(catalog_path, encoding="utf-8") as lines:
            self.ids = sorted(str(json.loads(line)["parent_asin"]) for line in lines if line.strip())
        self.fault, self.pause = fault, pause

    def reset(self, session_id, user_profile):
        self.heard = ""
        if self.fault == "reset_raises" and user_profile.get("marked"):
            raise ValueError("no such profile")
        self.marked = user_profile.get("marked")

    def respond(self, session_id, user_message, turn, top_k):
        time.sleep(self.pause)
        self.heard += user_message
        start = zlib.crc32(self.heard.encode()) % len(self.ids)
        reply = {"message": "Try these.", "ask_attribute": "other", "recommendations": self.ids[start : start + 4]}
        if self.marked:
            reply["recommendations"] = []
            if turn == 2 and self.fault in FAULTS:
                FAULTS[self.fault](reply)
        return reply
