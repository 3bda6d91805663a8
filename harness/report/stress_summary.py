"""A stress run in a page of lines and tables, for the terminal and for Markdown alike."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import msgspec

from harness.analysis.diagnosis.causes import CAUSES
from harness.analysis.diagnosis.results import Diagnosis
from harness.analysis.exposure.status import Exposure
from harness.analysis.gates.results import Baseline, Drop, ShrunkCase, Stress
from harness.store.manifest import Part
from harness.store.run import Run

_CAUSES, _CHANGES, _MESSAGE = 5, 8, 72


class Section(NamedTuple):
    """A table, if it has rows, and then lines. All of it is plain text that has yet to be escaped."""

    title: str
    lines: Sequence[str] = ()
    headers: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()


class Summary(NamedTuple):
    """`verdict` has a line for each failed gate."""

    verdict: Section
    sections: list[Section]


def summarise_stress(run: Run, stress: Stress, diagnoses: Mapping[str, Diagnosis], *, play_cases: str) -> Summary:
    """Each source apart, with its causes; then the baseline and the shrunk cases, with the command that plays them."""
    sections = []
    for part in run.manifest.parts:
        diagnosis = diagnoses[part.source]
        sections += [_personas(run, part, stress, diagnosis), _causes(diagnosis)]
    if stress.baseline:
        sections.append(_baseline(stress.baseline))
    if stress.cases:
        sections.append(_cases(run, stress.cases, play_cases))
    failed = [gate for gate in stress.gates if not gate.passed]
    tally = f"{len(failed) or len(stress.gates)} of {len(stress.gates)} gates"
    lines = [f"{gate.name}: {gate.detail}" for gate in failed] + run.manifest.caveats() + stress.notes
    if stress.baseline is None and not failed:
        lines.append(f"Make this run the baseline: footfall promote {_named(run)}")
    lines.append(f"Repeat it: {run.manifest.provenance.command}")
    return Summary(Section(f"Failed: {tally}" if failed else f"Passed: {tally}", lines), sections)


def _personas(run: Run, part: Part, stress: Stress, diagnosis: Diagnosis) -> Section:
    official = {drop.persona: drop for drop in stress.from_official if drop.source == part.source}
    baseline = (
        {drop.persona: drop for drop in stress.baseline.drops if drop.source == part.source} if stress.baseline else {}
    )
    failed = {gate.persona for gate in stress.gates if gate.source == part.source and not gate.passed}
    rows = []
    for group in run.manifest.groups:
        if group.source == part.source:
            losses = diagnosis.losses(group.persona)
            rows.append(
                [
                    group.persona + (" (failed)" if group.persona in failed else ""),
                    *(f"{group.metrics['hit_rate_at_10']:.3f}", f"{group.score:.4f}"),
                    _change(official.get(group.persona)),
                    *([_change(baseline.get(group.persona))] if baseline else []),
                    "-" if group.verbatim_share is None else f"{group.verbatim_share:.0%}",
                    CAUSES[max(losses, key=losses.__getitem__)].title if losses else "-",
                ]
            )
    headers = ["persona", "hit rate", "score", "from official (95%)", *(["from baseline (95%)"] if baseline else [])]
    lines = [f"Exposure: {msgspec.convert(part.exposure, Exposure).describe()}"]
    noisy = [group for group in run.manifest.groups if group.source == part.source and group.flip_rate is not None]
    if noisy:
        worst = max(noisy, key=lambda group: group.noise_floor or 0)
        lines.append(
            f"Noise, at most ({worst.persona}): flip rate {worst.flip_rate:.1%}, floor {worst.noise_floor:.4f}"
        )
    return Section(f"{part.count:,} sessions: {part.name}", lines, [*headers, "verbatim", "costliest cause"], rows)


def _change(drop: Drop | None) -> str:
    return "-" if drop is None else f"{drop.delta:+z.3f} ({drop.low:+z.3f} to {drop.high:+z.3f})"


def _causes(diagnosis: Diagnosis) -> Section:
    causes = diagnosis.causes[:_CAUSES]
    rows = [
        [
            *(cause.title, f"{cause.lost:.4f}", f"{cause.sessions:,}", f"{cause.misses:,}", cause.personas[0].persona),
            f"{cause.worst[0].sample_id} ({cause.worst[0].persona})",
        ]
        for cause in causes
    ]
    headers = ["cause", "score lost", "sessions", "misses", "most under", "worst session"]
    return Section(f"Causes: {diagnosis.source}, over all personas", list(_findings(diagnosis)), headers, rows)


def _findings(diagnosis: Diagnosis) -> Iterator[str]:
    bounds = diagnosis.bounds
    yield (
        f"Floor (blind paging) {bounds.floor:.4f}, score {bounds.score:.4f}, "
        f"ceiling {bounds.ceiling:.4f}, headroom {bounds.headroom:.4f}"
    )
    for name, breaches in (("exclusion", diagnosis.exclusions), ("price limit", diagnosis.price_limits)):
        if breaches.slates:
            yield f"Slates that break a stated {name}: {breaches.broken:,} of {breaches.slates:,}"
    if found := diagnosis.retrieval:
        yield (
            f"Missed targets: {found.never_retrieved:,} never retrieved, {found.dropped:,} dropped at a turn, "
            f"{found.not_shown:,} retrieved but not shown"
        )


def _baseline(baseline: Baseline) -> Section:
    lines = [
        f"{baseline.sessions:,} paired sessions a persona. They detect a drop of {baseline.detectable:.3f} "
        "four times in five; a smaller one needs more distinct targets, or --min-score.",
        *(f"Changed: {change}" for change in baseline.changes[:_CHANGES]),
    ]
    if len(baseline.changes) > _CHANGES:
        lines.append(f"Further changes: {len(baseline.changes) - _CHANGES:,}")
    return Section(f"Baseline: {baseline.run_id} ({baseline.agent})", lines)


def _cases(run: Run, cases: Sequence[ShrunkCase], play: str) -> Section:
    rows = [
        [
            *(case.sample_id, case.persona, f"{len(case.edits)} of {case.edits_before}"),
            case.fault or CAUSES[case.cause].title,
            _start(" / ".join(case.messages)) or f"({', '.join(case.edits) or 'nothing'})",
        ]
        for case in cases
    ]
    lines = [
        f"Read one: footfall replay {_named(run, shlex.quote(cases[0].sample_id), '--shrunk')}",
        f"Play them again: {play}",
    ]
    return Section("Shrunk cases", lines, ["session", "persona", "edits", "cause", "the customer says"], rows)


def _start(text: str) -> str:
    return text.strip() if len(text) <= _MESSAGE else f"{text[:_MESSAGE]}…"


def _named(run: Run, *more: str) -> str:
    """The run, as a command's arguments."""
    results = run.manifest.settings.get("results")
    return " ".join([run.id, *more, *(["--results", shlex.quote(results)] if results else [])])
