"""A subset of sessions: one scenario, or a seeded stratified sample."""

import heapq
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Protocol, TypeVar

from generators.apportion import apportion
from generators.family import text_hash
from protocol.session import SCENARIOS, Scenario


class _Named(Protocol):
    @property
    def sample_id(self) -> str: ...
    @property
    def scenario(self) -> Scenario: ...


T = TypeVar("T", bound=_Named)


def subset(read: Callable[[], Iterable[T]], *, scenario: str | None, limit: int | None, seed: int) -> Iterator[T]:
    """The chosen sessions, in their given order. The choice goes by sample id, so the order has no say in it."""

    def candidates() -> Iterator[T]:
        return (session for session in read() if scenario in (None, session.scenario))

    counts = Counter(session.scenario for session in candidates()) if limit else Counter()
    if limit is None or limit >= counts.total():
        return candidates()
    chosen: set[str] = set()
    for name, quota in zip(SCENARIOS, apportion(limit, [counts[name] for name in SCENARIOS]), strict=True):
        ids = (session.sample_id for session in candidates() if session.scenario == name)
        chosen.update(heapq.nsmallest(quota, ids, key=lambda id: text_hash(f"{seed}\0{id}")))
    return (session for session in candidates() if session.sample_id in chosen)
