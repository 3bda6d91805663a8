"""The kinds of finding, and what a check returns."""

from typing import Any

import msgspec

REMEDIES = {
    "contract": "Return a dict with message, ask_attribute, recommendations and optionally usage, as the contract "
    "words them. The evaluator reads anything else leniently or as an empty turn, and says nothing.",
    "exception": "Mend the cause. The evaluator counts an exception as an empty turn, and shows no error.",
    "nondeterministic": "Seed each random choice from what the session has said, and never from the clock or the "
    "session id. For a model that cannot be pinned, measure the noise with `footfall run --trials 3`.",
    "hash_seed": "Sort a set before you iterate over it, break ties by product id, and use hashlib or zlib.crc32 in "
    "place of hash().",
    "session_leak": "Keep state under the session id and make it afresh in reset(). That includes a random "
    "generator: one that is seeded only at start-up carries each session over to the next.",
    "row_order": "Break ties by product id, and take nothing from a row's place in the file. The order can give "
    "away the public targets, and says nothing of any others.",
    "reads_labels": "Do not open sessions files or stored results while the agent runs. They hold the answers.",
    "working_directory": "Find files from Path(__file__).parent or from the catalog's path, and give options "
    "absolute paths.",
    "network": "Ship models and data with the agent, so that it works where there is no network.",
    "memory_growth": "The kit never says that a session is over. Drop old sessions in reset(), and bound every cache.",
    "slow": "Move work from respond() to the constructor and profile what is left, or raise --max-latency or "
    "--turn-timeout.",
}
KINDS = tuple(REMEDIES)


class Finding(msgspec.Struct, frozen=True):
    """`detail` is one sentence, and `evidence` shows it."""

    kind: str
    detail: str
    evidence: str
    remedy: str


def finding(kind: str, detail: str, evidence: str = "") -> Finding:
    """A finding with its kind's remedy."""
    return Finding(kind, detail, evidence.rstrip(), REMEDIES[kind])


class CheckResult(msgspec.Struct, kw_only=True):
    """A kind that is in none of `findings`, `waived` and `unchecked` was looked for and not found."""

    findings: list[Finding] = []
    waived: list[Finding] = []
    unchecked: dict[str, str] = {}
    """Why a kind could not be judged."""
    notes: list[str] = []
    sessions: int = 0
    """The distinct sessions that were compared."""
    calls: int = 0

    @property
    def passed(self) -> bool:
        return not self.findings

    def to_json(self) -> dict[str, Any]:
        """What `--json` prints."""
        return {"passed": self.passed, **msgspec.to_builtins(self)}
