"""How much of a set of sessions a project had seen before it played them."""

from typing import Literal

import msgspec

Status = Literal["public", "exposed", "fresh", "unseen"]


class Exposure(msgspec.Struct, frozen=True):
    """A first play of new targets is `fresh`; only a confirmation is `unseen`."""

    status: Status
    seen_targets: int
    """Targets that are in the ledger or the public set, by id or as a near-duplicate."""
    targets: int = 0
    public_targets: int = 0
    looks: int = 0
    """Earlier runs on much the same targets."""
    missing_events: int = 0
    """Events that the ledger refers to and does not hold. With any, more may have been seen."""

    def describe(self) -> str:
        """One line for a summary or report."""
        seen = f"{self.seen_targets:,} of {self.targets:,} targets"
        text = {
            "public": f"public: {self.public_targets:,} of {self.targets:,} targets are the public set's",
            "exposed": f"exposed: {seen} were seen before",
            "fresh": f"fresh: the first play of these {self.targets:,} targets",
            "unseen": f"unseen: none of these {self.targets:,} targets, nor a near-duplicate, was played before",
        }[self.status]
        if self.status in ("public", "exposed"):
            text += f"; look {self.looks + 1:,} at this data"
        if self.missing_events:
            text += f"; the ledger lacks {self.missing_events:,} of its events (see `footfall ledger`)"
        return text
