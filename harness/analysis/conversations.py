"""Stored sessions as conversations that can be read without the catalog."""

from collections.abc import Iterable, Mapping, Sequence

import msgspec
import polars as pl

from generators.script import Script
from harness.play.rows import SessionRow, TurnRow
from harness.store.run import Run, Unreadable
from protocol import jsontext

CASES = "cases/conversations.json"

Key = tuple[int, str, int]
"""A session's position, persona and trial."""


class Shown(msgspec.Struct, frozen=True):
    """A product in a slate."""

    title: str
    category: str
    price: float | None


class Conversation(msgspec.Struct, frozen=True):
    """What the customer knew (`script`), how it went, and each product that `turns` showed, by id."""

    session: SessionRow
    script: Script
    turns: list[TurnRow]
    products: dict[str, Shown]


def read_conversations(run: Run, keys: Iterable[Key]) -> list[Conversation]:
    """In the order of `keys`. A key that the run has not played is left out."""
    wanted = list(dict.fromkeys(keys))
    if not wanted:
        return []
    chosen = pl.LazyFrame(wanted, schema={"position": pl.Int64, "persona": pl.String, "trial": pl.Int64}, orient="row")
    at_positions = pl.col("position").is_in({position for position, _, _ in wanted})

    def rows(table: str) -> pl.DataFrame:
        found = run.scan(table).filter(at_positions).join(chosen, on=["position", "persona", "trial"], how="semi")
        return found.collect(engine="streaming")

    sessions = {_key(row): row for row in msgspec.convert(rows("sessions").to_dicts(), list[SessionRow])}
    turns: dict[Key, list[TurnRow]] = {key: [] for key in sessions}
    for turn in msgspec.convert(rows("turns").sort("turn").to_dicts(), list[TurnRow]):
        turns[_key(turn)].append(turn)
    texts = run.scan("scripts").filter(at_positions).select("position", "script").collect(engine="streaming")
    scripts = {position: jsontext.loads_as(text, Script) for position, text in texts.iter_rows()}
    ids = {id for played in turns.values() for turn in played for id in turn.recommendations}
    shown = run.scan("products").filter(pl.col("id").is_in(ids)).select("id", *Shown.__struct_fields__) if ids else None
    products = {} if shown is None else {id: Shown(*facts) for id, *facts in shown.collect().iter_rows()}
    return [conversation(sessions[key], scripts[key[0]], turns[key], products) for key in wanted if key in sessions]


def read_cases(run: Run) -> list[Conversation]:
    """The shrunk failures that a stress run saved."""
    try:
        return jsontext.loads_as((run.folder / CASES).read_bytes(), list[Conversation])
    except FileNotFoundError:
        return []
    except (OSError, ValueError):
        raise Unreadable(run.folder, f"{CASES} cannot be read") from None


def conversation(
    session: SessionRow, script: Script, turns: Sequence[TurnRow], products: Mapping[str, Shown]
) -> Conversation:
    """A conversation from its rows. Of `products`, only those that it showed are kept."""
    shown = {id: products[id] for turn in turns for id in turn.recommendations if id in products}
    return Conversation(session, script, list(turns), shown)


def _key(row: SessionRow | TurnRow) -> Key:
    return row.position, row.persona, row.trial
