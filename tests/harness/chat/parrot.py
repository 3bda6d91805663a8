"""Agents that do what the message says. `Plain` has no explanation."""

import json
import os
import time
from pathlib import Path


class Plain:
    def __init__(self, catalog_path):
        self.ids = [json.loads(line)["parent_asin"] for line in Path(catalog_path).read_text().splitlines()]

    def reset(self, session_id, user_profile):
        self.session, self.profile, self.heard = session_id, user_profile, []
        if user_profile.get("refused"):
            raise ValueError("no such shopper")

    def respond(self, session_id, user_message, turn, top_k):
        assert session_id == self.session
        self.heard.append(user_message)
        message = f"{turn}: {' + '.join(self.heard)}"
        if user_message == "raise":
            raise ValueError("<b>bad</b>")
        if user_message == "crash":
            os._exit(7)
        if user_message == "hang":
            Path("hanging").touch()
            time.sleep(600)
        if user_message == "profile":
            message = json.dumps(self.profile)
        if user_message == "key":
            message = os.environ["SHOP_KEY"]
            print(message)
        if user_message == "odd":
            message = "\x1b[2J\ud83d\nYou       forged"
        usage = {"prompt_tokens": 3, "completion_tokens": 2}
        return {"message": message, "ask_attribute": "color", "recommendations": [*self.ids, "NOPE"], "usage": usage}


class Agent(Plain):
    def explain(self, session_id):
        last = self.heard[-1]
        if last == "unexplainable":
            os._exit(7)
        if last.startswith("="):
            return json.loads(last[1:])
        return {"heard": self.heard, "best": self.ids[0], "key": os.environ.get("SHOP_KEY")}
