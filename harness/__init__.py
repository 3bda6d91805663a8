"""footfall's Python API: each function is the command of that name. Each loads only when it is first used."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from protocol.errors import BadInput, FootfallError, RunFailed

if TYPE_CHECKING:
    from harness.jobs.run import run as run

__version__ = "0.1.0"

_JOBS = {
    "run": "run",
    "Listener": "listener",
    "RunResult": "result",
    "stress": "stress",
    "promote": "promote",
    "confirm": "confirm",
    "verify_confirmation": "confirm",
    "unseal": "confirm",
    "compare": "compare",
    "race": "race",
    "ledger": "ledger",
    "check": "check",
    "write_report": "pages",
    "replay": "replay",
    "runs": "runs",
    "open_run": "runs",
    "sql": "sql",
    "generate_catalog": "generate",
    "generate_sessions": "generate",
    "import_catalog": "import_catalog",
    "fetch": "fetch",
    "init": "init",
    "export": "export",
    "chat": "chat",
}

__all__ = ["BadInput", "FootfallError", "RunFailed", *_JOBS]


def __getattr__(name: str) -> Any:
    if name not in _JOBS:
        raise AttributeError(f"module 'harness' has no attribute {name!r}")
    return getattr(import_module(f"harness.jobs.{_JOBS[name]}"), name)
