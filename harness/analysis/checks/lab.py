"""Plays sessions one by one, in a given order, on a newly started agent."""

from collections import defaultdict
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from harness.hosting.reads import Reads
from harness.play.batch import Cast, Task
from harness.play.pool import Pool
from harness.play.rows import SessionRow, TurnRow
from protocol.errors import FootfallError


class Setup(NamedTuple):
    """How the agent is started. The defaults are those of `footfall run`."""

    hash_seed: int = 0
    folder: Path | None = None
    catalog: Path | None = None


USUAL = Setup()


class Outcome(NamedTuple):
    """One session as played."""

    session: SessionRow
    turns: list[TurnRow]
    memory: int
    """The agent's resident bytes afterwards."""


class CannotStart(Exception):
    """The agent does not start in an unusual set-up."""


class Lab:
    """`open_pool` gives a pool of one seat that has not started. What happens in the usual set-up is kept."""

    def __init__(self, open_pool: Callable[[Setup], Pool], cast: Cast, expose: Callable[[list[Task]], None]) -> None:
        self.outcomes: list[Outcome] = []
        self.reads: defaultdict[Setup, Reads] = defaultdict(Reads)
        self._open_pool, self._cast, self._expose = open_pool, cast, expose

    def play(self, setup: Setup, tasks: Iterable[Task]) -> Generator[Outcome]:
        """Each session starts only when it is asked for. Closing the generator stops the agent."""
        tasks = list(tasks)
        with closing(self._open_pool(setup)) as pool:
            try:
                pool.start()
            except FootfallError as error:
                if setup == USUAL:
                    raise
                raise CannotStart(str(error)) from None
            self._expose(tasks)
            for task in tasks:
                [played] = pool.play([task], self._cast, 1)
                self.reads[setup].add(pool.usage.reads)
                outcome = Outcome(played.session_rows()[0], played.turn_rows(), played.memory)
                if setup == USUAL:
                    self.outcomes.append(outcome)
                yield outcome
