"""Plays a confirmation under seal, and reads its totals."""

from collections.abc import Sequence

import msgspec

from generators.listing import Listing
from generators.persona import OFFICIAL, load_persona
from generators.public_set import PUBLIC_SHARES
from generators.sessions import make_sessions
from harness.analysis.confirming.history import CONFIRM, record_start
from harness.analysis.confirming.results import Confirmation, Stratum
from harness.analysis.confirming.scores import coverage_notes, gap_to, weighted_score
from harness.analysis.confirming.split import Split, catalog_shares, check_unseen
from harness.analysis.exposure.ledger import Ledger
from harness.analysis.exposure.reserve import stratum_shares
from harness.analysis.exposure.status import Exposure
from harness.analysis.exposure.targets import Targets
from harness.hosting.source import digest_of
from harness.jobs.confirming.lookup import development_groups
from harness.jobs.confirming.rehearsal import rehearse
from harness.jobs.playing.bench import Bench
from harness.jobs.playing.choosing import DATASET, GENERATED, Origin
from harness.jobs.playing.recording import Recording
from harness.store.run import Run
from protocol.errors import BadInput, RunFailed


def play_new(bench: Bench, ledger: Ledger, split: Split) -> Run:
    """Rehearse, put the split in the ledger, and play it."""
    persona, origin = load_persona(OFFICIAL), _origin(bench, split)
    rehearse(bench, ledger, persona, split.targets)

    def declare(run: Run, targets: list[Targets]) -> None:
        check_unseen(ledger, targets[0], origin.name)  # Another command may have played some during the rehearsal.
        run.manifest.parts[0].exposure["status"] = "unseen"
        run.manifest.extras[CONFIRM] = {"strata": msgspec.to_builtins(split.strata)}
        record_start(ledger, run.manifest, targets)

    return _play(Recording.begin(bench, CONFIRM, [origin], [persona], sealed=True, declare=declare))


def play_rest(bench: Bench, ledger: Ledger, run: Run) -> Run:
    """Finish an interrupted confirmation."""
    if not run.manifest.sealed:
        raise BadInput(f"{run.id} has been unsealed, so it can confirm nothing. Start a new `footfall confirm`.")
    record_start(ledger, run.manifest, [Targets.of(script.target for _, script in run.scripts())])
    return _play(Recording.resume(bench, run))


def uniform_shares(bench: Bench, targets: Sequence[Listing]) -> list[float]:
    """The population that the uniform score stands for: the dataset as it is, or else the catalog."""
    return stratum_shares(targets) if bench.dataset else catalog_shares(list(bench.catalog.listings.values()))


def confirmation_of(bench: Bench, run: Run) -> Confirmation:
    """The totals of a finished run."""
    manifest = run.manifest
    listings = {position: script.target for position, script in run.scripts()}
    played = run.scan("sessions").select("position", "score").sort("position").collect()
    targets, scores = [listings[position] for position in played["position"]], played["score"].to_numpy()
    shares = uniform_shares(bench, targets)
    uniform, weighted = weighted_score(targets, scores, shares), weighted_score(targets, scores, PUBLIC_SHARES)
    gaps = [gap_to(*found, uniform, weighted, shares) for found in development_groups(bench)]
    no_gap = [] if gaps else ["No stored run has this very agent on this catalog, so there is no gap to development."]
    return Confirmation(
        run_id=run.id,
        path=str(run.folder),
        at=manifest.started_at,
        agent=manifest.agent,
        data=manifest.parts[0].name,
        metrics=manifest.groups[0].metrics,
        faults=manifest.faults,
        sources=msgspec.structs.asdict(manifest.sources),
        exposure=msgspec.convert(manifest.parts[0].exposure, Exposure),
        groups=msgspec.to_builtins(manifest.groups),
        uniform=uniform,
        weighted=weighted,
        strata=msgspec.convert(manifest.extras[CONFIRM]["strata"], list[Stratum]),
        gaps=gaps,
        notes=[*manifest.caveats(), *coverage_notes(targets), *no_gap],
    )


def _origin(bench: Bench, split: Split) -> Origin:
    if (dataset := bench.dataset) is not None:
        return Origin(DATASET, dataset.name, lambda: dataset, dataset.digest)
    ids = [listing.id for listing in split.targets]
    return Origin(GENERATED, "drawn from the reserve", lambda: make_sessions(ids, f"reserve_{digest_of(ids)[:10]}"))


def _play(recording: Recording) -> Run:
    with recording:
        try:
            recording.play()
        except RunFailed as error:
            # Later lines may quote the agent's traceback or slate, and with them a sealed session.
            raise RunFailed(str(error).partition("\n")[0]) from None
        return recording.finish()
