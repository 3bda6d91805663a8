"""Hostile text, and long histories and large runs made from a small real run."""

import copy
import shutil
from datetime import datetime, timedelta

import polars as pl

from harness.analysis.summary import summarise
from harness.store.run import Run

HOSTILE = (
    "<b id=planted>bold</b></script></pre></svg><script>alert(1)</script><img src=x onerror=alert(2)><!-- \"'> "
    "{{ 7 * 191 }} {% raw %} ${x} =SUM(A1) | [a](b) \x1b[31m \u202e \ud800"
)
"""Markup, template syntax, a formula, Markdown, a terminal escape, a bidi override and a lone surrogate."""


def nightly_copies(run, count, edit=lambda night, manifest: None):
    """Earlier runs beside this one, a night apart and oldest first. `edit` may change each manifest."""
    copies = []
    for night in range(count):
        manifest = copy.deepcopy(run.manifest)
        started = datetime.fromisoformat(manifest.started_at) - timedelta(days=count - night)
        manifest.started_at, manifest.run_id = started.isoformat(), f"{started:%Y%m%d-%H%M%S}-{run.id[-4:]}"
        edit(night, manifest)
        copies.append(Run(run.folder.with_name(manifest.run_id), manifest))
        shutil.copytree(run.folder, copies[-1].folder)
        copies[-1].save()
    return copies


def multiply(run, times):
    """Repeat all the sessions of a run of one source, under new positions and ids, a shard for each repeat."""
    (part,) = run.manifest.parts
    for table in ("scripts", "sessions", "turns"):
        rows = run.scan(table).collect()
        for path in run.shards(table):
            path.unlink()
        for repeat in range(times):
            moved = rows.with_columns(pl.col("position") + repeat * part.count, pl.col("sample_id") + f"_{repeat}")
            moved.write_parquet(run.folder / table / f"{repeat:06d}.parquet", compression_level=1)
    part.count *= times
    summarise(run)
    run.manifest.checksum = run.checksum()
    run.save()
    return run
