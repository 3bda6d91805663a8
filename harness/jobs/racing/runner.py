"""One entrant of a race: its run, and its score on each session."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray

from harness.jobs.pages import write_pages
from harness.jobs.playing.recording import Recording
from harness.store.run import Run
from protocol.errors import RunFailed


class Runner:
    """With no `recording`, its run is complete, and a resumed race only reads it."""

    def __init__(self, name: str, run: Run, recording: Recording | None) -> None:
        self.name, self.run, self.recording = name, run, recording
        self.history: list[tuple[int, float]] = []
        stored = run.scan("sessions").select("position", "score").collect()
        self._totals = np.zeros(run.manifest.scripts)
        np.add.at(self._totals, stored["position"].to_numpy(), stored["score"].to_numpy())

    def scores(self, start: int, end: int) -> NDArray[np.float64]:
        """Play up to `end`. Returns each of these sessions' mean over the personas."""
        with named(self.name):
            for played in self.recording.batches(until=end) if self.recording else ():
                for row in played.session_rows():
                    self._totals[row.position] += row.score
        # Rounded, so that the order in which personas finished cannot break a tie between entrants.
        means = (self._totals[:end] / len(self.run.manifest.personas)).round(9)
        self.history.append((end, round(float(means.mean()), 6)))
        return means[start:]

    def retire(self) -> None:
        """Complete the run, and stop its agent."""
        if self.recording is not None:
            self.recording.finish()
            self.recording.bench.pool.close()
            write_pages(self.run, self.recording.bench.settings.results)
            self.recording = None


@contextmanager
def named(name: str) -> Iterator[None]:
    """Says in an error which entrant it is about."""
    try:
        yield
    except RunFailed as error:
        raise RunFailed(f"{name}: {error}") from None
