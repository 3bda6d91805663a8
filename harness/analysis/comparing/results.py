"""What `compare` and `race` find."""

from typing import Literal

import msgspec

from harness.analysis.exposure.status import Exposure

Verdict = Literal["better", "worse", "not_detectable"]


class Contrast(msgspec.Struct, frozen=True, kw_only=True):
    """The candidate less the baseline, over some paired sessions."""

    sessions: int
    targets: int
    baseline_score: float
    candidate_score: float
    delta: float
    low: float
    high: float
    """The 95% interval of this difference taken alone."""
    p_value: float
    """Two-sided, after Holm's correction."""
    verdict: Verdict
    detectable: float
    """The smallest true difference that these sessions would show 80% of the time."""
    wins: int
    losses: int
    ties: int


class Slice(Contrast, frozen=True, kw_only=True):
    """One scenario or persona of a comparison."""

    by: Literal["scenario", "persona"]
    name: str


class Move(msgspec.Struct, frozen=True):
    """A session whose score changed."""

    sample_id: str
    persona: str
    scenario: str
    target: str
    baseline_score: float
    candidate_score: float


class Cost(msgspec.Struct, frozen=True):
    """What one run spent on the paired sessions."""

    latency_ms: float
    """The mean of a turn."""
    tokens: float
    """The mean of a session."""
    faults: int


class Noise(msgspec.Struct, frozen=True):
    """How far the trials of one run disagree."""

    trials: int
    flip_rate: float
    """The chance that of two plays of a session one hits and the other misses."""
    noise_floor: float
    """Two single plays of these sessions by this same agent differ by less than this, 95% of the time."""


class Comparison(Contrast, frozen=True, kw_only=True):
    """Two runs on the sessions of one source. A dataset's and generated sessions are never pooled."""

    baseline: str
    candidate: str
    """Run ids."""
    baseline_agent: str
    candidate_agent: str
    source: str
    exposure: Exposure
    """The standing of this data when the later of the two runs began."""
    slices: list[Slice]
    moved: list[Move]
    """The largest losses, then the largest gains."""
    baseline_cost: Cost
    candidate_cost: Cost
    baseline_noise: Noise | None
    candidate_noise: Noise | None
    changes: list[str]
    """The files, options and data that differ between the two runs, in words."""
    notes: list[str]


class Comparisons(msgspec.Struct, frozen=True):
    """Every later run against the first."""

    comparisons: list[Comparison]
    report: str | None = None


class Entrant(msgspec.Struct, frozen=True):
    """One agent's part in a race."""

    name: str
    run_id: str
    status: Literal["winner", "dropped", "undecided"]
    sessions: int
    score: float
    """Over the sessions that it played. Stopping early biases this: it is no estimate to publish."""
    evidence: float
    """How far the bets against it grew, from 1. It is dropped at 40."""
    faults: int
    history: list[tuple[int, float]]
    """Sessions played and the mean score so far, at each look."""


class Race(msgspec.Struct, frozen=True):
    """The winner is None when the budget ended first."""

    winner: str | None
    sessions: int
    agent_sessions: int
    budget: int
    entrants: list[Entrant]
    """Best first."""
    exposure: Exposure
    notes: list[str]
    report: str | None = None
