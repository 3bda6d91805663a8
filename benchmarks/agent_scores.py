"""The bundled agent's scores on the stand-in catalog, as the table of docs/agent.md.

Run as `python -m benchmarks.agent_scores [--tuning] [--requests] [STRATEGY...]`. The reworded rows play the targets of
public sessions 51 to 100, which are kept out of tuning; `--tuning` plays 1 to 50 instead. `--requests` lists the first
product for each of the 100 held-out WebShop requests, with its label.
"""

import argparse
import json
import sys
from pathlib import Path
from zlib import crc32

import polars as pl

import harness
from agent import Agent
from benchmarks.measure import KIT, PUBLIC_SET, STAND_IN, scratch
from harness.analysis.statistics.interval import estimate
from harness.cli.terminal import print_table
from protocol.session import SCENARIO_MIX
from tests.support import read_lines, write_lines

WORDINGS = KIT / "rewordings.json"
REQUESTS = KIT.parent / "samples" / "webshop_requests.txt"
LABELS = Path(__file__).with_name("agent_request_labels.json")
"""Model-labelled. For each line number of 100 requests drawn at random from those not tuned on: the CRC-32 of each
category judged, as `wrong`, of the `kind` asked for (shoes), or of its `subtype` too (running shoes)."""
OFFICIAL = {"public_set": PUBLIC_SET, **{name: KIT / f"{name}.jsonl" for name in ("weighted_1000", "uniform_1000")}}
REWORDED = {
    "Reworded frames, wishes verbatim": (f"{WORDINGS}:frames", 1),
    "Fully reworded": (str(WORDINGS), 1),
    "Fully reworded, with typos (five seeds)": (f"{WORDINGS}+typos", 5),
}


def play(strategy, dataset, persona="official", seed=0, **option):
    run = harness.run(
        agent=f"bundled:{strategy}",
        catalog=STAND_IN,
        dataset=dataset,
        persona=persona,
        seed=seed,
        option=option,
        workers=1,
    )
    if any(run.faults.values()):
        sys.exit(f"{strategy} had faults under {persona}: {run.faults}")
    return run


def in_every_scenario(sessions):
    rows = [
        {**row, "sample_id": f"{row['sample_id']}_{scenario}", "scenario_type": scenario}
        for row in sessions
        for scenario in SCENARIO_MIX
    ]
    return write_lines("reworded.jsonl", rows)


def in_the_kits_mix(runs):
    """The mean and its interval. A target's sessions are weighted into one value, since they are one cluster."""
    weighted = pl.col("score") * pl.col("scenario_type").cast(pl.String).replace_strict(SCENARIO_MIX) / len(runs)
    targets = pl.concat([run.sessions for run in runs]).group_by("target").agg(weighted.sum())["score"].to_numpy()
    found = estimate(targets, [1] * len(targets))
    return f"{found.score:.4f} ({found.low:.3f} to {found.high:.3f})"


def column(strategy, reworded):
    for dataset in OFFICIAL.values():
        yield f"{play(strategy, dataset).score:.4f}"
    for persona, seeds in REWORDED.values():
        yield in_the_kits_mix([play(strategy, reworded, persona, seed) for seed in range(seeds)])
    yield f"{play(strategy, OFFICIAL['weighted_1000'], 'natural').score:.4f}"
    yield f"{play(strategy, PUBLIC_SET, objective='shopper').score:.4f}"
    labels = [label for *_, label in first_products(strategy)]
    right = f"{labels.count('subtype') + labels.count('kind')} ({labels.count('subtype')})"
    yield right + f", {labels.count(None)} unlabelled" * (None in labels)


def first_products(strategy):
    agent, labels = Agent(STAND_IN, strategy=strategy), json.loads(LABELS.read_text())
    index, requests = agent.strategy.shop.index, REQUESTS.read_text(encoding="utf-8").splitlines()
    for line, judged in labels.items():
        request = requests[int(line) - 1]
        agent.reset("request", {})
        id = agent.respond("request", request, 1, 10)["recommendations"][0]["parent_asin"]
        category = index.categories[index.category_of(index.ids.index(id))]
        yield line, request, id, category, judged.get(f"{crc32(category.encode()):08x}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("strategies", nargs="*", default=["default", "semantic"])
    parser.add_argument("--tuning", action="store_true")
    parser.add_argument("--requests", action="store_true")
    options = parser.parse_args()
    if not STAND_IN.exists():
        return print(f"Skipped: {STAND_IN} is absent", file=sys.stderr)
    with scratch():
        if options.requests:
            for strategy in options.strategies:
                for row in first_products(strategy):
                    print(strategy, *row, sep="\t")
            return None
        reworded = in_every_scenario(read_lines(PUBLIC_SET)[slice(50) if options.tuning else slice(50, 100)])
        columns = [list(column(strategy, reworded)) for strategy in options.strategies]
    names = [
        *OFFICIAL,
        *REWORDED,
        "weighted_1000, natural persona",
        "public_set, shopper objective",
        "Of 100 WebShop requests, right kind (and subtype) first",
    ]
    return print_table(("Stand-in catalog", *options.strategies), list(zip(names, *columns, strict=True)))


if __name__ == "__main__":
    main()
