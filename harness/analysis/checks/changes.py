"""The changes that must make no difference to an agent."""

import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from harness.analysis.checks.contrast import MOST_REPEATS, Arm
from harness.analysis.checks.lab import USUAL, Setup
from protocol.errors import RunFailed

HASH_SEEDS = (1, 2, 3)


class Ground(NamedTuple):
    """What the changes are made from."""

    sessions: int
    scratch: Path
    catalog: Path
    beside: list[Path]
    """The files in or under the catalog's folder that the agent read."""


class Change(NamedTuple):
    """`lengths` holds each arm's length as a multiple of the number of sessions."""

    detail: str
    arms: Callable[[Ground], Iterator[Arm]]
    lengths: tuple[int, ...] = (1,)

    def most_passes(self) -> int:
        """How many times it could play each session."""
        return sum(length + MOST_REPEATS * (length + 1) for length in self.lengths)


def _other_order(ground: Ground) -> Iterator[Arm]:
    """Backwards gives each session other forerunners. Forwards again has it follow itself too."""
    forwards = range(ground.sessions)
    yield Arm("After other sessions", USUAL, [*reversed(forwards), *forwards])


def _other_hash_seeds(ground: Ground) -> Iterator[Arm]:
    for seed in HASH_SEEDS:
        yield Arm(f"With PYTHONHASHSEED={seed}", Setup(hash_seed=seed), range(ground.sessions))


def _other_folder(ground: Ground) -> Iterator[Arm]:
    folder = ground.scratch / "elsewhere"
    folder.mkdir()
    yield Arm("From an empty folder", Setup(folder=folder), range(ground.sessions))


def _other_rows(ground: Ground) -> Iterator[Arm]:
    """The control is a copy too, or an agent that minds where the catalog lies would seem to mind its order."""
    rows = [row + b"\n" for row in ground.catalog.read_bytes().splitlines()]
    reversed_copy, copy = _copy(ground, "reversed", rows[::-1]), _copy(ground, "unchanged", rows)
    yield Arm("With the rows reversed", Setup(catalog=reversed_copy), range(ground.sessions), Setup(catalog=copy))


def _copy(ground: Ground, name: str, rows: list[bytes]) -> Path:
    """The files beside it are copied and not linked, since the agent may rebuild them from what it is given."""
    catalog = ground.scratch / name / ground.catalog.name
    try:
        catalog.parent.mkdir()
        for file in ground.beside:
            target = catalog.parent / file.relative_to(ground.catalog.parent)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(file, target)
        catalog.write_bytes(b"".join(rows))
    except OSError as error:
        raise RunFailed(
            f"cannot copy the catalog to {catalog}: {error.strerror}. Set TMPDIR to a roomier place."
        ) from None
    return catalog


CHANGES = {
    "session_leak": Change("a session's replies depend on the sessions before it", _other_order, (2,)),
    "hash_seed": Change("the replies depend on Python's hash seed", _other_hash_seeds, (1,) * len(HASH_SEEDS)),
    "row_order": Change("the replies depend on the order of the catalog's rows", _other_rows),
    "working_directory": Change("the agent depends on the folder that it is started from", _other_folder),
}
