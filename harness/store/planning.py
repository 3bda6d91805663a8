"""Stores a run's scripts before anything plays, and reads back what is still to be played."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path

import numpy as np
import polars as pl

from generators.listing import Listing
from generators.script import Script
from harness.play.batch import Task, script_hash
from harness.store.run import Run
from harness.store.shards import write_shard
from harness.store.tables import ScriptRow
from protocol import jsontext

_SCRIPTS_PER_SHARD = 10_000


class Planner:
    """Writes scripts in shards, so that memory does not grow with their number."""

    def __init__(self, tables: Path, run_id: str, listings: Mapping[str, Listing]) -> None:
        self.count = 0
        self.case_personas: set[str] = set()
        self._tables, self._run_id, self._shards = tables, run_id, 0
        self._twins = Counter((listing.category, listing.card.hard, listing.card.soft) for listing in listings.values())
        self._unranked: defaultdict[str, list[Listing]] = defaultdict(list)
        for listing in listings.values():
            self._unranked[listing.category].append(listing)
        self._places: dict[str, int] = {}

    def add(self, source: str, scripts: Iterable[Script]) -> tuple[str, list[Listing]]:
        """Store the scripts. Returns their SHA256 and their distinct targets."""
        targets: dict[str, Listing] = {}
        digest, scripts = hashlib.sha256(), iter(scripts)
        with ThreadPoolExecutor(1) as aside:
            writing = aside.submit(lambda: None)
            while chunk := list(islice(scripts, _SCRIPTS_PER_SHARD)):
                rows = [self._row(position, source, script) for position, script in enumerate(chunk, self.count)]
                digest.update(b"".join([row.script.encode() for row in rows]))
                targets.update((script.target.id, script.target) for script in chunk)
                self.case_personas.update(row.case_persona for row in rows if row.case_persona)
                writing.result()
                writing = aside.submit(write_shard, self._tables, "scripts", self._shards, rows, self._run_id)
                self.count, self._shards = self.count + len(rows), self._shards + 1
            writing.result()
        return digest.hexdigest(), list(targets.values())

    def _place(self, target: Listing) -> int:
        if target.id not in self._places:
            ranked = sorted(self._unranked.pop(target.category), key=lambda listing: (-listing.popularity, listing.id))
            self._places.update((listing.id, place) for place, listing in enumerate(ranked, 1))
        return self._places[target.id]

    def _row(self, position: int, source: str, script: Script) -> ScriptRow:
        target = script.target
        return ScriptRow(
            *(position, script.sample_id, source, script.scenario),
            *(target.id, target.title, target.category, target.popularity),
            max(1, self._twins[target.category, script.card.hard, script.card.soft]),
            self._place(target),
            len(set(script.card.wishes)),
            script_hash(script),
            script.case.persona if script.case else None,
            jsontext.dumps(script).decode(),
        )


def unplayed(run: Run) -> Iterator[Task]:
    """The tasks that have no stored session, by position, so that personas and trials interleave."""
    personas, trials = run.manifest.personas, range(run.manifest.trials)
    done = _done(run, personas)
    for frame in run.script_shards("position", "source", "script_hash", "script", "case_persona"):
        for position, source, digest, script, pinned in frame.iter_rows():
            for column, persona in enumerate([pinned] if pinned else personas):
                for trial in trials:
                    if done is None or not done[position, column, trial]:
                        yield Task(position, source, digest, script, persona, trial)


def _done(run: Run, personas: Sequence[str]) -> "np.ndarray[tuple[int, ...], np.dtype[np.bool_]] | None":
    """One flag a task. A case has one persona, so it uses the first column, whichever persona that is."""
    if not run.shards("sessions"):
        return None
    done = np.zeros((run.manifest.scripts, len(personas), run.manifest.trials), np.bool_)
    pinned = run.scan("scripts").filter(pl.col("case_persona").is_not_null()).select("position").collect()["position"]
    column = pl.col("persona").replace_strict(personas, range(len(personas)), default=0, return_dtype=pl.Int64)
    column = pl.when(pl.col("position").is_in(pinned.implode())).then(0).otherwise(column)
    for path in run.shards("sessions"):
        keys = pl.scan_parquet(path, glob=False).select("position", column.alias("column"), "trial").collect()
        done[tuple(keys.to_numpy().T)] = True
    return done


def tally(run: Run) -> tuple[int, int, float, int]:
    """The number of tasks, how many are stored, the sum of their scores, and one more than their last position."""
    manifest = run.manifest
    cases = run.scan("scripts").select(pl.col("case_persona").count()).collect().item()
    total = (cases + (manifest.scripts - cases) * len(manifest.personas)) * manifest.trials
    stored = run.scan("sessions").select(pl.len(), pl.sum("score"), (pl.max("position") + 1).fill_null(0))
    done, score, reached = stored.collect().row(0)
    return total, done, score, reached
