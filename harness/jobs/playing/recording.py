"""Plays a run's sessions into its folder. However that ends, what was played is kept."""

import contextlib
import shlex
from collections.abc import Iterator, Sequence
from time import monotonic
from types import TracebackType
from typing import BinaryIO, Self

import scipy.special  # noqa: F401 - loaded here, while the agent starts, and not when the run ends

from generators.persona import Persona
from harness.analysis.summary import summarise
from harness.hosting.source import digest_of
from harness.jobs.playing.beginning import Declare, begin_run, now
from harness.jobs.playing.bench import Bench
from harness.jobs.playing.choosing import Origin
from harness.jobs.playing.provenance import combined
from harness.jobs.playing.resuming import check_unchanged, redeclare
from harness.play.batch import Cast, Played, Task
from harness.play.early_stop import BrokenSetUp, vetted
from harness.store.planning import tally, unplayed
from harness.store.run import Run
from harness.store.shards import ShardWriter, lock_run
from protocol.errors import FootfallError, RunFailed


class Interrupted(KeyboardInterrupt):
    """Ctrl-C or SIGTERM during a run. The message has the command that resumes it."""


class Recording:
    """Use it in a `with` block, and call `finish` in there. Leaving it any other way marks the run as partial."""

    def __init__(self, bench: Bench, run: Run, personas: dict[str, Persona], lock: BinaryIO) -> None:
        self.bench, self.run = bench, run
        self.cast = Cast(personas, bench.settings.seed, bench.settings.explain)
        self._lock = lock
        self._writer = ShardWriter(run, bench.catalog.listings)
        self._total, self._done, self._score, self._reached = tally(run)
        """`_reached` is one more than the last position handed out."""
        self._tasks = unplayed(run)
        self._next = next(self._tasks, None)

    @classmethod
    def begin(
        cls,
        bench: Bench,
        kind: str,
        origins: Sequence[Origin],
        personas: Sequence[Persona],
        *,
        sealed: bool = False,
        declare: Declare | None = None,
    ) -> Self:
        """A new run, whose targets go into the ledger unless `declare` takes that over."""
        return cls(bench, *begin_run(bench, kind, origins, personas, sealed=sealed, declare=declare))

    @classmethod
    def resume(cls, bench: Bench, run: Run) -> Self:
        """Go on with a stored run. Raises `BadInput` if the agent, options, data or simulator changed."""
        personas = check_unchanged(bench, run)
        lock = lock_run(run.folder)
        try:
            if not run.manifest.sealed:
                redeclare(bench, run)
            bench.pool.usage.reads.add(run.manifest.provenance.agent_data)
            run.manifest.provenance.agent_data = bench.pool.usage.reads
            run.manifest.status, run.manifest.error = "running", None
            run.save()
            recording = cls(bench, run, personas, lock)
        except BaseException:
            lock.close()
            raise
        bench.listener.note(f"Resuming: {run.id}, {recording._done:,} of {recording._total:,} sessions played")
        return recording

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, frames: TracebackType | None
    ) -> None:
        manifest = self.run.manifest
        with self._lock:
            if manifest.status != "running":
                return
            manifest.status = "failed" if isinstance(error, Exception) else "interrupted"
            if isinstance(error, FootfallError):
                manifest.error = "The run could not finish." if manifest.sealed else str(error)
            with contextlib.suppress(FootfallError):  # A full disk must not hide the error that it caused.
                self._close()
        resume = f"footfall {manifest.kind} --resume {self.run.id}"
        if self.bench.settings.results != "results":
            resume += f" --results {shlex.quote(self.bench.settings.results)}"
        hint = f"What was played is kept. Finish the run with:\n  {resume}"
        if isinstance(error, KeyboardInterrupt):
            raise Interrupted(hint) from None
        if isinstance(error, RunFailed) and not isinstance(error, BrokenSetUp) and self._done:
            raise type(error)(f"{error}\n{hint}") from None

    def batches(self, *, until: int | None = None, seconds: float | None = None) -> Iterator[Played]:
        """Play and store the positions below `until`, starting no new one after `seconds`. Can be called again."""
        pool, manifest = self.bench.pool, self.run.manifest
        left = self._total - self._done
        if until is not None:
            left = min(left, max(1, until - self._reached) * len(manifest.personas) * manifest.trials)
        if self._next is None:
            return
        batches = pool.play(self._take(until, None if seconds is None else monotonic() + seconds), self.cast, left)
        with contextlib.closing(batches):
            for played in (
                batches if self._done else vetted(batches, list(self.bench.catalog.listings), whole_run=until is None)
            ):
                self._writer.add(played)
                self._done, self._score = self._done + played.count, self._score + played.score
                if played.reads is not None:
                    self.run.save()  # So that a resume after a kill knows what the agent has read.
                score = None if manifest.sealed or not self._done else self._score / self._done
                self.bench.listener.progress(self._done, self._total, score)
                yield played

    def play(self, *, until: int | None = None, seconds: float | None = None) -> None:
        """`batches`, for a caller that does not look at them."""
        for _ in self.batches(until=until, seconds=seconds):
            pass

    def finish(self) -> Run:
        """Complete the run. Positions that `until` or `seconds` kept from being played are no longer part of it."""
        manifest = self.run.manifest
        if self._next is not None:
            manifest.cut_from, kept = manifest.scripts, self._next.position
            for part in manifest.parts:
                if part.start + part.count > kept:
                    part.count = max(0, kept - part.start)
                    part.digest = digest_of([part.digest, part.count])
            manifest.parts = [part for part in manifest.parts if part.count]
            manifest.sources.sessions = combined({part.source: part.digest for part in manifest.parts})
            self.bench.listener.progress(self._done, self._done, None)
        self._close(complete=True)
        return self.run

    def _take(self, until: int | None, deadline: float | None) -> Iterator[Task]:
        """Stops only between positions, so that each has all its personas and trials."""
        while (task := self._next) is not None:
            if task.position >= self._reached:
                is_late = deadline is not None and self._reached > 0 and monotonic() > deadline
                if is_late or (until is not None and task.position >= until):
                    return
                self._reached = task.position + 1
            self._next = next(self._tasks, None)
            yield task

    def _close(self, *, complete: bool = False) -> None:
        manifest, usage = self.run.manifest, self.bench.pool.usage
        self._writer.flush()
        manifest.provenance.agent_data, edited = self.bench.data_read()
        manifest.sources.agent_data = manifest.provenance.agent_data.digest()
        manifest.edited_during_run = sorted({*manifest.edited_during_run, *edited})
        if complete or not manifest.sealed:
            summarise(self.run)
        manifest.checksum = self.run.checksum() if complete else None
        if usage.sessions_by_worker:
            speed, workers = manifest.performance, len(usage.sessions_by_worker)
            speed.startup_seconds, speed.memory_mb = usage.start_seconds, usage.memory / 2**20
            speed.workers, speed.on_ray, speed.lost_workers = workers, usage.on_ray, usage.lost_workers
            speed.play_seconds = usage.play_seconds
            speed.busy_share = usage.busy_seconds / (usage.play_seconds * workers)
        if usage.not_grown:
            manifest.notes.append(f"More workers could not start: {usage.not_grown}")
            self.bench.listener.note(manifest.notes[-1])
        manifest.finished_at = now()
        before, manifest.status = manifest.status, "complete" if complete else manifest.status
        try:
            self.run.save()
        except BaseException:
            manifest.status = before
            raise
