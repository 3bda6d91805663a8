"""Which sessions and personas a run plays."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from generators.persona import OFFICIAL, Persona, load_persona
from generators.script import Script
from generators.sessions import draw_sessions
from harness.inputs.selection import subset
from harness.inputs.settings import Settings
from harness.jobs.playing.bench import Bench
from harness.store.finding import find_run
from harness.store.run import Run
from protocol.errors import BadInput
from protocol.session import Session, derived_override

DATASET, GENERATED = "dataset", "generated"


@dataclass(frozen=True)
class Origin:
    """Sessions that are reported together, under a `source` of their own within the run."""

    source: str
    name: str
    sessions: Callable[[], Iterable[Session]]
    digest: str | None = None
    """The file's hash, where the sessions are all of one file."""
    notes: list[str] = field(default_factory=list)

    def subset(self, settings: Settings) -> "Origin":
        """After `--scenario` and `--limit`."""
        scenario, limit = settings.scenario, settings.limit
        if scenario is None and limit is None:
            return self
        name = ", ".join(
            filter(None, [self.name, scenario and f"{scenario} only", f"at most {limit:,}" if limit else None])
        )
        return Origin(
            self.source,
            name,
            lambda: subset(self.sessions, scenario=scenario, limit=limit, seed=settings.seed),
            None,
            self.notes,
        )


def choose_sessions(bench: Bench) -> list[Origin]:
    """The dataset, generated sessions, both, or another run's misses. All files are checked here."""
    settings = bench.settings
    if settings.failed_in is not None:
        return [origin.subset(settings) for origin in _misses(bench, find_run(settings.failed_in, settings.results))]
    origins = []
    if (dataset := bench.dataset) is not None:
        origins.append(Origin(DATASET, dataset.name, lambda: dataset, dataset.digest))
    if settings.sessions or settings.targets or not origins:
        origins.append(generated(bench, count=settings.sessions, seed=settings.seed))
    return [origin.subset(settings) for origin in origins]


def generated(bench: Bench, *, count: int | None, seed: int, source: str = GENERATED) -> Origin:
    """Sessions drawn from the bench's catalog, with its `targets` setting."""
    targets = bench.settings.targets or "popular"
    sample = draw_sessions(list(bench.catalog.listings.values()), count=count, seed=seed, targets=targets)
    return Origin(source, f"generated, {targets} targets, seed {seed}", lambda: sample, notes=sample.notes)


def choose_personas(settings: Settings) -> list[Persona]:
    """`official` where none is named; with `--failed-in`, those that missed in that run."""
    names = settings.persona
    if not names and settings.failed_in is not None:
        run = find_run(settings.failed_in, settings.results)
        missed = run.scan("sessions").filter(hit=False).select("persona").unique().collect()["persona"]
        names = [name for name in run.manifest.personas if name in missed]
    return [load_persona(name) for name in dict.fromkeys(names or [OFFICIAL])]


def stored_sessions(bench: Bench, run: Run, source: str, positions: set[int] | None = None) -> Iterator[Session]:
    """A stored run's sessions, less those whose target this bench's catalog no longer offers."""
    for position, script in run.scripts(source):
        listing = bench.catalog.listings.get(script.target.id)
        if listing is not None and listing.published and (positions is None or position in positions):
            yield session_of(script)


def session_of(script: Script) -> Session:
    """The session that a script was written from. What was derived is left to be derived again."""
    is_derived = script.card == script.target.card and (
        script.override is None or script.override == derived_override(script.sample_id, script.card)
    )
    card, override = (None, None) if is_derived else (script.card, script.override)
    return Session(script.sample_id, script.scenario, script.target.id, script.profile, card, override, script.case)


def _misses(bench: Bench, run: Run) -> list[Origin]:
    missed = run.scan("sessions").filter(hit=False).select("position", "source", "target").unique().collect()
    if missed.is_empty():
        raise BadInput(f"--failed-in: the run {run.id} missed no session, so there is nothing to play.")
    if absent := next((target for target in missed["target"] if target not in bench.catalog.listings), None):
        raise BadInput(
            f"--failed-in: the target {absent!r} of the run {run.id} is not in the catalog ({bench.catalog.name}).\n"
            f"Pass that run's catalog, {run.manifest.provenance.catalog}, with --catalog."
        )
    positions = set(missed["position"])

    def origin(source: str) -> Origin:
        return Origin(source, f"missed in {run.id}", lambda: stored_sessions(bench, run, source, positions))

    return [origin(part.source) for part in run.manifest.parts if part.source in missed["source"]]


def count_plays(
    bench: Bench, origins: Sequence[Origin], personas: Sequence[Persona], resumed: Run | None = None
) -> int:
    """How many sessions would be played, over all personas and trials."""
    if resumed is not None:
        from harness.store.planning import tally

        total, done, _, _ = tally(resumed)
        return total - done
    sessions = (session for origin in origins for session in origin.sessions())
    return bench.settings.trials * sum(1 if session.case else len(personas) for session in sessions)
