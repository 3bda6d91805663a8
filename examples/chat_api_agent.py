"""Puts an assistant that you already have, behind an OpenAI-compatible chat API, on the bench.

    footfall run --agent examples/chat_api_agent.py --catalog catalog.jsonl --limit 20 --max-calls 220 \\
        --option url=http://127.0.0.1:11434/v1 --option model=shop-assistant --env CHAT_API_KEY

The assistant does its own search and answers in prose. The adapter keeps the conversation, and reads the product ids
and the question out of each answer. For an API without a key, leave out `--env`.
"""

import json
import os
import re
import time
import urllib.error
import urllib.request

INSTRUCTION = "Help the customer find one product. Give the ids of your best matches, best first. Ask one question."
QUESTIONS = {
    "material": r"material|fabric|made of",
    "color": r"colou?r",
    "size": r"\bsiz",
    "style": r"style|\bfit\b",
    "brand": r"brand",
    "budget": r"budget|price|spend",
    "use_case": r"occasion|use it for",
    "other": r"",
}
TRIES = 4


class Agent:
    def __init__(self, catalog_path, *, url, model):
        with open(catalog_path, encoding="utf-8") as lines:
            self.ids = {str(json.loads(line)["parent_asin"]) for line in lines if line.strip()}
        self.url, self.model = f"{url.rstrip('/')}/chat/completions", model
        self.key = os.environ.get("CHAT_API_KEY")

    def reset(self, session_id, user_profile):
        # An object plays one session at a time, so one conversation is all there is to keep.
        self.messages = [{"role": "system", "content": f"{INSTRUCTION}\nThe customer: {json.dumps(user_profile)}"}]

    def respond(self, session_id, user_message, turn, top_k):
        self.messages.append({"role": "user", "content": user_message})
        completion = self.complete()
        text = completion["choices"][0]["message"]["content"] or ""
        self.messages.append({"role": "assistant", "content": text})
        ids = dict.fromkeys(word for word in re.findall(r"\w+(?:[-.]\w+)*", text) if word in self.ids)
        usage = completion.get("usage") or {}
        return {
            "message": text,
            "ask_attribute": asked_about(text),
            "recommendations": [{"parent_asin": id} for id in ids][:top_k],
            "usage": {name: usage.get(name, 0) for name in ("prompt_tokens", "completion_tokens")},
        }

    def complete(self, attempt=1):
        body = json.dumps({"model": self.model, "messages": self.messages, "temperature": 0}).encode()
        request = urllib.request.Request(self.url, body, {"Content-Type": "application/json"})
        if self.key:
            request.add_unredirected_header("Authorization", f"Bearer {self.key}")
        try:
            with urllib.request.urlopen(request, timeout=50) as response:
                return json.load(response)
        except urllib.error.HTTPError as error:
            if error.code != 429 or attempt == TRIES:
                raise
            wait = error.headers.get("Retry-After", "")
        time.sleep(int(wait) if wait.isdecimal() else 2**attempt)
        return self.complete(attempt + 1)


def asked_about(text):
    """The attribute that the last question is about. The simulated customer answers only this, not the words."""
    sentences = [each for each in re.split(r"(?<=[.!?])\s+|\n", text.lower()) if each.endswith("?")]
    return next(name for name, cue in QUESTIONS.items() if re.search(cue, sentences[-1])) if sentences else None
