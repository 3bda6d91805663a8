"""The TechnicalScore, of one session and of many."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

MAX_TURNS = 10
MISS_TURN = MAX_TURNS + 1
HIT_WEIGHT = 0.5
RANK_WEIGHT = 0.3
SPEED_WEIGHT = 0.2

_PLACES = 6


class Hit(NamedTuple):
    """The first turn whose slate held the target, and the target's place in it."""

    turn: int
    rank: int


def session_score(hit: Hit | None) -> float:
    """One session's share of the TechnicalScore."""
    if hit is None:
        return 0.0
    return HIT_WEIGHT + RANK_WEIGHT / hit.rank + SPEED_WEIGHT * (MISS_TURN - hit.turn) / MAX_TURNS


def base_metrics(outcomes: Mapping[Hit | None, int]) -> dict[str, float]:
    """The kit's figures for one scenario, from how many sessions ended each way (None is a miss)."""
    count = sum(outcomes.values())
    hits = [(hit, times) for hit, times in outcomes.items() if hit is not None]
    found = sum(times for _, times in hits)
    # An exact sum, rounded once, is what `statistics.fmean` gives over the single sessions.
    reciprocal_ranks = float(sum(Fraction(1 / hit.rank) * times for hit, times in hits))
    turns = sum(hit.turn * times for hit, times in hits) + MISS_TURN * (count - found)
    return {
        "sample_count": count,
        "hit_rate_at_10": round(found / count, _PLACES),
        "mrr": round(reciprocal_ranks / count, _PLACES),
        "mttc": round(turns / count, _PLACES),
    }


def overall_metrics(outcomes: Mapping[Hit | None, int]) -> dict[str, float]:
    """`base_metrics`, with the efficiency and the score that follow from its rounded values."""
    base = base_metrics(outcomes)
    efficiency = max(0.0, min(1.0, (MISS_TURN - base["mttc"]) / MAX_TURNS))
    score = HIT_WEIGHT * base["hit_rate_at_10"] + RANK_WEIGHT * base["mrr"] + SPEED_WEIGHT * efficiency
    return {**base, "efficiency": round(efficiency, _PLACES), "recommended_technical_score": round(score, _PLACES)}
