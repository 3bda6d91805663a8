"""From played sessions to a stress run's verdict."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from harness.analysis.comparing.changes import run_changes
from harness.analysis.diagnosis.diagnose import diagnose
from harness.analysis.diagnosis.results import Diagnosis
from harness.analysis.gates.drops import from_baseline, from_official, least_detectable
from harness.analysis.gates.results import CASES_FILE, STRESS, Baseline, Gate, Stress
from harness.analysis.gates.verdicts import judge
from harness.jobs.playing.provenance import command_line
from harness.jobs.playing.recording import Interrupted, Recording
from harness.jobs.playing.result import RunResult
from harness.jobs.stressing.cases import make_cases
from harness.jobs.stressing.plan import Plan
from harness.report.stress_summary import Summary, summarise_stress
from harness.store.run import Run
from protocol.errors import RunFailed

_SET_UP = ("agent", "option", "python", "env", "header", "catalog", "map", "turn_timeout", "results")


@dataclass(frozen=True)
class StressResult(RunResult):
    """A stored run with its verdict. `diagnoses` has one entry for each source."""

    stress: Stress
    diagnoses: dict[str, Diagnosis]

    @property
    def passed(self) -> bool:
        return self.stress.passed

    @property
    def gates(self) -> list[Gate]:
        return self.stress.gates

    @property
    def cases_file(self) -> Path | None:
        """The shrunk cases, as sessions that `run(dataset=...)` plays again."""
        return self.path / CASES_FILE if self.stress.cases else None

    def summary(self) -> Summary:
        """What the terminal and the Markdown file show."""
        settings = {name: value for name, value in self.manifest.settings.items() if name in _SET_UP}
        again = command_line("run", settings | {"dataset": self.cases_file})
        return summarise_stress(self.run, self.stress, self.diagnoses, play_cases=again)

    def to_json(self) -> dict[str, Any]:
        return {
            **super().to_json(),
            **msgspec.to_builtins(self.stress),
            "notes": [*self.manifest.notes, *self.stress.notes],
            "cases_file": self.cases_file and str(self.cases_file),
            "diagnoses": msgspec.to_builtins(list(self.diagnoses.values())),
        }


def conclude(recording: Recording, plan: Plan, baseline: Run | None, *, deadline: float | None) -> StressResult:
    """Finish the run, judge it and shrink its failures. The verdict is saved before shrinking starts."""
    run, bench = recording.finish(), recording.bench
    try:
        diagnoses = {part.source: found for part in run.manifest.parts if (found := diagnose(run, part.source))}
        against = _against(baseline, run, plan, diagnoses) if baseline else None
        gates = judge(run, bench.settings, against.drops if against else [])
        outcome = Stress(
            passed=all(gate.passed for gate in gates),
            seed=plan.seed,
            gates=gates,
            from_official=from_official(run, diagnoses),
            baseline=against,
            notes=list(plan.notes) if baseline else [_without_baseline(run)],
        )
        _save(run, outcome)
        outcome.cases, notes = make_cases(bench, run, recording.cast, baseline=baseline, deadline=deadline)
    except KeyboardInterrupt:
        raise Interrupted(f"All sessions were played. `footfall stress --resume {run.id}` does the rest.") from None
    outcome.notes += notes
    _save(run, outcome)
    return StressResult(run, outcome, diagnoses)


def _against(baseline: Run, run: Run, plan: Plan, diagnoses: dict[str, Diagnosis]) -> Baseline:
    if not (drops := from_baseline(baseline, run, diagnoses)):
        raise RunFailed(
            f"the time budget ended before any session that pairs with the baseline {baseline.id} was played.\n"
            "Raise --time-budget."
        )
    return Baseline(
        run_id=baseline.id,
        agent=baseline.manifest.agent,
        changes=run_changes(baseline.manifest, run.manifest),
        drops=drops,
        detectable=max(drop.detectable for drop in [d for d in drops if d.verdict != "worse"] or drops),
        sessions=sum({drop.source: drop.sessions for drop in reversed(drops)}.values()),
        sessions_left_out=plan.sessions_left_out,
        personas_left_out=plan.personas_left_out,
    )


def _without_baseline(run: Run) -> str:
    return (
        "There was no baseline, so no drop was gated. "
        f"As a baseline, these sessions would detect a drop of {least_detectable(run):.3f} at best."
    )


def _save(run: Run, outcome: Stress) -> None:
    run.manifest.extras[STRESS] = msgspec.to_builtins(outcome)
    run.save()
