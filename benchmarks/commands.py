"""Every command and its Python call, on small and on large inputs. Takes about five minutes.

    python -m benchmarks.commands [small] [large]

Caches are warm. A call is timed after its command, in a process that has already imported what it needs.
"""

import sys
import time
from functools import partial
from pathlib import Path

import harness
from benchmarks.measure import footfall, hardware, scratch

SIZES = {"small": (1_000, 200), "large": (50_000, 20_000)}
"""Products and sessions."""


def flags(options):
    for name, value in options.items():
        for item in value if isinstance(value, list) else [value]:
            yield from [f"--{name}"] if item is True else [f"--{name}", item]


def jobs(products, sessions):
    """The command's words, its function, and the options of both."""
    catalog = {"catalog": "catalog.jsonl"}
    drawn = {**catalog, "targets": "uniform"}
    query = "SELECT ask_attribute, avg(latency_ms) FROM turns GROUP BY ALL"
    yield ["generate", "catalog"], harness.generate_catalog, {"output": "catalog.jsonl", "count": products}
    yield ["generate", "sessions"], harness.generate_sessions, {"output": "sessions.jsonl", "count": sessions, **drawn}
    yield ["import", "catalog.jsonl"], partial(harness.import_catalog, "catalog.jsonl"), {"output": "imported.jsonl"}
    harness.run(**catalog, dataset="sessions.jsonl", tag="first")
    yield ["run"], harness.run, {**catalog, "dataset": "sessions.jsonl", "tag": "second"}
    yield ["stress"], harness.stress, {**drawn, "sessions": sessions // 20, "seed": 1}
    yield ["compare", "first", "second"], partial(harness.compare, "first", "second"), {}
    harness.run(**catalog, agent="bundled:coverage", sessions=1)
    yield ["race"], harness.race, {**catalog, "agent": ["bundled", "bundled:coverage"], "sessions": sessions}
    yield ["check"], harness.check, catalog
    # Another agent's hash each time, or the call would get the command's stored answer.
    yield ["confirm", "--option", "objective=score"], harness.confirm, {**catalog, "sessions": min(800, products // 20)}
    yield ["report", "first"], partial(harness.write_report, "first"), {"output": "page.html"}
    yield ["report"], harness.write_report, {"output": "dashboard.html"}
    sample = harness.open_run("first").sessions["sample_id"][-1]
    yield ["replay", "first", sample], partial(harness.replay, "first", sample), {}
    yield ["sql", query], partial(harness.sql, query), {}
    yield ["runs"], harness.runs, {}
    yield ["ledger"], harness.ledger, catalog
    yield ["export"], harness.export, {"output": "submission"}
    yield ["init"], harness.init, catalog


def measure(products, sessions):
    with scratch():
        Path("footfall.toml").touch()
        for words, function, options in jobs(products, sessions):
            force = ["--force"] if words == ["init"] else []
            command = footfall(*words, *flags(options), *force).seconds
            began = time.perf_counter()
            function(**options)
            name = " ".join(words[:2] if words[0] == "generate" else words[:1]) + (
                " RUN" * (words == ["report", "first"])
            )
            yield name, f"{command:.2f} | {time.perf_counter() - began:.2f}"


def main(sizes):
    columns = [dict(measure(*SIZES[size])) for size in sizes]
    print(f"{hardware()}\n\n| Seconds | {' | '.join(f'Command, {size} | Call, {size}' for size in sizes)} |")
    print("|---|" + "--:|--:|" * len(sizes))
    for name in columns[0]:
        print(f"| `{name}` | {' | '.join(column[name] for column in columns)} |")


if __name__ == "__main__":
    main(sys.argv[1:] or list(SIZES))
