"""The page of one run."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from markupsafe import Markup

from harness.analysis.conversations import Conversation, Key, read_cases, read_conversations
from harness.analysis.diagnosis.causes import CAUSES
from harness.analysis.diagnosis.diagnose import diagnose
from harness.analysis.diagnosis.results import Diagnosis
from harness.analysis.diagnosis.sessions import judged_chunks
from harness.analysis.gates.results import Drop, ShrunkCase, Stress, stress_of
from harness.analysis.slices import Breakdown, break_down, count_fallbacks
from harness.analysis.worst import Worst
from harness.report import charts
from harness.report.formats import HEAT_STEPS
from harness.report.page import render
from harness.report.transcripts import Transcripts
from harness.store.manifest import FaultGroup, Group, Part
from harness.store.run import Run
from protocol.scoring import MAX_TURNS, Hit
from protocol.session import SCENARIOS

MAX_CONVERSATIONS = 1_000

_READ_AT_ONCE = 250
_RANKS = {"rank-1": range(1, 2), "rank-2": range(2, 4), "rank-4": range(4, 11)}


class _Source(NamedTuple):
    part: Part
    groups: list[Group]
    diagnosis: Diagnosis
    breakdown: Breakdown
    drops: dict[str, Drop]
    hits_chart: Markup
    persona_chart: Markup | None


def render_run(run: Run, *, previous: Run | None = None, dashboard: str | None = None) -> str:
    """`previous` is an earlier run on the same sessions, and `dashboard` a link. Neither is needed."""
    manifest, stress = run.manifest, stress_of(run.manifest)
    cases = stress.cases if stress else []
    linked: list[FaultGroup | ShrunkCase] = [*manifest.fault_groups, *cases]
    worst = Worst(MAX_CONVERSATIONS, [(example.position, example.persona) for example in linked])
    sources = [source for part in manifest.parts if (source := _source(run, part, stress, worst))]
    transcripts, left_out = _conversations(run, worst.sessions(), sources, cases)
    found = {cause.name: cause.title for source in sources for cause in source.diagnosis.causes}
    drops = stress.baseline.drops if stress and stress.baseline else []
    return render(
        "run.html",
        scripts=("talk.js", "conversations.js") if sources else (),
        run=manifest,
        stress=stress,
        cases=cases,
        sources=sources,
        previous=previous and previous.manifest,
        dashboard=dashboard,
        fallbacks=count_fallbacks(run),
        baseline_chart=drops and charts.contrasts("Change from the baseline", [(d.persona, d) for d in drops]),
        transcripts=transcripts,
        left_out=left_out,
        found_causes=list(found.items()),
        cause_titles={name: cause.title for name, cause in CAUSES.items()},
        scenarios=SCENARIOS,
        heat_steps=HEAT_STEPS,
    )


def _source(run: Run, part: Part, stress: Stress | None, worst: Worst) -> _Source | None:
    diagnosis = diagnose(run, part.source, chunks=worst.watching(judged_chunks(run, part.source)))
    if diagnosis is None:
        return None
    groups = [group for group in run.manifest.groups if group.source == part.source]
    drops = {drop.persona: drop for drop in (stress.from_official if stress else ()) if drop.source == part.source}
    spans = [charts.Span(group.persona, group.score, group.low, group.high) for group in groups]
    by_persona = charts.intervals("Score by persona", spans) if len(groups) > 1 else None
    breakdown = break_down(run, part.source)
    return _Source(part, groups, diagnosis, breakdown, drops, _hits_chart(breakdown), by_persona)


def _hits_chart(breakdown: Breakdown) -> Markup:
    turns, ended = range(1, MAX_TURNS + 1), breakdown.outcomes
    stacks = {
        look: [*(sum(ended[Hit(turn, rank)] for rank in ranks) for turn in turns), 0] for look, ranks in _RANKS.items()
    }
    stacks["miss"] = [*(0 for _ in turns), ended[None]]
    return charts.stacked_bars("Hits by turn and rank", [*map(str, turns), "miss"], stacks, x_title="Turn of the hit")


def _conversations(
    run: Run, chosen: Mapping[Key, dict[str, Any]], sources: Sequence[_Source], cases: Sequence[ShrunkCase]
) -> tuple[Transcripts, dict[str, int]]:
    """As many as there is room for, and the counts of those kept and left out."""
    transcripts, causes = Transcripts(), {(case.position, case.persona): case.cause for case in cases}
    for shrunk in read_cases(run) if cases else ():
        cause = causes.get((shrunk.session.position, shrunk.session.persona))
        transcripts.add(transcripts.transcript(shrunk) | {"shrunk": True, "cause": cause}, shrunk)
    kept = misses = 0
    for conversation in _read(run, list(chosen)):
        session = conversation.session
        entry = transcripts.transcript(conversation) | chosen[session.position, session.persona, session.trial]
        if not transcripts.add(entry, conversation):
            break
        kept, misses = kept + 1, misses + (not session.hit)
    outcomes = [source.breakdown.outcomes for source in sources]
    return transcripts, {
        "kept": kept,
        "sessions": sum(ended.total() for ended in outcomes) - kept,
        "misses": sum(ended[None] for ended in outcomes) - misses,
    }


def _read(run: Run, keys: Sequence[Key]) -> Iterator[Conversation]:
    for start in range(0, len(keys), _READ_AT_ONCE):
        yield from read_conversations(run, keys[start : start + _READ_AT_ONCE])
