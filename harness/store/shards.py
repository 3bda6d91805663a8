"""Writes a run's traces as immutable Parquet shards. Only the process that holds the run's lock does."""

import fcntl
import io
import os
from collections.abc import Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from time import monotonic, sleep
from typing import BinaryIO

import msgspec

from generators.listing import Listing
from harness.play.batch import Played
from harness.store.files import replacing
from harness.store.manifest import FORMAT
from harness.store.run import LOCK, SEALED, Run
from harness.store.tables import ProductRow, frame_of
from protocol.errors import BadInput

_SHARD_BYTES = 16 * 2**20
_SHORTEST_WAIT, _LONGEST_WAIT = 1.0, 60.0
_LOCK_TRIES = 20


def lock_run(folder: Path) -> BinaryIO:
    """Hold the run until the returned file is closed or this process ends."""
    file = (folder / LOCK).open("ab")
    for _ in range(_LOCK_TRIES):
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            sleep(0.01)  # A reader holds the lock for an instant, to see whether the run is alive.
        else:
            return file
    file.close()
    raise BadInput(f"another command is playing the run {folder.name}. Wait for it, or stop it first.")


def write_shard(tables: Path, table: str, number: int, rows: bytes | Sequence[msgspec.Struct], run_id: str) -> None:
    """The file reaches the disk before its name does, so that a power cut leaves no half of one."""
    content = io.BytesIO()
    frame = frame_of(table, rows, run_id)
    frame.write_parquet(content, compression_level=1, metadata={"footfall_format": str(FORMAT)})
    with replacing(tables / table / f"{number:06d}.{SEALED if tables.name == SEALED else 'parquet'}") as file:
        file.write(content.getbuffer())
        file.flush()
        os.fsync(file.fileno())


class ShardWriter:
    """Gathers batches and writes them from a thread of its own, which Ctrl-C does not reach."""

    def __init__(self, run: Run, listings: Mapping[str, Listing]) -> None:
        self._run, self._listings = run, listings
        self._number = max((int(path.stem) + 1 for path in run.shards("sessions")), default=0)
        for path in list(run.tables.glob("*/*")):
            unfinished = (
                path.parent.name in ("turns", "products") and path.stem.isdigit() and int(path.stem) >= self._number
            )
            if unfinished or path.suffix == ".draft":
                path.unlink()
        self._shown = set(run.scan("products").select("id").collect()["id"]) if self._number else set()
        self._batches: list[Played] = []
        self._bytes = 0
        self._began = self._written_at = monotonic()
        self._thread = ThreadPoolExecutor(1, "footfall-shards")
        self._writing: Future[None] | None = None

    def add(self, played: Played) -> None:
        """A long run writes less often, so that it makes few files and still loses little to a kill."""
        if played.count:
            self._batches.append(played)
            self._bytes += len(played.turns)
        now = monotonic()
        wait = min(_LONGEST_WAIT, max(_SHORTEST_WAIT, (now - self._began) / 10))
        if self._bytes > _SHARD_BYTES or now - self._written_at > wait:
            self._hand_over()

    def flush(self) -> None:
        """Return once all is on the disk."""
        self._hand_over()
        self._await_writing()

    def _hand_over(self) -> None:
        self._await_writing()
        batches, self._batches, self._bytes, self._written_at = self._batches, [], 0, monotonic()
        if batches:
            self._writing = self._thread.submit(self._write, batches)

    def _await_writing(self) -> None:
        if self._writing is not None:
            self._writing.result()

    def _write(self, batches: list[Played]) -> None:
        tables, run_id = self._run.tables, self._run.id
        new = sorted(set().union(*(played.shown for played in batches)) - self._shown)
        if new:
            listings = map(self._listings.__getitem__, new)
            rows = [ProductRow(item.id, item.title, item.category, item.price, item.mentions) for item in listings]
            write_shard(tables, "products", self._number, rows, run_id)
        write_shard(tables, "turns", self._number, b"".join(played.turns for played in batches), run_id)
        write_shard(tables, "sessions", self._number, b"".join(played.sessions for played in batches), run_id)
        self._shown.update(new)
        self._number += 1
