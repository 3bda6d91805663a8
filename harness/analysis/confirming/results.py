"""What `confirm` finds."""

from typing import Any

import msgspec

from harness.analysis.exposure.status import Exposure
from harness.analysis.statistics.interval import Estimate


class Stratum(msgspec.Struct, frozen=True):
    """One band of popularity."""

    least_ratings: int
    unseen: int
    drawn: int
    left: int
    """Unseen afterwards: a drawn product takes its near-duplicates with it."""


class Gap(msgspec.Struct, frozen=True):
    """The confirmed score less the same agent's score in development."""

    run_id: str
    data: str
    status: str
    sessions: int
    development_score: float
    against: str
    """`uniform` or `weighted`, whichever is nearer to that run's targets in popularity."""
    gap: float


class Earlier(msgspec.Struct, frozen=True):
    """A confirmation in the ledger. One that never finished has no scores."""

    run_id: str
    at: str
    agent: str
    agent_hash: str
    sessions: int
    uniform: Estimate | None
    weighted: Estimate | None
    unsealed: bool


class Confirmation(msgspec.Struct, frozen=True, kw_only=True):
    """Totals only: it names no session and no target."""

    run_id: str
    path: str | None
    """None for a stored answer whose run is not in this results folder."""
    report: str | None = None
    at: str
    agent: str
    data: str
    metrics: dict[str, Any]
    """The kit's figures for the sessions as played, with no weighting."""
    faults: dict[str, int]
    sources: dict[str, str]
    exposure: Exposure
    groups: list[dict[str, Any]]
    uniform: Estimate
    """For a target drawn evenly from the catalog; with a dataset, from that dataset."""
    weighted: Estimate
    """For targets as popular as the public set's."""
    strata: list[Stratum]
    gaps: list[Gap]
    notes: list[str]
    earlier: list[Earlier] = []
    ledger_file: str = ""
    stored: bool = False
    """Whether this answer was given before, and nothing was played."""


class Forecast(msgspec.Struct, frozen=True):
    """What a confirmation would cost and tell. The estimates suppose an agent that scores `assumed_score`."""

    sessions: int
    max_calls: int
    """The most calls to the agent that it could take, the rehearsal included."""
    assumed_score: float
    uniform: Estimate
    weighted: Estimate
    strata: list[Stratum]
    earlier: list[Earlier]
    notes: list[str]


class Verification(msgspec.Struct, frozen=True):
    """Whether the agent in hand has been confirmed; if not, how it differs from the last that was."""

    verified: bool
    run_id: str | None
    differences: list[str]
