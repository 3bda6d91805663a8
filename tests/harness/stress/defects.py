"""The bundled agent with one planted defect each, of the kinds that entrants' write-ups report.

`SIGNS` says what `stress` must point at: the persona with the largest drop, or else that drop's cause.
"""

import json
import re
import sqlite3
from functools import cache

from rapidfuzz.fuzz import ratio

from agent import Agent as Sound
from protocol.card import COLORS, MATERIALS, category_name, mentioned
from protocol.product import Product

_FACET = re.compile(rf"\b(?:{'|'.join(COLORS + MATERIALS)})\b", re.IGNORECASE)
_NEGATION = re.compile(
    r"\b(?:no|not|nothing|neither|never|without|except|avoid|anything but|leave out|steer clear|\w+n't)\b",
    re.IGNORECASE,
)
_DECLINE = re.compile(r"\b(?:no (?:\w+ )?(?:preference|feelings)|not sure|rather not|hard to say|decided)\b", re.I)
_CHANGE = re.compile(r"\b(?:instead|rather (?:have|get)|make (?:it|that)|switch|now|be better|more me|go with)\b", re.I)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
_STARTS = ("I'm looking for", "For that, what matters is")
_UNHEARD = "Show me more."


class Wrapper(Sound):
    """A defect changes what the agent hears, or what it replies."""

    def reset(self, session_id, user_profile):
        super().reset(session_id, user_profile)
        self.session, self.turn, self.shown, self.last, self.required = session_id, 0, set(), [], set()

    def respond(self, session_id, user_message, turn, top_k):
        self.turn = turn
        reply = super().respond(session_id, self.hear(user_message), turn, top_k)
        self.last = self.show([item["parent_asin"] for item in reply["recommendations"]])
        self.shown.update(self.last)
        return self.ask(reply) | {"recommendations": self.last}

    def hear(self, message):
        return message

    def show(self, slate):
        return slate

    def ask(self, reply):
        return reply


class WithProducts(Wrapper):
    def __init__(self, catalog_path):
        super().__init__(catalog_path)
        with open(catalog_path, encoding="utf-8") as lines:
            products = map(Product.from_row, map(json.loads, lines))
            self.products = {product.parent_asin: product for product in products}
        self.mentions = cache(lambda id: set(mentioned(self.products[id].text())))


class NegationAsWish(WithProducts):
    """Reads "no leather" as a wish for leather, and puts the candidates that have it first."""

    def hear(self, message):
        negated = [text for text in _SENTENCE_END.split(message) if len(text) < 50 and _NEGATION.search(text)]
        self.required |= {word.lower() for text in negated for word in _FACET.findall(text)}
        return message

    def show(self, slate):
        pool = self.explain(self.session)["pool"] if self.required else []
        having = [id for id in pool if id not in self.shown and self.required & self.mentions(id)]
        return list(dict.fromkeys(having + slate))[: len(slate)]


class DeclineAsKeywords(WithProducts):
    """The words of "no preference" become terms that a product must have, unless it is the kit's own sentence."""

    def hear(self, message):
        if _DECLINE.search(message):
            self.required |= set(re.findall(r"\w{5,}", message.lower()))
        return message

    def show(self, slate):
        return [id for id in slate if all(word in self.products[id].text().lower() for word in self.required)]


class StalePreference(Wrapper):
    """Keeps the old wishes unless the change of mind is announced with "Actually"."""

    def hear(self, message):
        is_change = self.turn > 1 and _CHANGE.search(message[:80]) and "what matters is" not in message
        return _UNHEARD if is_change and not message.startswith("Actually") else message


class CaseSensitive(Wrapper):
    """Words in capitals match nothing."""

    def hear(self, message):
        return re.sub(r"\b[A-Z]{3,}\b", "", message)


