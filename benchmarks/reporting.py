"""What the pages cost: their share of a run, a year's dashboard, and the page of a million sessions.

python -m benchmarks.reporting
"""

import os
import sys

from benchmarks.measure import PUBLIC_SET, STAND_IN, footfall, hardware, scratch, timed
from harness.store.finding import find_run
from tests.harness.report.stored import multiply, nightly_copies

PAIRS = 11

# The real command, and the same with no page written and nothing of theirs imported.
_WITH = "from harness.cli import main; main()"
_WITHOUT = (
    "import sys, types; "
    "sys.modules['harness.jobs.pages'] = types.SimpleNamespace(write_pages=lambda run, results: None, __spec__=None); "
    + _WITH
)


def share_of_the_public_set(results):
    """The two commands take turns, so that both meet the same load, and the quickest of each counts."""
    options = ("run", "--catalog", STAND_IN, "--dataset", PUBLIC_SET, "--results", results)
    pairs = [[_cost(code, options) for code in (_WITHOUT, _WITH)] for _ in range(PAIRS)]
    without, with_pages = ([min(times) for times in zip(*side, strict=True)] for side in zip(*pairs, strict=True))
    shares = zip(("elapsed", "processor"), without, with_pages, strict=True)
    return "; ".join(
        f"{less:.2f} s of {kind} time without pages, {more / less - 1:+.0%}" for kind, less, more in shares
    )


def _cost(code, options):
    before = sum(os.times()[2:4])
    return timed(sys.executable, "-c", code, *options).seconds, sum(os.times()[2:4]) - before


def main():
    print(hardware())
    with scratch() as folder:
        if STAND_IN.exists():
            footfall("run", "--catalog", STAND_IN, "--dataset", PUBLIC_SET, "--results", "year")
            nightly_copies(find_run("last", "year"), 364)
            year = footfall("report", "--results", "year", repeats=3)
            print(f"Dashboard of 365 runs: {year.seconds:.2f} s, {(folder / 'year/index.html').stat().st_size:,} bytes")
            print("Public set:", share_of_the_public_set("new"))
            print("Public set, beside 365 runs:", share_of_the_public_set("year"))
        for copies in (50, 500):
            results = f"times-{copies}"
            footfall("run", "--agent", "bundled:starter", "--sessions", 2_000, "--workers", 1, "--results", results)
            run = multiply(find_run("last", results), copies)
            page = footfall("report", "last", "--results", results)
            count, size = run.manifest.scripts, run.report.stat().st_size
            print(f"Page of {count:,} sessions: {page.seconds:.1f} s, {page.peak_mb:.0f} MB at most, {size:,} bytes")


if __name__ == "__main__":
    main()
