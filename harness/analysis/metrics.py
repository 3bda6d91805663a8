"""A run's metrics, by source and persona. Sessions that were planned and not played count as misses."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

import polars as pl

from harness.analysis.statistics.interval import score_interval
from harness.store.manifest import Group
from harness.store.run import Run
from protocol.scoring import Hit, base_metrics, overall_metrics

Outcomes = Counter[Hit | None]

_TOTALS = ("prompt_tokens", "completion_tokens", "wishes_said", "wishes_verbatim")


def measure_groups(run: Run) -> list[Group]:
    """In the order of the run's parts and personas. Memory grows with the catalog at most, not with the run."""
    manifest, sessions = run.manifest, run.scan("sessions")
    keys = ["source", "persona"]
    planned = run.scan("scripts").group_by("source", "case_persona", "scenario_type").len()
    ended = sessions.group_by(*keys, "scenario_type", "first_hit_turn", "best_rank").agg(pl.len(), pl.sum(*_TOTALS))
    outcomes: defaultdict[tuple[str, str], defaultdict[str, Outcomes]] = defaultdict(lambda: defaultdict(Counter))
    totals: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for source, pinned, scenario, count in planned.collect(engine="streaming").iter_rows():
        for persona in [pinned] if pinned else manifest.personas:
            outcomes[source, persona][scenario][None] += count * manifest.trials
    for source, persona, scenario, turn, rank, count, *sums in ended.collect(engine="streaming").iter_rows():
        totals[source, persona].update({"played": count, **dict(zip(_TOTALS, sums, strict=True))})
        if turn is not None:
            outcomes[source, persona][scenario].update({Hit(turn, rank): count, None: -count})
    order = list(dict.fromkeys([*manifest.personas, *sorted(persona for _, persona in outcomes)]))
    intervals = dict(_intervals(run, list(outcomes)))
    return [
        _group(key, outcomes[key], totals[key], intervals[key], part.exposure)
        for part in manifest.parts
        for persona in order
        if (key := (part.source, persona)) in outcomes
    ]


def kit_sessions(run: Run, group: Group) -> Iterator[dict[str, Any]]:
    """The `sessions` list of the kit's results.json, in the dataset's order."""
    rows = run.scan("sessions").filter(source=group.source, persona=group.persona).sort("position", "trial")
    columns = ("sample_id", "scenario_type", "hit", "first_hit_turn", "best_rank")
    for row in rows.select(columns).collect(engine="streaming").iter_rows(named=True):
        yield {**row, "reciprocal_rank": 1 / row["best_rank"] if row["hit"] else 0.0}


def _intervals(run: Run, groups: list[tuple[str, str]]) -> Iterator[tuple[tuple[str, str], tuple[float, float]]]:
    by_target = run.scan("sessions").group_by("source", "persona", "target").agg(pl.sum("score"), pl.len())
    # Sorted, so that the sums, and with them the last digits, do not depend on which worker was first.
    clusters = by_target.collect(engine="streaming").sort("target").partition_by("source", "persona", as_dict=True)
    for key in groups:
        frame = clusters.get(key)
        low, high = (0.0, 1.0) if frame is None else score_interval(frame["score"].to_numpy(), frame["len"].to_numpy())
        yield key, (low, high)


def _group(
    key: tuple[str, str],
    by_scenario: Mapping[str, Outcomes],
    totals: Counter[str],
    interval: tuple[float, float],
    exposure: dict[str, Any],
) -> Group:
    overall: Outcomes = sum(by_scenario.values(), Counter())
    prompt, completion = totals["prompt_tokens"], totals["completion_tokens"]
    usage = {"prompt_tokens": prompt, "completion_tokens": completion, "total_tokens": prompt + completion}
    scenarios = {name: base_metrics(by_scenario[name]) for name in sorted(by_scenario)}
    share_played = totals["played"] / overall.total()
    return Group(
        source=key[0],
        persona=key[1],
        planned=overall.total(),
        played=totals["played"],
        metrics={**overall_metrics(overall), "reported_token_usage": usage, "scenario_metrics": scenarios},
        low=round(interval[0] * share_played, 6),
        high=round(interval[1] * share_played, 6),
        exposure=exposure,
        verbatim_share=totals["wishes_verbatim"] / totals["wishes_said"] if totals["wishes_said"] else None,
    )
