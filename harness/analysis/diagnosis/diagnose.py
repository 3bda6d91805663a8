"""Ranks the causes of a run's misses and slow hits by the score that they cost."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

import polars as pl

from harness.analysis.diagnosis.causes import CAUSES
from harness.analysis.diagnosis.results import Bounds, Breaches, Cause, Diagnosis, PersonaLoss, Retrieval, SessionKey
from harness.analysis.diagnosis.sessions import judged_chunks
from harness.store.run import Run

WORST = 5
"""Sessions named for each cause."""

_KEYS = ("persona", "cause", "retrieval", "dropped_at")
_SUMS = ("score", "floor", "ceiling", "lost", "exclusion_slates", "broke_exclusion", "price_slates", "broke_price")
_PLACES = 6


def diagnose(run: Run, source: str | None = None, *, chunks: Iterable[pl.DataFrame] | None = None) -> Diagnosis | None:
    """Of one source, by default the run's first. None if none of its sessions was played.

    A caller that reads `judged_chunks(run, source)` too can pass them on, so that no shard is judged twice.
    """
    source = source or run.manifest.parts[0].source
    tallies: list[pl.DataFrame] = []
    worst: list[pl.DataFrame] = []
    for chunk in judged_chunks(run, source) if chunks is None else chunks:
        tallies.append(chunk.group_by(_KEYS).agg(pl.sum(*_SUMS), sessions=pl.len(), misses=(~pl.col("hit")).sum()))
        worst = [_worst(pl.concat([*worst, chunk.drop_nulls("cause")]))]
    if not any(map(len, tallies)):
        return None
    sums = pl.concat(tallies)
    by_persona = {row["persona"]: _bounds(row) for row in _summed(sums, "persona")}
    bounds = {group.persona: by_persona[group.persona] for group in run.manifest.groups if group.persona in by_persona}
    bounds |= by_persona
    total = sums.select(pl.sum(*_SUMS, "sessions")).row(0, named=True)
    return Diagnosis(
        source=source,
        bounds=_bounds(total),
        persona_bounds=bounds,
        causes=_causes(sums.drop_nulls("cause"), worst[0], bounds),
        exclusions=Breaches(total["exclusion_slates"], total["broke_exclusion"]),
        price_limits=Breaches(total["price_slates"], total["broke_price"]),
        retrieval=_retrieval(sums.drop_nulls("retrieval")),
    )


def _worst(sessions: pl.DataFrame) -> pl.DataFrame:
    ordered = sessions.sort(-pl.col("lost"), "position", "persona", "trial")
    return ordered.filter(pl.int_range(pl.len()).over("cause") < WORST)


def _summed(sums: pl.DataFrame, *keys: str) -> list[dict[str, Any]]:
    return sums.group_by(keys).agg(pl.sum(*_SUMS, "sessions", "misses")).sort(keys).to_dicts()


def _bounds(sums: Mapping[str, Any]) -> Bounds:
    floor, score, ceiling, lost = (
        round(sums[name] / sums["sessions"], _PLACES) for name in ("floor", "score", "ceiling", "lost")
    )
    return Bounds(sessions=sums["sessions"], floor=floor, score=score, ceiling=ceiling, headroom=lost)


def _causes(sums: pl.DataFrame, worst: pl.DataFrame, bounds: Mapping[str, Bounds]) -> list[Cause]:
    played = sum(persona.sessions for persona in bounds.values())
    losses: defaultdict[str, list[PersonaLoss]] = defaultdict(list)
    for row in _summed(sums, "cause", "persona"):
        lost = round(row["lost"] / bounds[row["persona"]].sessions, _PLACES)
        losses[row["cause"]].append(PersonaLoss(row["persona"], row["sessions"], lost))
    keys: defaultdict[str, list[SessionKey]] = defaultdict(list)
    for cause, *key in worst.select("cause", *SessionKey.__struct_fields__).iter_rows():
        keys[cause].append(SessionKey(*key))
    causes = [
        Cause(
            name=(name := row["cause"]),
            title=CAUSES[name].title,
            explanation=CAUSES[name].explanation,
            remedy=CAUSES[name].remedy,
            sessions=row["sessions"],
            misses=row["misses"],
            lost=round(row["lost"] / played, _PLACES),
            personas=sorted(losses[name], key=lambda loss: -loss.lost),
            worst=keys[name],
        )
        for row in _summed(sums, "cause")
    ]
    return sorted(causes, key=lambda cause: -cause.lost)


def _retrieval(sums: pl.DataFrame) -> Retrieval | None:
    if sums.is_empty():
        return None
    fates = Counter({row["retrieval"]: row["sessions"] for row in _summed(sums, "retrieval")})
    turns = [(row["dropped_at"], row["sessions"]) for row in _summed(sums.drop_nulls("dropped_at"), "dropped_at")]
    return Retrieval(fates["never_retrieved"], fates["dropped"], fates["not_shown"], turns)
