"""Look for what would break a submission or void a score."""

from collections.abc import Iterable
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal, overload

from msgspec.structs import replace

from generators.listing import Listing
from generators.persona import load_persona
from harness.analysis.checks.changes import Ground
from harness.analysis.checks.examination import Examination, most_sessions
from harness.analysis.checks.growth import SOAK_SESSIONS
from harness.analysis.checks.lab import USUAL, Lab, Setup
from harness.analysis.checks.observed import DEFAULT_MAX_LATENCY
from harness.analysis.checks.results import KINDS, CheckResult
from harness.analysis.exposure.ledger import Ledger
from harness.analysis.exposure.targets import Targets
from harness.hosting.reads import Reads, settle
from harness.inputs.refusal import shown, suggestion
from harness.inputs.selection import subset
from harness.inputs.settings import given_options, resolve_settings
from harness.jobs.playing.bench import Bench
from harness.jobs.playing.choosing import choose_personas, choose_sessions, generated
from harness.jobs.playing.listener import Listener
from harness.jobs.playing.result import DryRun
from harness.play.batch import Cast, Task, task_of
from harness.play.pool import Pool
from protocol.errors import BadInput
from protocol.session import Session

DEFAULT_SESSIONS = 20
MAX_SESSIONS = 10_000


@overload
def check(*, dry_run: Literal[True], listener: Listener | None = None, **options: Any) -> DryRun: ...
@overload
def check(*, listener: Listener | None = None, **options: Any) -> CheckResult: ...
def check(*, listener: Listener | None = None, **options: Any) -> CheckResult | DryRun:
    """Play a few sessions under changes that must not matter, and watch what the agent does.

    The options are those of `footfall check`, with underscores. A finding raises nothing: see `passed`.
    Raises `BadInput` before the agent starts, and `RunFailed` if it cannot start or play stops with nothing found.
    """
    settings, given = resolve_settings(options), given_options(options)
    for kind in settings.allow:
        if kind not in KINDS:
            raise BadInput(f"--allow {shown(kind)}: no such kind. {suggestion(kind, KINDS)}Kinds: {', '.join(KINDS)}.")
    # The sizes in footfall.toml are meant for runs, which play each session once.
    count = given.get("limit") or given.get("sessions")
    if (count or 0) > MAX_SESSIONS:
        raise BadInput(f"check plays each session many times, and takes at most {MAX_SESSIONS:,}. Lower --limit.")
    settings = replace(settings, workers=1, address=None, limit=count or DEFAULT_SESSIONS)
    with Bench(settings, listener) as bench, TemporaryDirectory(prefix="footfall-check-") as scratch:
        bench.introduce()
        subject, is_service = _Subject(bench), bench.spec.url is not None
        origins = choose_sessions(bench)
        sessions = [session for origin in origins for session in origin.sessions()]
        tasks = subject.tasks(subset(lambda: sessions, scenario=None, limit=settings.limit, seed=settings.seed))
        if not tasks:
            raise BadInput("no session is left to play. Leave out --scenario, or name another --dataset.")
        bench.listener.note(f"Sessions: {'; '.join(origin.name for origin in origins)}")
        if settings.dry_run:
            return DryRun(most_sessions(len(tasks), is_service=is_service), bench.budget.max_calls)
        lab = Lab(subject.pool, subject.cast, subject.expose)
        result = Examination(
            lab=lab,
            tasks=tasks,
            further=lambda: subject.tasks(generated(bench, count=SOAK_SESSIONS, seed=settings.seed).sessions()),
            ground=lambda count: Ground(count, Path(scratch), bench.catalog_path, subject.beside(lab.reads[USUAL])),
            note=bench.listener.note,
            allowed=settings.allow,
            max_latency=settings.max_latency or DEFAULT_MAX_LATENCY,
            is_service=is_service,
            may_shorten=count is None,
        ).run()
        result.calls = bench.budget.calls
        result.notes += [f"{name} changed during the check. Check again." for name in bench.source.edited()]
        return result


class _Subject:
    """The bench, as the checks need it."""

    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self.cast = Cast({persona.name: persona for persona in choose_personas(bench.settings)}, bench.settings.seed)
        self._personas = cycle(list(self.cast.personas))
        self._ledger = Ledger.find(results=bench.settings.results, demo=bench.catalog.is_demo)
        self._unrecorded: dict[int, Listing] = {}

    def tasks(self, sessions: Iterable[Session]) -> list[Task]:
        """The personas take turns."""
        tasks = []
        for session in sessions:
            script = self._bench.writer.script(session)
            persona = session.case.persona if session.case else next(self._personas)
            if persona not in self.cast.personas:
                self.cast.personas[persona] = load_persona(persona)
            tasks.append(task_of(script, persona))
            self._unrecorded[tasks[-1].script_hash] = script.target
        return tasks

    def expose(self, tasks: list[Task]) -> None:
        """Put these tasks' targets in the ledger, unless it knows them all."""
        targets = Targets.of(filter(None, (self._unrecorded.pop(task.script_hash, None) for task in tasks)))
        if len(targets.ids) and not self._ledger.seen(targets).all():
            self._ledger.record("check", [targets], agent=self._bench.source.digest)

    def pool(self, setup: Setup) -> Pool:
        spec = self._bench.spec
        spec = replace(spec, strict=True, hash_seed=setup.hash_seed, folder=str(setup.folder or spec.folder))
        return self._bench.variant(spec=spec, catalog_path=setup.catalog).pool

    def beside(self, reads: Reads) -> list[Path]:
        """What the agent read in or under the catalog's folder, less what it wrote itself."""
        places, data = self._bench.places, Reads()
        data.add(reads)
        settle(data, places)
        paths = map(places.path, [*data.files, *data.labels])
        return [path for path in paths if path.is_relative_to(self._bench.catalog_path.parent) and path.is_file()]
