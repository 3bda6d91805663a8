"""Agents whose only trait is how long they take. None finds the target, so every session has ten turns."""

import time


class Idle:
    def __init__(self, catalog_path):
        pass

    def reset(self, session_id, user_profile):
        pass

    def respond(self, session_id, user_message, turn, top_k):
        return {"message": "Tell me more.", "ask_attribute": "other", "recommendations": []}


class Burning(Idle):
    seconds = 0.010

    def respond(self, session_id, user_message, turn, top_k):
        until = time.thread_time() + self.seconds
        while time.thread_time() < until:
            pass
        return super().respond(session_id, user_message, turn, top_k)


class Uneven(Burning):
    def reset(self, session_id, user_profile):
        self.seconds = 0.1 if user_profile.get("slow") else 0.001
