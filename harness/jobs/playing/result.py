"""What a job that plays returns."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from harness.play.budget import CALLS_PER_SESSION
from harness.store.manifest import Group, Manifest
from harness.store.run import Run

if TYPE_CHECKING:
    import polars as pl


@dataclass(frozen=True)
class RunResult:
    """A stored run. `metrics`, `score` and `exposure` describe its first group."""

    run: Run

    def __fspath__(self) -> str:
        """So that a result can be given wherever a run is named."""
        return str(self.path)

    @property
    def manifest(self) -> Manifest:
        return self.run.manifest

    @property
    def run_id(self) -> str:
        return self.run.id

    @property
    def path(self) -> Path:
        return self.run.folder

    @property
    def report(self) -> Path:
        return self.run.report

    @property
    def groups(self) -> list[Group]:
        """One for each source and persona."""
        return self.manifest.groups

    @property
    def metrics(self) -> dict[str, Any]:
        """The keys of the kit's results.json, without its sessions."""
        return self.groups[0].metrics

    @property
    def score(self) -> float:
        return self.groups[0].score

    @property
    def exposure(self) -> dict[str, Any]:
        return self.groups[0].exposure

    @property
    def faults(self) -> dict[str, int]:
        return self.manifest.faults

    @property
    def sources(self) -> dict[str, str]:
        return msgspec.structs.asdict(self.manifest.sources)

    @property
    def sessions(self) -> "pl.DataFrame":
        """One row a session, in the order planned. For a very large run, `run.scan("sessions")` is lazy."""
        return self.run.scan("sessions").sort("position", "persona", "trial").collect()

    @property
    def turns(self) -> "pl.DataFrame":
        """One row a turn, in the same order."""
        return self.run.scan("turns").sort("position", "persona", "trial", "turn").collect()

    def to_json(self) -> dict[str, Any]:
        """What `--json` prints."""
        manifest = self.manifest
        shown = (
            "status",
            "agent",
            "groups",
            "fault_groups",
            "unknown_ids",
            "performance",
            "edited_during_run",
            "notes",
        )
        return {
            "run_id": self.run_id,
            "path": str(self.path),
            "report": str(self.report),
            "metrics": self.metrics,
            "faults": self.faults,
            "sources": self.sources,
            "exposure": self.exposure,
            "caveats": manifest.caveats(),
            **{name: msgspec.to_builtins(getattr(manifest, name)) for name in shown},
        }


@dataclass(frozen=True)
class DryRun:
    """The most that a command could ask of the agent."""

    sessions: int
    cap: int | None
    """The cap on calls that would apply."""

    @property
    def most_calls(self) -> int:
        return self.sessions * CALLS_PER_SESSION

    def to_json(self) -> dict[str, Any]:
        return {"dry_run": True, "sessions": self.sessions, "max_calls": self.most_calls, "cap": self.cap}
