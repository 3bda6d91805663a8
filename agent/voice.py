"""The words of a reply."""

import numpy as np
from numpy.typing import NDArray

from .dialogue.state import State
from .index.index import Index


def compose(
    index: Index, state: State, pool: NDArray[np.intp], question: str | None, slate: list[int], detailed: bool
) -> str:
    """What was found, then the question."""
    return "Here is my best match. " + (f"What matters to you in {question}?" if question else "")
