"""How real the synthetic data is, and how fast it is made.

Run as `python -m benchmarks.generating [figures] [speed] [scores]`.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections import deque
from contextlib import chdir
from statistics import fmean

from benchmarks.catalog_figures import PUBLISHED, figures
from harness.cli.terminal import print_table
from tests.support import FOOTFALL, ROOT, read_lines

STAND_IN = ROOT.parent / "shared" / "kit" / "standin.jsonl.gz"
CATALOG = ("generate", "catalog", "--count", "50000", "--output", "catalog.jsonl")
SESSIONS = ("generate", "sessions", "--catalog", "catalog.jsonl", "--count", "100000", "--output", "sessions.jsonl")
# Only about 200 distinct targets can match the public set's popularity, so popular draws are small and repeated.
DRAWS = {"popular": (200, range(3)), "uniform": (2_000, range(1))}
REPEATS = 3


def footfall(*arguments, cache="cache"):
    environment = {**os.environ, "FOOTFALL_CACHE": os.path.abspath(cache)}
    done = subprocess.run([FOOTFALL, *map(str, arguments), "--json"], env=environment, capture_output=True)
    if done.returncode:
        sys.exit(done.stderr.decode())
    return json.loads(done.stdout)


def seconds(work):
    """The least wall-clock time of a few tries."""
    times = []
    for attempt in range(REPEATS):
        start = time.perf_counter()
        work(attempt)
        times.append(time.perf_counter() - start)
    return min(times)


def read(name):
    with open(name, encoding="utf-8") as lines:
        deque(map(json.loads, lines), maxlen=0)


def print_figures():
    measured = figures(read_lines("catalog.jsonl"))
    rows = [(name, f"{value:,g}", f"{round(measured[name], 3):,g}") for name, value in PUBLISHED.items()]
    print_table(("Figure at 50,000 products", "Real", "Generated"), rows)


def print_speed():
    jobs = {
        "50,000 products": (lambda _: footfall(*CATALOG), "catalog.jsonl"),
        "100,000 sessions": (lambda _: footfall(*SESSIONS), "sessions.jsonl"),
        "100,000 sessions, catalog never read before": (
            lambda attempt: footfall(*SESSIONS, "--force", cache=f"empty{attempt}"),
            "sessions.jsonl",
        ),
    }
    rows = []
    for name, (work, output) in jobs.items():
        writing, reading = seconds(work), seconds(lambda _, output=output: read(output))
        rows.append((name, f"{writing:.2f}", f"{reading:.2f}", f"{writing / reading:.1f}"))
    print_table(("Whole command", "Seconds", "Reading with json", "Ratio"), rows)


def score(catalog, targets):
    count, seeds = DRAWS[targets]
    options = ("--catalog", catalog, "--targets", targets, "--sessions", count, "--workers", 1)
    return fmean(footfall("run", *options, "--seed", seed)["metrics"]["recommended_technical_score"] for seed in seeds)


def print_scores():
    if not STAND_IN.exists():
        print("Scores are skipped: ../shared/kit/standin.jsonl.gz is absent.")
        return
    rows = []
    for targets in DRAWS:
        theirs, ours = score(STAND_IN, targets), score("catalog.jsonl", targets)
        rows.append((targets, f"{theirs:.4f}", f"{ours:.4f}", f"{ours - theirs:+.4f}"))
    print_table(("Bundled agent, official persona", "Stand-in", "Generated", "Difference"), rows)


def main():
    parts = {"figures": print_figures, "speed": print_speed, "scores": print_scores}
    if not set(sys.argv[1:]) <= parts.keys():
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        footfall(*CATALOG)
        for name in sys.argv[1:] or parts:
            parts[name]()
            print()


if __name__ == "__main__":
    main()
