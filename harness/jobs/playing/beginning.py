"""Makes a new run's folder: its scripts, its exposure and its first manifest."""

import errno
import re
import secrets
import shutil
import textwrap
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO

import msgspec

from generators.persona import Persona, load_persona
from harness.analysis.exposure.ledger import Ledger
from harness.analysis.exposure.targets import Targets
from harness.jobs.playing.bench import Bench
from harness.jobs.playing.choosing import Origin
from harness.jobs.playing.provenance import combined, provenance_of, stored_settings
from harness.store.finding import LAST
from harness.store.manifest import FORMAT, Manifest, Part, Sources
from harness.store.planning import Planner
from harness.store.run import LOCK, SEALED, Run, is_locked
from harness.store.shards import lock_run
from protocol.errors import BadInput, RunFailed

_NOTED = 500

Declare = Callable[[Run, list[Targets]], object]
"""Puts a run's targets on the record. It is called once the agent has started, and before its first `reset`."""


def now() -> str:
    """As manifests store a time."""
    return datetime.now(UTC).isoformat(timespec="microseconds")


def begin_run(
    bench: Bench,
    kind: str,
    origins: Sequence[Origin],
    personas: Sequence[Persona],
    *,
    sealed: bool,
    declare: Declare | None,
) -> tuple[Run, dict[str, Persona], BinaryIO]:
    """The run, all personas that it needs, and its lock. It appears under its name only if the agent starts."""
    settings, started_at = bench.settings, now()
    if settings.tag is not None and (settings.tag == LAST or not re.fullmatch(r"\w[\w.+:@ -]{0,99}", settings.tag)):
        raise BadInput(f"--tag {settings.tag!r}: use letters, digits, spaces and .+:@-, and not the word {LAST}.")
    run_id = f"{datetime.fromisoformat(started_at):%Y%m%d-%H%M%S}-{secrets.token_hex(2)}"
    draft = Path(settings.results).absolute() / f".{run_id}.draft"
    lock = _make_draft(draft)
    try:
        ledger = Ledger.find(results=settings.results, demo=bench.catalog.is_demo)
        planner = Planner(draft / SEALED if sealed else draft, run_id, bench.catalog.listings)
        parts, targets = _plan(bench, planner, origins, ledger)
        cast = {persona.name: persona for persona in personas}
        cast |= {name: load_persona(name) for name in sorted(planner.case_personas - cast.keys())}
        provenance = provenance_of(bench, kind, cast)
        if printed := bench.pool.start().printed.strip():
            bench.listener.note(f"The agent printed, as it started:\n{textwrap.indent(printed[:_NOTED], '  ')}")
        provenance.agent_data = bench.pool.usage.reads
        manifest = Manifest(
            format=FORMAT,
            run_id=run_id,
            kind=kind,
            started_at=started_at,
            tag=settings.tag,
            sealed=sealed,
            agent=bench.spec.label,
            settings=stored_settings(bench),
            sources=Sources(
                agent=bench.source.digest,
                agent_data=provenance.agent_data.digest(),
                catalog=bench.catalog.digest,
                sessions=combined({part.source: part.digest for part in parts}),
                simulator=combined(provenance.simulators),
            ),
            provenance=provenance,
            dataset_digest=bench.dataset.digest if bench.dataset else None,
            printed_at_start=printed,
            parts=parts,
            personas=[persona.name for persona in personas],
            trials=settings.trials,
            notes=[*bench.catalog.notes, *(note for origin in origins for note in origin.notes)],
        )
        run = Run(draft, manifest)
        run.save()
        if declare is None:
            ledger.record(kind, targets, agent=bench.source.digest, run_id=run_id)
        else:
            declare(run, targets)
            run.save()
        run.folder = draft.rename(draft.with_name(run_id))
    except BaseException:
        lock.close()
        shutil.rmtree(draft, ignore_errors=True)
        raise
    return run, cast, lock


def _plan(
    bench: Bench, planner: Planner, origins: Sequence[Origin], ledger: Ledger
) -> tuple[list[Part], list[Targets]]:
    parts, targets = [], []
    for origin in origins:
        start = planner.count
        digest, listings = planner.add(origin.source, map(bench.writer.script, origin.sessions()))
        if count := planner.count - start:
            targets.append(Targets.of(listings))
            exposure = msgspec.to_builtins(ledger.exposure(targets[-1]))
            parts.append(
                Part(
                    source=origin.source,
                    name=origin.name,
                    digest=origin.digest or digest,
                    start=start,
                    count=count,
                    exposure=exposure,
                )
            )
            bench.listener.note(f"Sessions: {count:,} ({origin.name})")
            for note in origin.notes:
                bench.listener.note(f"          {note}")
    if not parts:
        raise BadInput(f"there is no session to play in {origins[0].name}. Widen the choice.")
    return parts, targets


def _make_draft(draft: Path) -> BinaryIO:
    try:
        draft.mkdir(parents=True)
        lock = lock_run(draft)
    except OSError as error:
        kind = RunFailed if error.errno == errno.ENOSPC else BadInput
        raise kind(
            f"cannot write runs to {draft.parent}: {error.strerror}. Choose another folder with --results."
        ) from None
    for other in draft.parent.glob(".*.draft"):
        # A command that was killed while it planned. A live one holds its lock before it writes anything else.
        if (other / LOCK).exists() and any(other.glob("*/*")) and not is_locked(other):
            shutil.rmtree(other, ignore_errors=True)
    return lock
