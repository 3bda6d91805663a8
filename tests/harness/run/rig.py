"""A small project to run the real command in, and ways to see what it leaves behind."""

import os
import shutil
import subprocess
import time
from pathlib import Path

import polars as pl
import psutil

from tests.support import EDGE_CATALOG, EDGE_SESSIONS, FOOTFALL, read_lines, write_lines

MOODY = Path(__file__).with_name("moody.py")
MARKER = "TEST_PROJECT"


def lay_out(folder, *, sessions=12, marked=(), agent=None):
    """The kit's layout. Returns the folder."""
    (folder / "starter").mkdir(parents=True)
    (folder / "data").mkdir()
    (folder / "starter" / "agent.py").write_text(agent or MOODY.read_text())
    shutil.copy(EDGE_CATALOG, folder / "data" / "catalog.jsonl")
    rows = read_lines(EDGE_SESSIONS)
    rows = [
        {**rows[n % len(rows)], "sample_id": f"s{n}", "user_profile": {"marked": n in marked}} for n in range(sessions)
    ]
    write_lines(folder / "data" / "public_set.jsonl", rows)
    return folder


def launch(folder, *arguments, env=None):
    """Start the command. Every process that it starts inherits a marker."""
    return subprocess.Popen(
        [FOOTFALL, *map(str, arguments)],
        cwd=folder,
        env={**os.environ, MARKER: str(folder), **(env or {})},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )


def marked_processes(folder):
    processes = psutil.process_iter(["environ", "status"])
    return [
        p for p in processes if (p.info["environ"] or {}).get(MARKER) == str(folder) and p.info["status"] != "zombie"
    ]


def wait_for(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (value := condition()) and time.monotonic() < deadline:
        time.sleep(0.05)
    return value


def leftovers(folder):
    """The command lines of its processes that are still there after a moment."""
    wait_for(lambda: not marked_processes(folder), 10)
    return [process.cmdline() for process in marked_processes(folder)]


def stored(run, table):
    """A run's rows, read without footfall, less what differs between two plays."""
    frame = pl.read_parquet(Path(run) / table / "*.parquet").drop("run_id", "latency_ms")
    return frame.sort("position", "persona", "trial", *(["turn"] if table == "turns" else []))
