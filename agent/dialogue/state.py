"""What a conversation has established so far, each piece tied to its turn."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

TALK = 0.25
"""What is left of a word's weight in small talk. It may still hint ("I run marathons"), but it changes nothing."""

Status = Literal["active", "rejected", "superseded", "dropped", "doubted"]
"""Wanted; ruled out; replaced by something else; no longer cared about; withdrawn in words that do not name it."""

Act = Literal["open", "tell", "change", "waver", "decline", "exhausted", "feedback", "inquire", "close", "chat"]
"""What a message chiefly does. To waver is to hint at a change of mind: "actually", or saying the same again."""


@dataclass(slots=True)
class Preference:
    """One thing that the shopper said of the product."""

    attribute: str
    """One of the kit's attributes, or `audience`."""
    text: str
    terms: tuple[tuple[str, ...], ...]
    """What a listing would say, in the terms of `agent.text`: one of each inner tuple."""
    turn: int
    status: Status = "active"
    hard: bool = False
    weight: float = 1.0
    """Below 1 for a soft wish, an aside or an uncertain reading."""
    part: str | None = None
    """The part that it is about, such as the lining."""
    naming: bool = False
    """It is among the words that name the product, as "trail" is in "trail shoes with a rubber sole"."""
    wish: int | None = None
    """Its id among `Index.wishes`, if the shopper used a listing's exact words."""
    like: int | None = None
    """The row of the product that it asks for a likeness to."""
    ended: int | None = None
    """The turn that took it back."""


class Budget(NamedTuple):
    low: float | None
    high: float | None
    turn: int
    near: float | None = None
    """The amount of "about $30"."""
    inferred: bool = False
    """It comes from "cheaper", so it holds only for the present kind of product."""


class Inquiry(NamedTuple):
    """A question about products on show: the slate meant, the rows pointed at, and what is asked of them."""

    slate: list[int]
    rows: list[int]
    about: list[Preference]


@dataclass(slots=True)
class Exchange:
    """One message, and the reply once it is made."""

    turn: int
    message: str
    answers: str | None
    """The question that was pending."""
    act: Act = "chat"
    official: bool = False
    """The message is one of the kit's sentences, and holds only the catalog's own phrases."""
    wishes: tuple[int, ...] = ()
    """The exact wishes in it, in order."""
    name: str = ""
    """In free wording, the words that name the product."""
    phrases: tuple[str, ...] = ()
    """In free wording, each stretch of words that describes it."""
    inquiry: Inquiry | None = None
    asked: str | None = None
    slate: list[int] = field(default_factory=list)
    turned_down: bool = False
    """The shopper went on to say that this slate was wrong, or asked for others."""


@dataclass(slots=True)
class State:
    """Products appear as rows."""

    session_id: str
    profile: dict[str, Any]
    exchanges: list[Exchange] = field(default_factory=list)
    preferences: list[Preference] = field(default_factory=list)
    category: int | None = None
    """An id among `Index.categories`, if the shopper used its exact name."""
    budget: Budget | None = None
    declined: dict[str, int] = field(default_factory=dict)
    """The attributes not to ask about again, each with the turn that said so."""
    disliked: dict[int, int] = field(default_factory=dict)
    """The products turned down in so many words, each with its turn."""
    intent_turn: int = 1
    """The turn of the latest change of mind. What was shown before it may come back."""
    product_turn: int = 1
    """The turn that began the search for the present kind of product."""
    expects_change: bool = False
    """The session opened as the kit's `intent_override` does, and no slate counts until the change comes."""
    notes: dict[str, Any] = field(default_factory=dict)
    """Free for strategies and optional stages."""

    @property
    def now(self) -> Exchange:
        """The message being answered."""
        return self.exchanges[-1]

    @property
    def turn(self) -> int:
        return self.exchanges[-1].turn

    @property
    def official(self) -> bool:
        """Whether every message so far was one of the kit's sentences."""
        return all(exchange.official for exchange in self.exchanges)

    def having(self, *statuses: Status) -> list[Preference]:
        """The preferences with one of these statuses, oldest first."""
        return [preference for preference in self.preferences if preference.status in statuses]

    def noun(self) -> Preference | None:
        """The latest name for the kind of product. The last of its terms is the noun itself."""
        return next(
            (each for each in reversed(self.having("active")) if each.attribute == "category" and each.terms), None
        )

    def asked(self, *, since: int = 1) -> list[str]:
        """The questions from a turn on, in order."""
        return [exchange.asked for exchange in self.exchanges if exchange.asked and exchange.turn >= since]

    def seen(self) -> list[int]:
        """The products shown since the latest change of mind."""
        return [row for exchange in self.exchanges if exchange.turn >= self.intent_turn for row in exchange.slate]

    def describe(self) -> dict[str, Any]:
        """The state as plain JSON values. `passing` holds the words of small talk."""
        groups: dict[str, list[dict[str, Any]]] = {
            name: [] for name in ("active", "rejected", "superseded", "dropped", "passing")
        }
        for each in self.preferences:
            entry = {"attribute": each.attribute, "value": each.text, "turn": each.turn, "hard": each.hard}
            entry |= {key: value for key, value in (("part", each.part), ("ended", each.ended)) if value}
            passing = each.status == "active" and each.weight <= TALK
            groups.get("passing" if passing else each.status, groups["superseded"]).append(entry)
        return {
            **groups,
            "budget": self.budget._asdict() if self.budget else None,
            "declined": dict(self.declined),
            "act": self.now.act if self.exchanges else None,
            "pending": self.now.asked if self.exchanges else None,
            "intent_turn": self.intent_turn,
        }
