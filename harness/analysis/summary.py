"""Puts a run's metrics, faults and latency into its manifest, so that lists and dashboards need no traces."""

import polars as pl

from harness.analysis.metrics import measure_groups
from harness.play.rows import FAULTS
from harness.store.manifest import FaultGroup
from harness.store.run import TABLES, Run

MAX_FAULT_GROUPS = 20

_PERCENTILES = (50, 90, 95, 99)


def summarise(run: Run) -> None:
    """Fill in `run.manifest` from the shards. It is not saved."""
    manifest, turns = run.manifest, run.scan("turns")
    manifest.table_bytes = {table: run.table_bytes(table) for table in TABLES}
    manifest.groups = measure_groups(run)
    for group in manifest.groups if manifest.trials > 1 else ():
        from harness.analysis.comparing.noise import noise_of

        if noise := noise_of(run.scan("sessions").filter(source=group.source, persona=group.persona)):
            group.flip_rate, group.noise_floor = noise.flip_rate, noise.noise_floor
    counts = turns.group_by("fault", pl.col("latency_ms").round_sig_figs(3), answered=pl.col("turn") > 0)
    histogram = counts.agg(pl.len(), unknown=pl.col("unknown_ids").list.len().sum()).collect(engine="streaming")
    manifest.faults = {fault: int(histogram.filter(fault=fault)["len"].sum()) for fault in FAULTS}
    # Tracebacks and ids may quote a conversation, so a sealed run's manifest has only the counts.
    manifest.fault_groups = _fault_groups(turns) if any(manifest.faults.values()) and not manifest.sealed else []
    manifest.unknown_ids = int(histogram["unknown"].sum())
    if manifest.unknown_ids and not manifest.sealed:
        lists = turns.select("unknown_ids").drop_nulls().head(100).collect(engine="streaming")["unknown_ids"]
        manifest.unknown_id_examples = sorted({id for ids in lists for id in ids})[:5]
    answered = histogram.filter("answered").sort("latency_ms")
    manifest.performance.turns = int(answered["len"].sum())
    manifest.performance.latency_ms = _latency(answered) if len(answered) else {}


def summarised(run: Run) -> Run:
    """The run, with figures for all that it holds. One that was killed, or is still playing, has none stored."""
    if run.manifest.status != "complete":
        summarise(run)
    return run


def _latency(histogram: pl.DataFrame) -> dict[str, float]:
    value, count = pl.col("latency_ms"), pl.col("len")
    percentiles = {f"p{p}": value.filter(count.cum_sum() >= count.sum() * (p / 100)).first() for p in _PERCENTILES}
    mean = ((value * count).sum() / count.sum()).round_sig_figs(3)
    return histogram.select(mean=mean, **percentiles, max=value.max()).row(0, named=True)


def _fault_groups(turns: pl.LazyFrame) -> list[FaultGroup]:
    faulty = turns.filter(pl.col("fault").is_not_null())
    groups = faulty.group_by("fault", "fault_cause").agg(count=pl.len(), position=pl.min("position"))
    commonest = groups.sort("count", "position", "fault_cause", descending=[True, False, False]).head(MAX_FAULT_GROUPS)
    firsts = commonest.collect(engine="streaming").lazy().join(faulty, on=["fault", "fault_cause", "position"])
    firsts = firsts.sort("count", "position", "persona", "trial", "turn", descending=[True, False, False, False, False])
    rows = firsts.unique(["fault", "fault_cause"], keep="first", maintain_order=True).rename({"fault_cause": "cause"})
    return [
        FaultGroup(**row) for row in rows.select(FaultGroup.__struct_fields__).collect(engine="streaming").to_dicts()
    ]
