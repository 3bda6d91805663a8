"""Tells memory that grows without end from caches that fill and stop."""

from collections.abc import Callable, Sequence
from contextlib import closing
from time import monotonic

from harness.analysis.checks.lab import USUAL, Lab, Outcome
from harness.analysis.checks.results import Finding, finding
from harness.play.batch import Task

SOAK_SESSIONS = 400

_MB = 2**20
_BYTES_PER_SESSION = 100_000
"""The kit plays 1,000 sessions in one process, over which this comes to 100 MB."""
_LEAST_GROWTH = 32 * _MB
_AMPLE_GROWTH = 256 * _MB
_SOAK_SECONDS = 30
_FEWEST_SESSIONS = 8


def memory_growth(lab: Lab, first: Sequence[Outcome], further: Callable[[], list[Task]]) -> Finding | None:
    """If memory rose through the `first` sessions, play the `further` ones to see whether it levels off."""
    sizes = [outcome.memory for outcome in first]
    if _rate(sizes[len(sizes) // 2 - 1 :]) < _BYTES_PER_SESSION:
        return None
    sizes, began = [], None
    with closing(lab.play(USUAL, further())) as outcomes:
        for outcome in outcomes:
            if not outcome.memory:
                break  # The process has ended, and its successor would start small.
            sizes.append(outcome.memory)
            began = began or monotonic()
            is_enough = sizes[-1] - sizes[0] > _AMPLE_GROWTH or monotonic() - began > _SOAK_SECONDS
            if is_enough and len(sizes) >= _FEWEST_SESSIONS:
                break
    return _judge(sizes) if len(sizes) >= _FEWEST_SESSIONS else None


def _judge(sizes: list[int]) -> Finding | None:
    """Both of the last two eighths must rise, so that one step of the allocator is not taken for a trend."""
    step = max(2, len(sizes) // 8)
    rate = min(_rate(sizes[-2 * step - 1 : -step]), _rate(sizes[-step - 1 :]))
    if rate < _BYTES_PER_SESSION or sizes[-1] - sizes[0] < _LEAST_GROWTH:
        return None
    marks = dict.fromkeys((0, len(sizes) // 2, len(sizes) - 1))
    evidence = "\n".join(f"{sizes[at] / _MB:,.0f} MB after session {at + 1}" for at in marks)
    detail = f"memory still grows by {rate / _MB:,.2f} MB a session after {len(sizes)} sessions"
    return finding("memory_growth", detail, evidence)


def _rate(sizes: Sequence[int]) -> float:
    return (sizes[-1] - sizes[0]) / max(1, len(sizes) - 1)
