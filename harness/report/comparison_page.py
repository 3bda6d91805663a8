"""The pages of `compare` and `race`."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

import polars as pl
from markupsafe import Markup
from msgspec.structs import replace

from harness.analysis.comparing.results import Comparison, Move, Race
from harness.analysis.conversations import Conversation, Key, read_conversations
from harness.analysis.history import agent_name
from harness.play.rows import TurnRow
from harness.report import charts
from harness.report.page import render
from harness.report.transcripts import Transcripts
from harness.store.manifest import Manifest
from harness.store.run import Run

_RIVALS = 4
"""How many entrants, after the leader, are charted and set against it."""
_LOOKS = ("estimate", "mean dashed", "miss dotted", "good dashed", "warn dotted")


class _Block(NamedTuple):
    found: Comparison
    baseline: Manifest
    candidate: Manifest
    names: tuple[str, str]
    chart: Markup


def render_comparison(comparisons: Sequence[Comparison], runs: Sequence[Run], *, race: Race | None = None) -> str:
    """`runs` has every run that the comparisons name."""
    by_id, transcripts, blocks = {run.id: run for run in runs}, Transcripts(), []
    for number, found in enumerate(comparisons):
        baseline, candidate = by_id[found.baseline], by_id[found.candidate]
        names = _names(baseline.manifest, candidate.manifest)
        rows = [("all sessions", found), *((part.name, part) for part in found.slices)]
        rows = [(label, replace(row, verdict="not_detectable")) for label, row in rows] if race else rows
        chart = charts.contrasts("Differences with their 95% intervals", rows)
        blocks.append(_Block(found, baseline.manifest, candidate.manifest, names, chart))
        for sides in zip(_moved(baseline, found.moved, -1), _moved(candidate, found.moved, 1), strict=True):
            talks = [transcripts.transcript(side) for side in sides]
            transcripts.add({"block": number, "names": names, "parts": _parting(*sides), "sides": talks}, *sides)
    return render(
        "race.html" if race else "comparison.html",
        scripts=("talk.js", "sides.js"),
        blocks=blocks,
        transcripts=transcripts,
        race=race,
        race_chart=race and _race_chart(race),
        looks=_LOOKS,
    )


def render_race(race: Race, runs: Sequence[Run]) -> str:
    """The standings, then the leader against each of its nearest rivals."""
    # It loads SciPy's optimiser, which the end of an ordinary run must not wait for.
    from harness.analysis.comparing.comparison import compare_runs

    by_id = {run.id: run for run in runs}
    leader, *rivals = (by_id[entrant.run_id] for entrant in race.entrants[: _RIVALS + 1])
    return render_comparison([found for rival in rivals for found in compare_runs(rival, [leader])], runs, race=race)


def _names(baseline: Manifest, candidate: Manifest) -> tuple[str, str]:
    """The shortest way to tell the two apart."""
    one, other = (
        (agent_name(run), run.tag, f"{run.agent} {run.sources.agent[:8]}", run.run_id) for run in (baseline, candidate)
    )
    ways = ((mine, theirs) for mine, theirs in zip(one, other, strict=True) if mine and theirs and mine != theirs)
    return next(ways, (baseline.run_id, candidate.run_id))


def _moved(run: Run, moves: Sequence[Move], side: int) -> list[Conversation]:
    """This run's conversation for each move. Of several trials, the one that shows the move best."""
    wanted = run.scan("sessions").filter(pl.col("sample_id").is_in([move.sample_id for move in moves]))
    played = wanted.select("sample_id", "score", "position", "persona", "trial").collect().rows() if moves else []
    keys: list[Key] = []
    for move in moves:
        trials = [row for row in played if (row[0], row[3]) == (move.sample_id, move.persona)]
        is_higher = side * (move.candidate_score - move.baseline_score) > 0
        keys.append((max if is_higher else min)(trials)[2:])
    return read_conversations(run, keys)


def _parting(baseline: Conversation, candidate: Conversation) -> int:
    """How many turns are alike in what the customer said, the question and the slate."""

    def substance(turn: TurnRow | None) -> object:
        return turn and (turn.user_message, turn.ask_attribute, turn.recommendations, turn.fault)

    pairs = enumerate(zip_longest(baseline.turns, candidate.turns))
    return next((place for place, (one, other) in pairs if substance(one) != substance(other)), len(baseline.turns))


def _race_chart(race: Race) -> Markup | None:
    layers = []
    for entrant, look in zip(race.entrants, _LOOKS, strict=False):
        dots = [charts.Dot(*step, f"{entrant.name}: {step[1]:.3f} after {step[0]:,}") for step in entrant.history]
        layers += [charts.Layer(look, dots), charts.Layer(look.split()[0], dots[-1:], 4)]
    longest = max((dot.x for layer in layers for dot in layer.dots), default=0)
    labels = {mark: f"{mark:,.0f}" for mark in charts.ticks(0, longest, order=0)}
    return charts.lines("The mean score so far", layers, labels, x_title="Sessions played") if longest else None
