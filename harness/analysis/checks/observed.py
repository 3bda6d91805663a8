"""The findings that show in ordinary play."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil

from harness.analysis.checks.results import Finding, finding
from harness.hosting.reads import Reads
from harness.play.rows import TurnRow

DEFAULT_MAX_LATENCY = 1000.0
"""Milliseconds, for the 95th percentile of a turn."""

_LISTED = 10
_CAUSES = 5
_TRACEBACK = "Traceback (most recent call last)"


def place(row: TurnRow) -> str:
    """Where a turn is, for evidence."""
    return f"session {row.sample_id}, {f'turn {row.turn}' if row.turn else 'reset'}"


def touched(reads: Reads) -> Iterator[Finding]:
    """What the agent opened."""
    if reads.labels:
        yield finding("reads_labels", f"the agent opened {min(reads.labels)}, which holds answers", _list(reads.labels))
    if reads.sockets:
        yield finding("network", f"the agent opened a socket to {min(reads.sockets)}", _list(reads.sockets))


def contract(reads: Reads, turns: Sequence[TurnRow]) -> Iterator[Finding]:
    """Replies that leave the written contract, and ids that are mostly not the catalog's."""
    breaches = reads.breaches | {row.traceback or "" for row in turns if row.fault == "invalid_reply"}
    if breaches:
        yield finding("contract", f"a reply leaves the written contract: {min(breaches)}", _list(breaches))
    unknown = [id for row in turns for id in row.unknown_ids or ()]
    if len(unknown) > sum(len(row.recommendations) for row in turns):
        yield finding("contract", "most recommended ids are not in the catalog", _list(set(map(repr, unknown))))


def exceptions(turns: Sequence[TurnRow], ended_by_memory: set[str]) -> Iterator[Finding]:
    """One finding for each of the commonest causes, and one for tracebacks that the agent only printed."""
    failed = [
        row
        for row in turns
        if row.fault == "exception" or (row.fault == "crash" and row.sample_id not in ended_by_memory)
    ]
    for cause, count in Counter(row.fault_cause for row in failed).most_common(_CAUSES):
        first = next(row for row in failed if row.fault_cause == cause)
        detail = f"{cause}, in {count:,} of {len(turns):,} turns"
        yield finding("exception", detail, f"First in {place(first)}:\n{first.traceback}")
    if caught := [row for row in turns if not row.fault and _TRACEBACK in (row.printed or "")]:
        detail = f"the agent printed a traceback and went on, in {len(caught):,} of {len(turns):,} turns"
        yield finding("exception", detail, f"First in {place(caught[0])}:\n{caught[0].printed}")


def slowness(turns: Sequence[TurnRow], max_latency: float) -> Iterator[Finding]:
    """A time-out, or a 95th percentile above `max_latency` milliseconds."""
    if late := [row for row in turns if row.fault == "timeout"]:
        yield finding("slow", f"{late[0].fault_cause}, in {len(late):,} turns", f"First in {place(late[0])}.")
    elif answered := sorted((row for row in turns if row.turn), key=lambda row: row.latency_ms):
        high, slowest = answered[ceil(0.95 * len(answered)) - 1].latency_ms, answered[-1]
        if high > max_latency:
            detail = f"the 95th percentile of {len(answered):,} turns is {high:,.0f} ms, over {max_latency:,g} ms"
            yield finding("slow", detail, f"The slowest took {slowest.latency_ms:,.0f} ms, in {place(slowest)}.")


def _list(names: set[str]) -> str:
    more = [f"and {len(names) - _LISTED:,} more"] if len(names) > _LISTED else []
    return "\n".join([*sorted(names)[:_LISTED], *more])
