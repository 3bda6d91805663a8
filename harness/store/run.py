"""One stored run, for reading."""

import fcntl
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from harness.store.files import write_file
from harness.store.manifest import FORMAT, Manifest
from protocol import jsontext
from protocol.errors import BadInput

if TYPE_CHECKING:
    import polars as pl

    from generators.script import Script

MANIFEST = "manifest.json"
LOCK = ".lock"
REPORT = "report.html"
SEALED = "sealed"
"""The folder and the ending of a sealed run's shards, so that no search for Parquet files comes upon them."""
TABLES = ("scripts", "sessions", "turns", "products")

_SHARD = re.compile(rf"\d+\.(parquet|{SEALED})")


class Unreadable(BadInput):
    """A run that is damaged, or that a newer footfall wrote."""

    def __init__(self, folder: Path, problem: str, *, is_newer: bool = False) -> None:
        remedy = "Upgrade footfall to open it." if is_newer else "Restore it from a copy, or delete its folder."
        super().__init__(f"{folder}: {problem}. {remedy}")
        self.folder, self.problem, self.is_newer = folder, problem, is_newer


@dataclass
class Run:
    """Every table has a `run_id` column. A sealed run keeps its tables in a folder of their own."""

    folder: Path
    manifest: Manifest

    @classmethod
    def open(cls, folder: Path) -> "Run":
        """Read the manifest alone. Raises `Unreadable`."""
        try:
            fields = jsontext.loads((folder / MANIFEST).read_bytes())
            if fields["format"] > FORMAT:
                raise Unreadable(
                    folder, f"its format is version {fields['format']}, and this footfall reads {FORMAT}", is_newer=True
                )
            manifest = msgspec.convert(fields, Manifest)
        except Unreadable:
            raise
        except (OSError, ValueError, TypeError, KeyError, RecursionError) as error:
            raise Unreadable(folder, f"{MANIFEST} cannot be read ({getattr(error, 'strerror', error)})") from None
        if manifest.status == "running" and not is_locked(folder):
            manifest.status = "interrupted"
        return cls(folder.absolute(), manifest)

    @property
    def id(self) -> str:
        return self.manifest.run_id

    @property
    def report(self) -> Path:
        return self.folder / REPORT

    @property
    def tables(self) -> Path:
        """The folder that holds a folder of shards for each table."""
        return self.folder / SEALED if (self.folder / SEALED).is_dir() else self.folder

    def save(self) -> None:
        """Write the manifest."""
        write_file(self.folder / MANIFEST, jsontext.dumps(self.manifest))

    def unseal(self) -> None:
        """Move the tables to where every reader finds them."""
        if (sealed := self.folder / SEALED).is_dir():
            for path in list(sealed.glob(f"*/*.{SEALED}")):
                path.rename(path.with_suffix(".parquet"))
            for table in sealed.iterdir():
                table.rename(self.folder / table.name)
            sealed.rmdir()
        self.manifest.sealed = False
        self.save()

    def shards(self, table: str) -> list[Path]:
        """The table's files. Turns count only once their sessions' shard is there, which is written last."""
        paths = sorted(path for path in (self.tables / table).glob("*") if _SHARD.fullmatch(path.name))
        if table == "turns":
            committed = {path.name for path in self.shards("sessions")}
            return [path for path in paths if path.name in committed]
        return paths

    def table_bytes(self, table: str) -> int:
        return sum(path.stat().st_size for path in self.shards(table))

    def is_intact(self) -> bool:
        """Whether no shard has gone or shrunk since the run last ended. Opens none."""
        return all(self.table_bytes(table) >= size for table, size in self.manifest.table_bytes.items())

    def checksum(self) -> int:
        total = 0
        for path in (path for table in TABLES for path in self.shards(table)):
            total = zlib.crc32(path.read_bytes(), total)
        return total

    def verify(self) -> None:
        """`check`, and also read every byte of a complete run, so that nothing is concluded from altered traces."""
        self.check()
        if self.manifest.status == "complete" and self.checksum() != self.manifest.checksum:
            raise Unreadable(self.folder, "its Parquet files are damaged: they are not the ones that the run wrote")

    def check(self) -> None:
        """Raise `Unreadable` if a shard is missing or cut short. Reads only the last bytes of each."""
        for path in (path for table in TABLES for path in self.shards(table)):
            with path.open("rb") as file:
                file.seek(max(0, path.stat().st_size - 4))
                if file.read() != b"PAR1":
                    raise Unreadable(self.folder, f"{path.parent.name}/{path.name} is damaged")
        if not self.is_intact():
            raise Unreadable(self.folder, "some of its Parquet files are missing")

    def scan(self, table: str) -> "pl.LazyFrame":
        """`scripts`, `sessions`, `turns` or `products`, in no fixed order."""
        import polars as pl

        from harness.store.tables import frame_of

        paths = self.shards(table)
        frame = pl.scan_parquet(paths, glob=False) if paths else frame_of(table, b"", self.id).lazy()
        return frame.filter(pl.col("position") < self.manifest.scripts) if table == "scripts" else frame

    def script_shards(self, *columns: str) -> Iterator["pl.DataFrame"]:
        """The planned sessions in order, a shard at a time."""
        import polars as pl

        for path in self.shards("scripts"):
            frame = pl.read_parquet(path, glob=False, columns=list({"position", *columns}))
            yield frame.filter(pl.col("position") < self.manifest.scripts).select(columns)

    def scripts(self, source: str | None = None) -> Iterator[tuple[int, "Script"]]:
        """Each position with its script, of one source or of all."""
        from generators.script import Script

        for frame in self.script_shards("position", "source", "script"):
            for position, origin, text in frame.iter_rows():
                if source in (None, origin):
                    yield position, jsontext.loads_as(text, Script)


def is_locked(folder: Path) -> bool:
    """Whether a living command is playing the run in this folder."""
    try:
        with (folder / LOCK).open("rb") as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False
