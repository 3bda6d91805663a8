"""How often data has been looked at, told from the few targets that each event keeps of it."""

from collections.abc import Iterable

import numpy as np

from harness.analysis.exposure.event import Event, Sketch
from harness.analysis.exposure.targets import Digests, Targets, among, pack, unpack

_SKETCH_SIZE = 32


def sketch_of(targets: Targets) -> Sketch:
    """The same sketch for the same targets in any order."""
    lowest = np.argsort(targets.ids)[:_SKETCH_SIZE]
    return Sketch(len(targets.ids), pack(targets.ids[lowest]), pack(targets.families[lowest]))


def count_looks(events: Iterable[Event], targets: Targets) -> int:
    """The events whose targets lay mostly among these, or held all of these."""
    ids, families = np.sort(targets.ids), np.sort(targets.families)
    return sum(any(_same_data(sketch, ids, families) for sketch in event.groups) for event in events)


def _same_data(sketch: Sketch, ids: Digests, families: Digests) -> bool:
    theirs = unpack(sketch.ids)
    if (among(theirs, ids) | among(unpack(sketch.families), families)).mean() >= 0.5:
        return True
    # The sketch holds every target of that event up to its own highest digest.
    checkable = ids if sketch.targets == len(theirs) else ids[: np.searchsorted(ids, theirs[-1], side="right")]
    return bool(len(checkable) and among(checkable, theirs).all())
