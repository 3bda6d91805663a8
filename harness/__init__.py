"""footfall's Python API: each function is the command of that name. Each loads only when it is first used."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from protocol.errors import BadInput, FootfallError, RunFailed

if TYPE_CHECKING:
    from harness.analysis.confirming.results import Forecast as Forecast
    from harness.jobs.chat import chat as chat
    from harness.jobs.check import check as check
    from harness.jobs.compare import compare as compare
    from harness.jobs.confirm import confirm as confirm
    from harness.jobs.confirm import unseal as unseal
    from harness.jobs.confirm import verify_confirmation as verify_confirmation
    from harness.jobs.export import export as export
    from harness.jobs.fetch import fetch as fetch
    from harness.jobs.generate import generate_catalog as generate_catalog
    from harness.jobs.generate import generate_sessions as generate_sessions
    from harness.jobs.import_catalog import import_catalog as import_catalog
    from harness.jobs.init import init as init
    from harness.jobs.ledger import ledger as ledger
    from harness.jobs.pages import write_report as write_report
    from harness.jobs.playing.listener import Listener as Listener
    from harness.jobs.playing.result import DryRun as DryRun
    from harness.jobs.playing.result import RunResult as RunResult
    from harness.jobs.promote import promote as promote
    from harness.jobs.race import race as race
    from harness.jobs.replay import replay as replay
    from harness.jobs.run import run as run
    from harness.jobs.runs import open_run as open_run
    from harness.jobs.runs import runs as runs
    from harness.jobs.sql import sql as sql
    from harness.jobs.stress import stress as stress

__version__ = "0.1.0"

_JOBS = {
    "run": "run",
    "Listener": "playing.listener",
    "RunResult": "playing.result",
    "DryRun": "playing.result",
    "Forecast": "confirm",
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
