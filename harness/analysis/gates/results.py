"""The outcome of `footfall stress`, as its run's manifest keeps it."""

from typing import Literal

import msgspec

from harness.analysis.comparing.results import Contrast
from harness.store.manifest import Manifest

STRESS = "stress"
"""The key in `Manifest.extras`."""
CASES_FILE = "cases.jsonl"
"""In the run's folder: the shrunk cases as kit-format sessions."""


class Gate(msgspec.Struct, frozen=True, kw_only=True):
    """One test. `detail` is a sentence that gives the figures."""

    name: str
    kind: Literal["faults", "latency", "score", "drop"]
    passed: bool
    value: float
    limit: float
    detail: str
    source: str | None = None
    persona: str | None = None
    """For faults, the persona that met the most."""


class Drop(Contrast, frozen=True, kw_only=True):
    """One persona against `official` or against the baseline. `delta` is negative for a drop; tests are one-sided."""

    source: str
    persona: str
    cause: str | None
    """The cause whose loss grew most, where the drop is significant."""


class Baseline(msgspec.Struct, frozen=True, kw_only=True):
    """The run against its baseline."""

    run_id: str
    agent: str
    changes: list[str] = []
    """How the two runs differ: in code, options, data and packages."""
    drops: list[Drop]
    detectable: float
    """The drop that these sessions would show 80% of the time, in the hardest of the personas that show none."""
    sessions: int
    """Paired, for each persona."""
    sessions_left_out: int
    """The baseline's sessions whose target is gone or whose script has changed."""
    personas_left_out: list[str]
    """Those whose simulator has changed."""


class ShrunkCase(msgspec.Struct, frozen=True, kw_only=True):
    """A failure, with the fewest of its persona's edits that still bring it about."""

    sample_id: str
    """That of the original. No other case has it."""
    position: int
    """Of the original in the run."""
    source: str
    persona: str
    cause: str
    """Of the original, as the diagnosis names it."""
    fault: str | None
    """The fault's cause. None for a miss."""
    official_score: float
    edits: list[str]
    edits_before: int
    minimal: bool
    """Whether each edit was shown to be needed before calls or time ran out."""
    messages: list[str]
    """What the customer says in the turns that an edit changed, or in the turn of the fault; cut if long."""


class Stress(msgspec.Struct, kw_only=True):
    """All that `stress` adds to a run."""

    passed: bool
    seed: int
    """The `--seed` that draws this run's new sessions again."""
    gates: list[Gate]
    from_official: list[Drop]
    baseline: Baseline | None
    cases: list[ShrunkCase] = []
    notes: list[str] = []


def stress_of(manifest: Manifest) -> Stress | None:
    """None for a run of another kind, or one that has not come to its gates."""
    return msgspec.convert(manifest.extras.get(STRESS), Stress | None)
