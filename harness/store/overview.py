"""The runs of a results folder, and their groups, as frames made from the manifests alone."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec
import polars as pl

from harness.play.rows import storable
from harness.store.finding import list_runs
from harness.store.run import Run, Unreadable

_TEXT, _COUNT, _NUMBER = pl.String, pl.Int64, pl.Float64
_RUNS = {
    "run_id": _TEXT,
    "started_at": pl.Datetime("us"),
    "status": _TEXT,
    "agent": _TEXT,
    "score": _NUMBER,
    "low": _NUMBER,
    "high": _NUMBER,
    "kind": _TEXT,
    "tag": _TEXT,
    "sessions": _COUNT,
    "faults": _COUNT,
    **dict.fromkeys(("exposure", "catalog", "caveats", "path"), _TEXT),
    **{f"{name}_hash": _TEXT for name in ("agent", "agent_data", "catalog", "sessions", "simulator")},
}
_GROUPS = {
    "run_id": _TEXT,
    "source": _TEXT,
    "persona": _TEXT,
    "planned": _COUNT,
    "played": _COUNT,
    **dict.fromkeys(("score", "low", "high", "hit_rate_at_10", "mrr", "mttc", "verbatim_share"), _NUMBER),
    "exposure": _TEXT,
}


def survey(results: str | Path) -> tuple[list[Run], list[Unreadable]]:
    """`list_runs`, with the shards checked too."""
    runs, unreadable = list_runs(results)
    whole = []
    for run in runs:
        try:
            run.check()
        except Unreadable as error:
            unreadable.append(error)
        else:
            whole.append(run)
    return whole, unreadable


def runs_frame(runs: Sequence[Run], unreadable: Sequence[Unreadable]) -> pl.DataFrame:
    """The `runs` view. `score` is that of a run's first group; times are UTC."""
    rows = [_run_row(run) for run in runs]
    for error in unreadable:
        status = "newer_format" if error.is_newer else "damaged"
        rows.append({"run_id": error.folder.name, "status": status, "caveats": str(error), "path": str(error.folder)})
    return _frame(rows, _RUNS).sort("started_at", "run_id")


def groups_frame(runs: Sequence[Run]) -> pl.DataFrame:
    """The `groups` view."""
    groups = [
        {
            **msgspec.structs.asdict(group),
            **group.metrics,
            "run_id": run.id,
            "score": group.score,
            "exposure": group.exposure.get("status"),
        }
        for run in runs
        for group in run.manifest.groups
    ]
    return _frame(groups, _GROUPS)


def _run_row(run: Run) -> dict[str, Any]:
    manifest = run.manifest
    first = manifest.groups[0] if manifest.groups else None
    return {
        **{name: getattr(manifest, name) for name in ("run_id", "status", "agent", "kind", "tag")},
        **({"score": first.score, "low": first.low, "high": first.high} if first else {}),
        **{f"{name}_hash": digest for name, digest in msgspec.structs.asdict(manifest.sources).items()},
        "started_at": datetime.fromisoformat(manifest.started_at).replace(tzinfo=None),
        "sessions": sum(group.played for group in manifest.groups) if first else None,
        "faults": sum(manifest.faults.values()) if first else None,
        "exposure": manifest.parts[0].exposure.get("status") if manifest.parts else None,
        "catalog": manifest.provenance.catalog,
        "caveats": " ".join(manifest.caveats()) or None,
        "path": str(run.folder),
    }


def _frame(rows: list[dict[str, Any]], schema: dict[str, Any]) -> pl.DataFrame:
    columns = {name: [row.get(name) for row in rows] for name in schema}
    cleaned = {name: [storable(v) if isinstance(v, str) else v for v in values] for name, values in columns.items()}
    return pl.DataFrame(cleaned, schema=schema)
