"""The page of all runs. It rests on their manifests and on the ledger, and opens no trace."""

import os
from collections.abc import Sequence
from math import ceil
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from markupsafe import Markup

from harness.analysis.confirming.results import Confirmation
from harness.analysis.gates.results import stress_of
from harness.analysis.history import Point, agent_name, leaderboards, persona_mean, previous_like, trends
from harness.report import charts
from harness.report.formats import moment
from harness.report.page import render
from harness.store.manifest import Manifest
from harness.store.run import Run, Unreadable

MAX_TRENDS = 8

_DOTTED_RUNS = 45
_LABELS = 5


class _Trend(NamedTuple):
    points: list[Point]
    chart: Markup


def render_dashboard(
    runs: Sequence[Run],
    unreadable: Sequence[Unreadable],
    confirmations: Sequence[Confirmation],
    *,
    folder: Path,
    problems: Sequence[str] = (),
) -> str:
    """`runs` are oldest first. Links lead from `folder`, where the page will lie."""
    links = {run.id: link(run.report, folder) for run in runs if run.report.exists()}
    tracks = trends(runs)
    latest = next((run for run in reversed(runs) if run.manifest.kind != "race"), runs[-1] if runs else None)
    return render(
        "dashboard.html",
        scripts=("runs.js",) if runs else (),
        runs=runs,
        unreadable=unreadable,
        damaged={run.id for run in runs if not run.is_intact()},
        problems=problems,
        links=links,
        latest=latest,
        stress=latest and stress_of(latest.manifest),
        previous=latest and previous_like(latest, runs),
        trends=[_Trend(points, _chart(points, links)) for points in tracks[:MAX_TRENDS]],
        more_trends=len(tracks[MAX_TRENDS:]),
        boards=leaderboards(runs),
        confirmations=confirmations,
    )


def link(target: Path, folder: Path) -> str:
    """The relative address of a file, for a page in `folder`."""
    return quote(os.fsencode(os.path.relpath(target.resolve(), folder.resolve())))


def _chart(points: Sequence[Point], links: dict[str, str]) -> Markup:
    starts = [place for place, point in enumerate(points) if not place or not point.joins]
    radius = 3.2 if len(points) <= _DOTTED_RUNS else 1.6
    layers = []
    for start, end in zip(starts, [*starts[1:], len(points)], strict=True):
        layers += _stretch(points, start, end, radius)
    if len(starts) > _DOTTED_RUNS // 3:
        layers = [layer._replace(look=f"{layer.look} crowded") for layer in layers]
    # In a long history a dot for each run would hide the line.
    dots = {
        place: _dot(place, point, links)
        for place, point in enumerate(points)
        if len(points) <= _DOTTED_RUNS or place == len(points) - 1 or point.changed or not point.joins
    }
    rings = [dot._replace(tip="") for place, dot in dots.items() if "agent" in points[place].changed]
    layers += [charts.Layer("estimate", list(dots.values()), radius), charts.Layer("ring", rings, 2 * radius)]
    return charts.lines("The score, run by run", layers, _labels([point.run.manifest for point in points]))


def _labels(manifests: Sequence[Manifest]) -> dict[float, str]:
    """A few evenly spaced runs, by their agents if those differ, or else by date or by time of day."""
    places = range(len(manifests) - 1, -1, -ceil(len(manifests) / _LABELS))[::-1]
    if len(set(map(agent_name, manifests))) > 1:
        return {place: charts.shortened(agent_name(manifests[place]), 13) for place in places}
    is_one_day = moment(manifests[0].started_at, "%F") == moment(manifests[-1].started_at, "%F")
    return {place: moment(manifests[place].started_at, "%H:%M" if is_one_day else "%-d %b") for place in places}


def _stretch(points: Sequence[Point], start: int, end: int, radius: float) -> list[charts.Layer]:
    """Runs that are alike: their band and their lines, after the mark of what changed before them."""
    manifests = [(place, points[place].run.manifest) for place in range(start, end)]
    lows, scores, highs = (
        [charts.Dot(place, getattr(manifest.groups[0], name)) for place, manifest in manifests]
        for name in ("low", "score", "high")
    )
    several = [(place, manifest) for place, manifest in manifests if len(manifest.personas) > 1]
    means = [charts.Dot(place, persona_mean(manifest, manifest.groups[0].source)) for place, manifest in several]
    if end - start == 1:
        layers = [charts.Layer("lone", lows + highs), charts.Layer("mean hollow", means, radius)]
    else:
        layers = [charts.Layer("band", lows + highs[::-1]), charts.Layer("estimate", scores)]
        layers.append(charts.Layer("mean dashed", means))
    looks = {"data": "rule dotted", "simulator": "rule"}
    rules = [looks[name] for name in points[start].changed if name in looks]
    return [*(charts.Layer(look, [charts.Dot(start - 0.5, 0)]) for look in rules[-1:]), *layers]


def _dot(place: int, point: Point, links: dict[str, str]) -> charts.Dot:
    manifest = point.run.manifest
    changed = f"; changed: {', '.join(point.changed)}" if point.changed else ""
    tip = f"{agent_name(manifest)}, {moment(manifest.started_at)}: {manifest.groups[0].score:.3f}{changed}"
    return charts.Dot(place, manifest.groups[0].score, tip, links.get(point.run.id))
