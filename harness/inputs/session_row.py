"""One row of a sessions file, as a `Session`."""

import json
from typing import Any, TypeVar

import msgspec

from harness.inputs.refusal import Flaw, shown, suggestion
from protocol import sentences
from protocol.card import Card
from protocol.scoring import MAX_TURNS
from protocol.session import DEFAULT_OVERRIDE_TURN, SCENARIOS, Case, Override, Scenario, Session

T = TypeVar("T")

_REQUIRED = ("sample_id", "scenario_type", "ground_truth", "user_profile")
_FIELDS = "A session has sample_id, scenario_type, ground_truth.parent_asin and user_profile."
_Words = str | int | float


class _GivenCard(msgspec.Struct):
    hard_constraints: tuple[_Words, ...] = ()
    soft_preferences: tuple[_Words, ...] = ()


class _GivenOverride(msgspec.Struct):
    old_value: _Words
    turn: int = DEFAULT_OVERRIDE_TURN
    new_value: _Words = ""
    message: str = sentences.OVERRIDE_UNSTATED


class _Behavior(msgspec.Struct):
    override: _GivenOverride


def session_of(row: dict[str, Any]) -> Session:
    """Raises `Flaw`. The target is not looked up here."""
    sample_id, named, truth, profile = values = list(map(row.get, _REQUIRED))
    if None in values:
        raise _missing(_REQUIRED[values.index(None)], row)
    if not isinstance(truth, dict) or truth.get("parent_asin") is None:
        raise Flaw("ground_truth.parent_asin is missing", 'Write the target as "ground_truth": {"parent_asin": "..."}.')
    if not isinstance(profile, dict):
        raise Flaw(f"user_profile is {shown(profile)}, not an object", 'Write "user_profile": {} for an empty one.')
    scenario = _scenario(named)
    card = override = case = None
    if row.get("intent_card") is not None and "behavior" in row:
        card = _card(row)
        override = _override(row) if scenario == "intent_override" else None
    if row.get("case") is not None:
        case = _typed(row, "case", Case, '{"persona": "typos", "seed": 0, "edits": []}')
    target = id_text(truth["parent_asin"], "the target")
    return Session(_sample_id(sample_id), scenario, target, json.dumps(profile), card, override, case)


def id_text(value: object, name: str) -> str:
    """An id as the kit compares it. Raises `Flaw` for what cannot be meant as one."""
    if type(value) in (str, int, float) and value == value and (text := str(value)).strip():
        return text
    raise Flaw(f"{name} is {shown(value)}", "An id must be text or a number, and not empty.")


def _sample_id(value: object) -> str:
    text = id_text(value, "sample_id")
    try:
        text.encode()
    except UnicodeEncodeError:
        raise Flaw(f"sample_id {shown(text)} holds half a character", "Remove the lone surrogate.") from None
    return text


def _missing(field: str, row: dict[str, Any]) -> Flaw:
    if "parent_asin" in row and "sample_id" not in row:
        return Flaw(
            "this is a product, not a session", "Pass this file with --catalog, and the sessions with --dataset."
        )
    return Flaw(f"{field} is missing", _FIELDS)


def _scenario(named: object) -> Scenario:
    for scenario in SCENARIOS:
        if named == scenario:
            return scenario
    remedy = f"{suggestion(str(named), SCENARIOS)}The scenarios are {', '.join(SCENARIOS)}."
    raise Flaw(f"unknown scenario {shown(named)}", remedy)


def _card(row: dict[str, Any]) -> Card:
    given = _typed(row, "intent_card", _GivenCard, '{"hard_constraints": ["..."], "soft_preferences": ["..."]}')
    return Card(tuple(map(str, given.hard_constraints)), tuple(map(str, given.soft_preferences)))


def _override(row: dict[str, Any]) -> Override:
    given = _typed(
        row, "behavior", _Behavior, '{"override": {"old_value": "...", "new_value": "...", "turn": 3}}'
    ).override
    if not 2 <= given.turn <= MAX_TURNS:
        problem = f"the override turn is {shown(given.turn)}, so the customer would never change their mind"
        raise Flaw(problem, f"Set behavior.override.turn to a turn from 2 to {MAX_TURNS}.")
    return Override(given.turn, str(given.old_value), str(given.new_value), given.message)


def _typed(row: dict[str, Any], key: str, kind: type[T], example: str) -> T:
    try:
        return msgspec.convert(row[key], kind, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Flaw(f"{key} is malformed ({str(error).replace('$', key)})", f'Write it as "{key}": {example}.') from None
