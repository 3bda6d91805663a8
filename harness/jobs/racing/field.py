"""Runs the rounds of a race. They depend on the scores alone, so a resumed race takes the same course."""

import shutil
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any

import msgspec

from harness.analysis.comparing.results import Entrant, Race
from harness.analysis.exposure.ledger import Ledger
from harness.analysis.exposure.status import Exposure
from harness.analysis.exposure.targets import Targets
from harness.analysis.statistics.betting import Bets, next_round
from harness.jobs.pages import write_race
from harness.jobs.playing.bench import Bench
from harness.jobs.playing.choosing import choose_personas
from harness.jobs.playing.listener import Listener
from harness.jobs.playing.provenance import combined
from harness.jobs.playing.recording import Interrupted, Recording
from harness.jobs.racing.course import draw_course
from harness.jobs.racing.runner import Runner, named
from harness.jobs.writing.side_page import side_page
from harness.store.run import Run
from protocol.errors import RunFailed

RACE = "race"

_FIRST_DECLARED = 250
_DECLARED_GROWTH = 4


class Field:
    """Call `enter`, then `race`."""

    def __init__(self, bench: Bench) -> None:
        self.begun, self.played = False, 0
        self._bench, self._listener = bench, bench.listener
        self._ledger = Ledger.find(results=bench.settings.results, demo=bench.catalog.is_demo)
        self._runners: list[Runner] = []

    @property
    def run_id(self) -> str:
        """The first entrant's, which stands for the race."""
        return self._runners[0].run.id

    def enter(self, stack: ExitStack, entries: Sequence[tuple[str, Bench, Run | None]]) -> None:
        """Start every entrant, or take up its stored run. Leaving the stack keeps what was played."""
        catalog = self._bench.catalog
        self._listener.note(f"Catalog:  {catalog.name}, {len(catalog.listings):,} products")
        course = [] if entries[0][2] else [draw_course(self._bench, self._ledger)]
        personas = choose_personas(self._bench.settings)
        for note in (note for origin in course for note in origin.notes):
            self._listener.note(f"          {note}")
        for name, bench, run in entries:
            self._listener.note(f"Entrant:  {name} ({bench.source.digest[:12]})")
            bench.listener, recording = Listener(), None
            with named(name):
                if run is None:
                    recording = Recording.begin(bench, RACE, course, personas, declare=lambda run, targets: None)
                    run = recording.run
                    stack.callback(self._discard_unless_begun, run)
                elif run.manifest.status != "complete":
                    recording = Recording.resume(bench, run)
            if recording is not None:
                stack.push(partial(_leave, recording))
            self._runners.append(Runner(name, run, recording))
        for runner in self._runners:
            if RACE not in runner.run.manifest.extras:
                entrants = {other.name: other.run.id for other in self._runners}
                runner.run.manifest.extras[RACE] = {"entrants": entrants, "budget": runner.run.manifest.scripts}
                runner.run.save()
        self.begun = True

    def race(self) -> Race:
        """Play until one entrant is left or the budget ends."""
        runners, bets = self._runners, Bets(len(self._runners))
        budget, declared = runners[0].run.manifest.extras[RACE]["budget"], 0
        longest = max((runner.run for runner in runners), key=lambda run: run.manifest.scripts)
        targets = [script.target for _, script in longest.scripts()]
        fresh = budget - longest.manifest.parts[0].exposure["seen_targets"]
        agents = combined({runner.name: runner.run.manifest.sources.agent for runner in runners})
        while len(bets.alive) > 1 and self.played < budget:
            end = min(budget, self.played + next_round(self.played))
            if end > declared:
                # In stages, so that a short race does not spend the whole budget's targets.
                start, declared = declared, max(_FIRST_DECLARED, _DECLARED_GROWTH * declared)
                self._ledger.record(RACE, [Targets.of(targets[start:declared])], agent=agents, run_id=self.run_id)
            dropped = bets.observe([runners[entrant].scores(self.played, end) for entrant in bets.alive])
            self.played = end
            for entrant in dropped:
                self._listener.note(f"Dropped:  {runners[entrant].name}, after {end:,} sessions")
                self._retire(runners[entrant], fresh)
            self._listener.progress(end, budget, None)
        self._listener.progress(budget, budget, None)
        for entrant in bets.alive:
            self._retire(runners[entrant], fresh)
        race = self._result(bets, budget)
        write = partial(write_race, race, [runner.run for runner in runners])
        return msgspec.structs.replace(race, report=side_page(write, self._bench.settings.results, RACE, self.run_id))

    def _discard_unless_begun(self, run: Run) -> None:
        """A race whose entrants did not all start cannot be resumed, and its runs would only clutter the list."""
        if not self.begun:
            shutil.rmtree(run.folder, ignore_errors=True)

    def _retire(self, runner: Runner, fresh: int) -> None:
        """Its exposure was reckoned for the whole course, on which the fresh targets come first."""
        if runner.recording is not None:
            seen = max(0, self.played - fresh)
            exposure = runner.run.manifest.parts[0].exposure
            exposure |= {"targets": self.played, "seen_targets": seen} | (
                {} if seen else {"status": "fresh", "looks": 0}
            )
        runner.retire()

    def _result(self, bets: Bets, budget: int) -> Race:
        entrants = [
            Entrant(
                runner.name,
                runner.run.id,
                "dropped" if number not in bets.alive else "winner" if len(bets.alive) == 1 else "undecided",
                *runner.history[-1],
                round(float(bets.evidence[number]), 2),
                sum(runner.run.manifest.faults.values()),
                runner.history,
            )
            for number, runner in enumerate(self._runners)
        ]
        entrants.sort(key=lambda entrant: (entrant.status == "dropped", -entrant.sessions, -entrant.score))
        leader = self._runners[bets.alive[0]].run.manifest
        return Race(
            winner=entrants[0].name if len(bets.alive) == 1 else None,
            sessions=self.played,
            agent_sessions=sum(entrant.sessions for entrant in entrants) * len(leader.personas),
            budget=budget,
            entrants=entrants,
            exposure=msgspec.convert(leader.parts[0].exposure, Exposure),
            notes=[f"{runner.name}: {caveat}" for runner in self._runners for caveat in runner.run.manifest.caveats()],
        )


def _leave(recording: Recording, *error: Any) -> None:
    """Each run would add its own way to resume to the error, and the race has one for all."""
    with suppress(Interrupted, RunFailed):
        recording.__exit__(*error)
