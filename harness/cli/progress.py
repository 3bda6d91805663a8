"""Notes and progress on standard error: a bar in a terminal, an occasional line in a log."""

import sys
from datetime import timedelta
from time import monotonic
from typing import TYPE_CHECKING, Self

from harness.cli.terminal import note
from harness.jobs.playing.listener import Listener

if TYPE_CHECKING:
    from rich.progress import Progress

_LOG_SECONDS = 20


class TerminalListener(Listener):
    """Use it in a `with` block, which takes the bar away again."""

    def __init__(self) -> None:
        self._bar: Progress | None = None
        self._first: tuple[float, int] | None = None
        self._logged = monotonic()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._end()

    def note(self, text: str) -> None:
        note(text)

    def progress(self, done: int, total: int, score: float | None) -> None:
        if done >= total:
            self._end()
            return
        now = monotonic()
        self._first = began, before = self._first or (now, done)
        words = [f"{done:,}/{total:,} sessions", *([] if score is None else [f"score {score:.3f}"])]
        if done > before:
            words.append(f"{timedelta(seconds=round((now - began) * (total - done) / (done - before)))} left")
        if sys.stderr.isatty():
            bar = self._bar = self._bar or _new_bar()
            bar.update(bar.task_ids[0], completed=done, total=total, description="  ".join(words))
        elif now - self._logged > _LOG_SECONDS:
            self._logged = now
            note(", ".join(words))

    def _end(self) -> None:
        if self._bar is not None:
            self._bar.stop()
        self._bar = self._first = None


def _new_bar() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress

    bar = Progress(
        BarColumn(), "{task.description}", console=Console(stderr=True), transient=True, redirect_stdout=False
    )
    bar.add_task("")
    bar.start()
    return bar
