"""Confirmations as the ledger keeps them. The answer is there too, so that it outlives the run."""

from pathlib import Path

import msgspec
from msgspec.structs import replace

from harness.analysis.confirming.results import Confirmation, Earlier
from harness.analysis.exposure.ledger import Ledger
from harness.analysis.exposure.targets import Targets
from harness.store.manifest import Manifest, Provenance

CONFIRM, ANSWER, UNSEAL = "confirm", "answer", "unseal"


class Answer(msgspec.Struct, frozen=True):
    """A finished confirmation, with what is needed to know its agent and data again."""

    confirmation: Confirmation
    provenance: Provenance
    dataset_digest: str | None
    sound: bool
    """False if the agent was edited while it played, or opened the answers."""


def record_start(ledger: Ledger, manifest: Manifest, targets: list[Targets]) -> Path:
    """Spend the targets."""
    details = {"agent": manifest.agent, "sessions": manifest.scripts}
    return ledger.record(CONFIRM, targets, agent=manifest.sources.agent, run_id=manifest.run_id, details=details)


def record_answer(ledger: Ledger, manifest: Manifest, confirmation: Confirmation) -> Path:
    """Keep the result, less this machine's folders."""
    provenance = replace(
        manifest.provenance, agent=replace(manifest.provenance.agent, home="", paths={}), command="", folder=""
    )
    answer = Answer(replace(confirmation, path=""), provenance, manifest.dataset_digest, not manifest.caveats())
    details = msgspec.to_builtins(answer)
    return ledger.record(ANSWER, agent=manifest.sources.agent, run_id=manifest.run_id, details=details)


def answers(ledger: Ledger) -> dict[Path, Answer]:
    """The finished confirmations by their files, oldest first."""
    events = ledger.events().items()
    return {path: msgspec.convert(event.details, Answer) for path, event in events if event.purpose == ANSWER}


def confirmations(ledger: Ledger) -> list[Confirmation]:
    """The results of the finished confirmations, oldest first."""
    return [answer.confirmation for answer in answers(ledger).values()]


def earlier(ledger: Ledger) -> list[Earlier]:
    """Every confirmation that began, oldest first, so that none can be quietly dropped."""
    events = ledger.events().values()
    finished = {confirmation.run_id: confirmation for confirmation in confirmations(ledger)}
    unsealed = {event.run_id for event in events if event.purpose == UNSEAL}
    found = []
    for event in {event.run_id: event for event in events if event.purpose == CONFIRM}.values():
        done = finished.get(event.run_id)
        uniform, weighted = (done.uniform, done.weighted) if done else (None, None)
        agent, sessions = event.details["agent"], event.details["sessions"]
        found.append(
            Earlier(event.run_id, event.at, agent, event.agent, sessions, uniform, weighted, event.run_id in unsealed)
        )
    return found
