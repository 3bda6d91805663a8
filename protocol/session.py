"""One session of a dataset: the scenario, the target, and the change of mind if there is one."""

import random
from typing import Literal, get_args

import msgspec

from protocol import sentences
from protocol.card import Card

Scenario = Literal["buying", "browsing", "intent_override", "boundary"]
SCENARIOS: tuple[Scenario, ...] = get_args(Scenario)
SCENARIO_MIX: dict[Scenario, float] = {"buying": 0.40, "browsing": 0.40, "intent_override": 0.15, "boundary": 0.05}
DIFFICULTY: dict[Scenario, str] = {
    "buying": "easy",
    "browsing": "medium",
    "intent_override": "hard",
    "boundary": "medium",
}
OVERRIDE_TURNS = (3, 4)
DEFAULT_OVERRIDE_TURN = 3


class Override(msgspec.Struct, frozen=True, gc=False):
    """At `turn` the customer says `message`. No slate counts before that turn."""

    turn: int
    old_value: str
    new_value: str
    message: str


class Case(msgspec.Struct, frozen=True, gc=False):
    """Pins a session to one persona, one seed and some of that persona's edits: a shrunk failure.

    This is footfall's addition to the sessions format, under the key `case`. The kit ignores it.
    """

    persona: str
    seed: int
    edits: tuple[str, ...]


class Session(msgspec.Struct, frozen=True, gc=False):
    """`card` and `override` are set only where the dataset gives them in place of the derived ones."""

    sample_id: str
    scenario: Scenario
    target: str
    profile: str
    """The `user_profile` as JSON text, so that each play gets its own copy."""
    card: Card | None = None
    override: Override | None = None
    case: Case | None = None


def derived_override(sample_id: str, card: Card) -> Override:
    """The change of mind of an `intent_override` session that does not spell one out."""
    turn = random.Random(f"{sample_id}\0intent_override").choice(OVERRIDE_TURNS)
    return Override(turn, card.soft[-1], card.hard[0], sentences.OVERRIDE.format(wish=card.hard[0]))