class CrashOnQuotes(Wrapper):
    """Puts each word into a full-text query between quotes, unescaped."""

    def __init__(self, catalog_path):
        super().__init__(catalog_path)
        self.index = sqlite3.connect(":memory:")
        self.index.execute("create virtual table notes using fts5(text)")

    def hear(self, message):
        query = " OR ".join(f'"{word}"' for word in re.findall(r'"?[A-Za-z]+', message)[:100])
        self.index.execute("select * from notes where notes match ?", [query or "none"]).fetchall()
        return message


class CrashOnEmpty(Wrapper):
    """Looks at the first word, to drop a greeting."""

    def hear(self, message):
        return message.partition(" ")[2] if message.split()[0] == "Howdy" else message


class NeverPages(Wrapper):
    """Once the third list is out it stays, unless the customer announces a change."""

    def hear(self, message):
        self.is_frozen = self.turn > 3 and not message.startswith("Actually")
        return message

    def show(self, slate):
        return self.last if self.is_frozen else slate


class NeverAsks(Wrapper):
    def ask(self, reply):
        return reply | {"message": "Here you are.", "ask_attribute": None}


class SameQuestion(Wrapper):
    def ask(self, reply):
        return reply | {"message": "Which color?", "ask_attribute": "color"}


class NeverShowsAgain(Wrapper):
    """Counts a product as rejected even if it was shown before the customer changed their mind."""

    def show(self, slate):
        return [id for id in slate if id not in self.shown]


class ExactTemplates(Wrapper):
    """Recognises a sentence of the kit's loosely, then takes it apart with a pattern that allows no slip."""

    def hear(self, message):
        plain = message.capitalize() if message.isupper() else message.replace("’", "'")
        is_near = any(ratio(start.lower(), plain[: len(start)].lower()) > 80 for start in _STARTS)
        return _UNHEARD if is_near and not plain.startswith(_STARTS) else message


class FirstSentenceOnly(Wrapper):
    """Reads one sentence of a message, unless it is the kit's."""

    def hear(self, message):
        return message if message.startswith((*_STARTS, "Actually")) else _SENTENCE_END.split(message)[0]


class DropsShortAnswers(Wrapper):
    """Takes a message of under four words for noise."""

    def hear(self, message):
        return message if len(message.split()) > 3 else _UNHEARD


class LiteralCategory(WithProducts):
    """Knows a category only by the catalog's own name for it."""

    def __init__(self, catalog_path):
        super().__init__(catalog_path)
        self.categories = {category_name(product).lower() for product in self.products.values()}

    def hear(self, message):
        lowered = message.lower()
        return message if self.turn > 1 or any(name in lowered for name in self.categories) else _UNHEARD


class HardFilter(WithProducts):
    """One wrong color or material in the kit's wording rules the target out for good."""

    def hear(self, message):
        if not message.startswith(("For that", "I'm looking", "I don't have")):
            self.required = set()
        self.required |= set(re.findall(rf"(?:is:|;|color:) ({'|'.join(COLORS + MATERIALS)})[;.]", message))
        return message

    def show(self, slate):
        return [id for id in slate if self.required <= self.mentions(id)]


SIGNS = {
    "NegationAsWish": "negating",
    "DeclineAsKeywords": "reticent",
    "StalePreference": "fickle",
    "CaseSensitive": "odd",
    "CrashOnQuotes": "odd",
    "CrashOnEmpty": "odd",
    "ExactTemplates": "typos",
    "FirstSentenceOnly": "chatty",
    "DropsShortAnswers": "terse",
    "LiteralCategory": "natural",
    "HardFilter": "mistaken",
    "NeverPages": "repeated_list",
    "NeverAsks": "never_asked",
    "SameQuestion": "repeated_question",
    "NeverShowsAgain": "shown_too_early",
}


def pointed_at(outcome):
    """What a stress run's failed gates blame: the persona with most faults, or the largest drop's persona and cause."""
    failed = [gate for gate in outcome.gates if not gate.passed]
    if not failed or failed[0].kind == "faults":
        return [name for gate in failed[:1] for name in (gate.persona, "fault")]
    worst = min(outcome.baseline.drops, key=lambda drop: drop.delta)
    return [worst.persona, worst.cause]
