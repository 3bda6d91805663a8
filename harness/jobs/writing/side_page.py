"""The page of a result that belongs to no single run: a comparison, a race or a confirmation."""

import re
from collections.abc import Callable
from pathlib import Path

from harness.jobs.pages import as_warning

FOLDER = "pages"

_LONGEST_NAME = 200


def side_page(write: Callable[[Path], Path], results: str | Path, *words: str) -> str | None:
    """Write it into the results folder, under a name made of the words. A failure is only a warning."""
    name = re.sub(r"[^\w-]", "", "_".join(words), flags=re.ASCII)[:_LONGEST_NAME]
    with as_warning("the page"):
        return str(write(Path(results, FOLDER, f"{name}.html")))
    return None
