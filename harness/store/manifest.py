"""`manifest.json`: all that is known of a run without reading its traces."""

from typing import Any, Literal

import msgspec

from harness.hosting.reads import Reads
from harness.hosting.source import AgentSource

FORMAT = 1

Status = Literal["running", "complete", "interrupted", "failed"]


class Sources(msgspec.Struct, kw_only=True):
    """SHA256 hashes of what a score rests on."""

    agent: str
    agent_data: str
    catalog: str
    sessions: str
    simulator: str


class Part(msgspec.Struct, kw_only=True):
    """Sessions of one origin, which are always reported apart. They hold the positions from `start` on."""

    source: str
    name: str
    digest: str
    start: int
    count: int
    exposure: dict[str, Any] = {}
    """As it stood before the run."""


class Group(msgspec.Struct, kw_only=True):
    """One source under one persona. `metrics` has the keys of the kit's results.json and divides by `planned`."""

    source: str
    persona: str
    planned: int
    played: int
    metrics: dict[str, Any]
    low: float
    high: float
    exposure: dict[str, Any]
    verbatim_share: float | None = None
    """Of the wishes said, those left word for word."""
    flip_rate: float | None = None
    noise_floor: float | None = None
    """With several trials: how often a session's outcome flips, and how far chance alone moves the score."""

    @property
    def score(self) -> float:
        return float(self.metrics["recommended_technical_score"])


class FaultGroup(msgspec.Struct, kw_only=True):
    """Faults with one cause, and the first of them."""

    fault: str
    cause: str
    count: int
    sample_id: str
    persona: str
    position: int
    turn: int
    traceback: str


class Performance(msgspec.Struct, kw_only=True):
    """Latency is the agent's own time for a turn. The other figures are of the command that finished the run."""

    turns: int = 0
    latency_ms: dict[str, float] = {}
    """mean, p50, p90, p95, p99 and max."""
    startup_seconds: float = 0.0
    memory_mb: float = 0.0
    workers: int = 0
    on_ray: bool = False
    lost_workers: int = 0
    play_seconds: float = 0.0
    busy_share: float = 0.0


class Provenance(msgspec.Struct, kw_only=True):
    """What lies behind `Sources`."""

    agent: AgentSource
    agent_data: Reads
    catalog: str
    products: int
    is_demo: bool
    simulators: dict[str, str]
    """A hash for each persona."""
    command: str
    folder: str
    """The working directory of that command."""
    python: str
    footfall: str
    git_commit: str | None = None
    git_dirty: bool | None = None


class Manifest(msgspec.Struct, kw_only=True):
    """Rewritten whole, by renaming, when a run starts and when it ends."""

    format: int
    run_id: str
    kind: str
    """The job that made it: run, stress, confirm or race."""
    status: Status = "running"
    started_at: str
    finished_at: str | None = None
    tag: str | None = None
    sealed: bool = False
    agent: str
    settings: dict[str, Any]
    """The options that differ from their defaults, without credentials."""
    sources: Sources
    provenance: Provenance
    dataset_digest: str | None = None
    """Of the whole file, whatever subset was played."""
    parts: list[Part]
    personas: list[str]
    trials: int = 1
    table_bytes: dict[str, int] = {}
    """The size of each table when the run last ended."""
    checksum: int | None = None
    """The CRC-32 of all shards of a complete run."""
    groups: list[Group] = []
    faults: dict[str, int] = {}
    fault_groups: list[FaultGroup] = []
    unknown_ids: int = 0
    unknown_id_examples: list[str] = []
    performance: Performance = msgspec.field(default_factory=Performance)
    cut_from: int | None = None
    """How many scripts were planned, if a time budget or the end of a race cut the run short."""
    printed_at_start: str = ""
    edited_during_run: list[str] = []
    notes: list[str] = []
    error: str | None = None
    extras: dict[str, Any] = {}
    """What a job adds, under its own name."""

    @property
    def scripts(self) -> int:
        """How many positions belong to the run."""
        return sum(part.count for part in self.parts)

    def caveats(self) -> list[str]:
        """Why the score is not what it seems. Every summary shows these."""
        caveats = []
        planned, played = (sum(getattr(group, name) for group in self.groups) for name in ("planned", "played"))
        if self.status != "complete" and played < planned:
            caveats.append(f"Partial: {played:,} of {planned:,} sessions were played. The rest count as misses.")
        elif self.status != "complete":
            caveats.append(f"Partial: this run is {self.status}.")
        if self.cut_from is not None and self.kind != "race":
            caveats.append(f"Cut short: the time budget ended after {self.scripts:,} of {self.cut_from:,} sessions.")
        if self.edited_during_run:
            caveats.append(f"Mixed: {', '.join(self.edited_during_run)} changed during the run.")
        if labels := sorted(self.provenance.agent_data.labels):
            caveats.append(f"Not evidence: the agent opened {', '.join(labels[:3])}, which holds the answers.")
        return caveats
