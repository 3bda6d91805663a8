"""The exposure ledger: a folder of immutable events, meant to be committed."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import numpy as np

from harness.analysis.exposure.event import FORMAT, Event, read_event, write_event
from harness.analysis.exposure.looks import count_looks, sketch_of
from harness.analysis.exposure.status import Exposure, Status
from harness.analysis.exposure.targets import Digests, Mask, Targets, among, pack, unpack
from protocol.errors import BadInput

FOLDER = "footfall-ledger"
WRITE_OFF = "write-off"


class Ledger:
    """What a project has seen. Each call takes in what other commands have written since the last."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._paths: dict[str, Path] = {}
        self._events: dict[str, Event] = {}

    @classmethod
    def find(cls, *, results: str | Path, demo: bool) -> "Ledger":
        """The ledger of the project that the working directory is in. The demo's stays with its runs."""
        return cls((Path(results).absolute() if demo else _project_folder(Path.cwd())) / FOLDER)

    def events(self) -> dict[Path, Event]:
        """Every event by its file, oldest first. Raises `BadInput` if one is damaged."""
        known = set(self._paths.values())
        for path in self._files():
            if path not in known:
                digest, event = read_event(path)
                self._paths[digest], self._events[digest] = path, event
        ordered = sorted(self._events.items(), key=lambda item: item[1].at)
        return {self._paths[digest]: event for digest, event in ordered}

    def missing(self) -> list[str]:
        """The digests of events that others refer to, but that are neither here nor written off."""
        events = self.events().values()
        return sorted({digest for event in events for digest in event.after} - {*self._events, *self.written_off()})

    def written_off(self) -> list[str]:
        """The digests of events that the user gave up as lost, and that have not come back."""
        events = [event for event in self.events().values() if event.purpose == WRITE_OFF]
        return sorted({digest for event in events for digest in event.details["lost"]} - set(self._events))

    def seen(self, targets: Targets) -> Mask:
        """Which targets are public or in the ledger, by id or by family."""
        ids, families = self._known()
        direct = targets.public | among(targets.ids, ids) | among(targets.families, families)
        # A seen product may have been retitled since, and so have new near-duplicates.
        return among(targets.families, np.sort(targets.families[direct]))

    def exposure(self, targets: Targets) -> Exposure:
        """The standing of these targets. Ask before recording them."""
        count, seen, public = len(targets.ids), int(self.seen(targets).sum()), int(targets.public.sum())
        status: Status = "public" if 2 * public > count else "exposed" if seen else "fresh"
        looks = count_looks(self._events.values(), targets) if seen else 0
        if status == "exposed" and 2 * (seen - public) >= count:
            looks = max(looks, 1)
        return Exposure(status, seen, count, public, looks, len(self.missing()) + len(self.written_off()))

    def record(
        self,
        purpose: str,
        groups: Sequence[Targets] = (),
        *,
        agent: str = "",
        run_id: str = "",
        details: Mapping[str, Any] | None = None,
    ) -> Path:
        """Write an event for these groups of targets, and return its file. A resumed run adds no second event."""
        groups = [group for group in groups if len(group.ids)]
        ids, families = self._known()
        new_ids = _new([group.ids for group in groups], ids)
        new_families = _new([group.families for group in groups], families)
        if run_id and not new_ids and not new_families:
            for digest, event in self._events.items():
                if (event.purpose, event.run_id) == (purpose, run_id):
                    return self._paths[digest]
        now = datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
        latest = set(self._events) - {digest for event in self._events.values() for digest in event.after}
        sketches = tuple(map(sketch_of, groups))
        after = tuple(sorted(latest))
        event = Event(FORMAT, now, purpose, agent, run_id, after, dict(details or {}), sketches, new_ids, new_families)
        return write_event(self.folder, event)

    def _known(self) -> tuple[Digests, Digests]:
        events = self.events().values()
        ids = unpack(b"".join(event.new_ids for event in events))
        families = unpack(b"".join(event.new_families for event in events))
        return np.sort(ids), np.sort(families)

    def _files(self) -> list[Path]:
        try:
            return [path for path in self.folder.iterdir() if path.suffix == ".json" and not path.name.startswith(".")]
        except FileNotFoundError:
            return []
        except OSError as error:
            raise BadInput(f"cannot read the exposure ledger {self.folder}: {error.strerror}.") from None


def _new(groups: list[Digests], known: Digests) -> bytes:
    digests = np.sort(np.concatenate([known[:0], *groups]))
    return pack(digests[(np.diff(digests, prepend=-1) != 0) & ~among(digests, known)])


def _project_folder(start: Path) -> Path:
    """The nearest folder with a ledger, up to the project's root, so that a sub-folder starts no empty one."""
    folders = [start, *start.parents]
    for depth, folder in enumerate(folders):
        if (folder / ".git").exists() or (folder / "footfall.toml").exists():
            return next((inner for inner in folders[:depth] if (inner / FOLDER).exists()), folder)
    return start
