"""Where a missed target was lost, by the candidates that the agent's `explain` lists."""

import polars as pl

from protocol import jsontext

_SCHEMA = {"session": pl.UInt32, "retrieval": pl.String, "dropped_at": pl.Int64}


def trace_misses(turns: pl.DataFrame) -> pl.DataFrame:
    """From the `session`, `target`, `turn` and `explain` of missed sessions' turns, in order."""
    held: dict[int, list[tuple[int, bool]]] = {}
    for session, target, turn, text in turns.select("session", "target", "turn", "explain").iter_rows():
        if (candidates := candidates_in(text)) is not None:
            held.setdefault(session, []).append((turn, target in candidates))
    return pl.DataFrame([(session, *_fate(course)) for session, course in held.items()], _SCHEMA, orient="row")


def candidates_in(explanation: str) -> set[str] | None:
    """The ids under `pool` and `candidates`: plain, or as `parent_asin`. None if it has neither list."""
    try:
        told = jsontext.loads(explanation)
    except (ValueError, RecursionError):
        return None
    lists = [told.get("pool"), told.get("candidates")] if isinstance(told, dict) else []
    if not (lists := [items for items in lists if isinstance(items, list)]):
        return None
    return {str(item.get("parent_asin") if isinstance(item, dict) else item) for items in lists for item in items}


def _fate(course: list[tuple[int, bool]]) -> tuple[str, int | None]:
    present = [place for place, (_, is_held) in enumerate(course) if is_held]
    if not present:
        return "never_retrieved", None
    return ("not_shown", None) if present[-1] == len(course) - 1 else ("dropped", course[present[-1] + 1][0])
