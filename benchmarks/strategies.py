"""Every strategy's score, latency and start-up on the stand-in catalog, as the table of docs/strategies.md.

Run as `python -m benchmarks.strategies [STRATEGY...]`.
"""

import shutil
import sys

import harness
from benchmarks.measure import PUBLIC_SET, STAND_IN, hardware, scratch

DESIGNS = {
    "starter": ("the kit", "0.107"),
    "fusion": ("Mercury", "0.967"),
    "consistency": ("NarrowCart", "0.948"),
    "hybrid": ("IntentCart", "0.923"),
    "tracks": ("ContextCart", "0.775"),
    "coverage": ("CartChatter", "0.720"),
    "default": ("", ""),
    "semantic": ("", ""),
}
"""Each strategy's origin, and its published score on the real catalog."""
COLUMNS = ("Strategy", "After", "Published", "Official", "Natural", "ms a turn", "Start, cold", "Start, warm")


def measure(strategy):
    """The first run finds no index in the cache, and the second finds what the first built."""
    shutil.rmtree("cache/agent", ignore_errors=True)
    runs = [
        harness.run(agent=f"bundled:{strategy}", persona=persona, catalog=STAND_IN, dataset=PUBLIC_SET, workers=1)
        for persona in ("official", "natural")
    ]
    speeds = [run.manifest.performance for run in runs]
    return [
        *(f"{run.score:.3f}" for run in runs),
        " / ".join(f"{speed.latency_ms['mean']:.2f}" for speed in speeds),
        *(f"{speed.startup_seconds:.1f} s" for speed in speeds),
    ]


def print_row(cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def main(names):
    if unknown := set(names) - DESIGNS.keys():
        sys.exit(f"No strategy {', '.join(sorted(unknown))}. Choose from: {', '.join(DESIGNS)}.")
    if not STAND_IN.exists():
        print(f"Skipped: {STAND_IN} is absent.", file=sys.stderr)
        return
    print(hardware(), end="\n\n")
    with scratch():
        print_row(COLUMNS)
        print_row(["---"] * 2 + ["--:"] * (len(COLUMNS) - 2))
        for name in names or DESIGNS:
            try:
                print_row([f"`{name}`", *DESIGNS[name], *measure(name)])
            except harness.BadInput as error:
                print(f"Skipped {name}: {error}", file=sys.stderr)


if __name__ == "__main__":
    main(sys.argv[1:])
