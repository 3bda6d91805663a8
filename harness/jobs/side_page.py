"""The page of a result that belongs to no single run: a comparison, a race or a confirmation."""

import logging
import re
from collections.abc import Callable
from pathlib import Path

from harness.report.text import safe
from protocol.errors import FootfallError

FOLDER = "pages"

_LONGEST_NAME = 200


def side_page(write: Callable[[Path], Path], results: str | Path, *words: str) -> str | None:
    """Write it into the results folder, under a name made of the words. A failure is only a warning."""
    name = re.sub(r"[^\w-]", "", "_".join(words), flags=re.ASCII)[:_LONGEST_NAME]
    try:
        return str(write(Path(results, FOLDER, f"{name}.html")))
    except FootfallError as error:
        logging.getLogger(__name__).warning("warning: the page was not written: %s", safe(error))
        return None
