"""The four stored tables and their columns."""

import io
from collections.abc import Sequence

import msgspec
import polars as pl
from msgspec import inspect

from harness.play.rows import SessionRow, TurnRow, encode_rows


class ScriptRow(msgspec.Struct, gc=False):
    """One planned session. `script` is all that its customer knows, as JSON."""

    position: int
    sample_id: str
    source: str
    scenario_type: str
    target: str
    title: str
    category: str
    popularity: int
    twins: int
    """How many products the customer would describe in the same words, the target included."""
    category_place: int
    """The target's place in its category, from 1, most rated first."""
    wishes: int
    """How many distinct wishes the card holds."""
    script_hash: int
    case_persona: str | None
    script: str


class ProductRow(msgspec.Struct, gc=False):
    """A product that some slate showed."""

    id: str
    title: str
    category: str
    price: float | None
    mentions: tuple[str, ...]


_SCALARS: dict[type, pl.DataType] = {
    inspect.IntType: pl.Int64(),
    inspect.FloatType: pl.Float64(),
    inspect.StrType: pl.String(),
    inspect.BoolType: pl.Boolean(),
}


def _column_type(kind: inspect.Type) -> pl.DataType:
    if isinstance(kind, inspect.UnionType):
        return _column_type(kind.types[0])
    return pl.List(_column_type(kind.item_type)) if isinstance(kind, inspect.CollectionType) else _SCALARS[type(kind)]


COLUMNS = {
    name: {field.name: _column_type(inspect.type_info(field.type)) for field in msgspec.structs.fields(row)}
    for name, row in (("scripts", ScriptRow), ("sessions", SessionRow), ("turns", TurnRow), ("products", ProductRow))
}


def frame_of(table: str, rows: bytes | Sequence[msgspec.Struct], run_id: str) -> pl.DataFrame:
    """Rows, or their JSON Lines, as they are stored."""
    lines = rows if isinstance(rows, bytes) else encode_rows(rows)
    frame = pl.read_ndjson(io.BytesIO(lines), schema=COLUMNS[table]) if lines else pl.DataFrame(schema=COLUMNS[table])
    return (
        frame.select(pl.lit(run_id).alias("run_id"), pl.all())
        if lines
        else frame.insert_column(0, pl.Series("run_id", [], pl.String))
    )
