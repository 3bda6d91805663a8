"""How the cost of `compare` grows with the runs, and that of the ledger with its history.

Run as `python -m benchmarks.comparing [--sessions N]`. Playing the two long runs takes most of the time.
"""

import argparse
import statistics
import timeit

import numpy as np

import harness
from benchmarks.measure import footfall, hardware, scratch
from harness.analysis.exposure.ledger import Ledger
from harness.analysis.exposure.targets import Targets
from tests.harness.trust.shop import make_project

REPEATS = 5


def show_compare(folder, sessions):
    make_project(folder, products=50_000)
    sizes = (200, sessions)
    for size in sizes:
        for name, miss in (("a", 0.03), ("b", 0.05)):
            harness.run(tag=f"{name}{size}", sessions=size, targets="uniform", option={"miss": miss, "salt": name})
    times = [[footfall("compare", f"a{size}", f"b{size}").seconds for size in sizes] for _ in range(REPEATS)]
    small, large = map(statistics.median, zip(*times, strict=True))
    print(f"compare: {small:.2f} s for 200 sessions, {large:.2f} s for {sessions:,}: {large / small:.2f}x")


def show_ledger(folder, events=365, each=1400):
    rng, ledger = np.random.default_rng(0), Ledger(folder)

    def targets():
        return Targets(*rng.integers(0, 2**63, (2, each)), np.zeros(each, bool))

    for _ in range(events):
        ledger.record("stress", [last := targets()])

    def one_run():
        fresh = Ledger(folder)
        fresh.exposure(last)
        fresh.record("run", [last])

    taken = statistics.median(timeit.repeat(one_run, number=1, repeat=REPEATS))
    size = sum(path.stat().st_size for path in folder.iterdir()) / 1e6
    print(f"ledger of {events} events and {events * each:,} targets: {size:.0f} MB, {taken:.2f} s of a run")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sessions", type=int, default=100_000)
    arguments = parser.parse_args()
    print(hardware())
    with scratch() as folder:
        show_ledger(folder / "ledger")
        show_compare(folder, arguments.sessions)
