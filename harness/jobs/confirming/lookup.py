"""What is already known of the agent in hand: its answer, its unfinished confirmation, its development scores."""

from pathlib import Path

from generators.persona import OFFICIAL, load_persona
from harness.analysis.confirming.history import CONFIRM, Answer, answers
from harness.analysis.confirming.results import Verification
from harness.analysis.exposure.ledger import Ledger
from harness.jobs.playing.bench import Bench
from harness.jobs.playing.provenance import agent_changes
from harness.store.finding import list_runs
from harness.store.manifest import Group, Provenance, Sources
from harness.store.run import Run

_BIASED_CHOICES = {"failed_in", "scenario"}


def stored_answer(bench: Bench, ledger: Ledger) -> tuple[Path, Answer] | None:
    """The first answer for this agent, catalog, dataset and simulator, and the file that holds it."""
    for path, answer in answers(ledger).items():
        sources = Sources(**answer.confirmation.sources)
        if answer.sound and _same_question(bench, sources, answer.provenance, answer.dataset_digest):
            return path, answer
    return None


def unfinished_run(bench: Bench, ledger: Ledger) -> Run | None:
    """A sealed confirmation of this agent and data that has no answer yet."""
    answered = {answer.confirmation.run_id for answer in answers(ledger).values()}
    for run in list_runs(bench.settings.results, sealed=True)[0]:
        manifest = run.manifest
        is_open = manifest.kind == CONFIRM and manifest.sealed and run.id not in answered
        is_sound = not manifest.edited_during_run
        if (
            is_open
            and is_sound
            and _same_question(bench, manifest.sources, manifest.provenance, manifest.dataset_digest)
        ):
            run.check()
            return run
    return None


def development_groups(bench: Bench) -> list[tuple[Run, Group]]:
    """This agent's newest official score on the public set, on another dataset and on generated sessions."""
    newest: dict[str, tuple[Run, Group]] = {}
    for run in reversed(list_runs(bench.settings.results)[0]):
        manifest = run.manifest
        if manifest.kind == CONFIRM or manifest.caveats() or _BIASED_CHOICES & manifest.settings.keys():
            continue
        for group in manifest.groups:
            kind = "public" if group.exposure.get("status") == "public" else group.source
            is_wanted = group.persona == OFFICIAL and kind not in newest
            if is_wanted and _same_agent(bench, manifest.sources, manifest.provenance):
                newest[kind] = run, group
    return list(newest.values())


def development_scores(bench: Bench) -> list[float]:
    """The session scores of the newest of `development_groups`, if there is one."""
    for run, group in development_groups(bench):
        return run.scan("sessions").filter(source=group.source, persona=group.persona).collect()["score"].to_list()
    return []


def verify(bench: Bench, known: list[Answer]) -> Verification:
    """Whether any of these answers is for the agent in hand; if none is, how it differs from the last."""
    found = Verification(False, None, ["the ledger holds no finished confirmation"])
    for answer in known:
        differences = agent_changes(answer.provenance, bench)
        if not answer.sound:
            differences.append("that confirmation is void: its agent was edited as it played, or opened the answers")
        if not bench.source.reusable:
            differences.append("the service declares no version, so nothing shows that it is the same")
        found = Verification(not differences, answer.confirmation.run_id, differences)
        if found.verified:
            break
    return found


def _same_question(bench: Bench, sources: Sources, provenance: Provenance, dataset_digest: str | None) -> bool:
    return (
        dataset_digest == (bench.dataset and bench.dataset.digest)
        and provenance.simulators[OFFICIAL] == load_persona(OFFICIAL).digest
        and bench.source.reusable
        and _same_agent(bench, sources, provenance)
    )


def _same_agent(bench: Bench, sources: Sources, provenance: Provenance) -> bool:
    hashes_agree = (sources.agent, sources.catalog) == (bench.source.digest, bench.catalog.digest)
    return hashes_agree and not agent_changes(provenance, bench)
