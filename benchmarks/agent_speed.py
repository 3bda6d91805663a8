"""The bundled agent's speed and memory beside the kit's BM25 starter, as the table of docs/agent.md.

Run as `python -m benchmarks.agent_speed [--scale] [STRATEGY...]`. Each figure comes from a fresh process that plays
the same recorded messages once. `--scale` compares generated catalogs of 50,000 and 500,000 products instead.
"""

import argparse
import gzip
import json
import shutil
import sys
from pathlib import Path

import harness
from benchmarks.measure import KIT, PUBLIC_SET, STAND_IN, footfall, hardware, scratch, timed
from harness.cli.terminal import print_table
from tests.support import read_lines, write_lines

PLAYER = """
import json, sys, time
catalog, strategy, recording = sys.argv[1:]
conversations = json.load(open(recording))
began = time.process_time()
from agent import Agent
agent = Agent(catalog, strategy=strategy)
ready = time.process_time()
for number, messages in enumerate(conversations):
    agent.reset(str(number), {"preference_tags": ["fit", "comfort"]})
    for turn, message in enumerate(messages, 1):
        agent.respond(str(number), message, turn, 10)
print(json.dumps({"start": ready - began, "turn": (time.process_time() - ready) / sum(map(len, conversations))}))
"""


def record(name, **options):
    """What the customer says to the default strategy, so that every strategy hears the same."""
    turns = harness.run(agent="bundled", workers=1, **options).turns
    conversations = turns.group_by("sample_id", maintain_order=True).agg("user_message")["user_message"].to_list()
    Path(name).write_text(json.dumps(conversations))
    return name


def measure(catalog, strategy, official, reworded):
    """Seconds of CPU time, and megabytes."""
    shutil.rmtree("cache/agent", ignore_errors=True)
    cold, warm = (timed(sys.executable, "-c", PLAYER, catalog, strategy, each) for each in (official, reworded))
    return {
        "A turn, official": cold.json["turn"],
        "A turn, reworded": warm.json["turn"],
        "Start-up, cached": warm.json["start"],
        "Start-up, cold": cold.json["start"],
        "Peak memory, cached": warm.peak_mb,
    }


def shown(name, value, base=None, *, faster=True):
    if "memory" in name:
        return f"{value:.0f} MB"
    text = f"{value * 1000:.3g} ms" if "turn" in name else f"{value:.2f} s"
    if base is None:
        return text
    return f"{text} ({base / value:.0f}× as fast)" if faster and "turn" in name else f"{text} ({value / base:.2f}×)"


def against_the_starter(strategies):
    catalog = Path("catalog.jsonl")
    catalog.write_bytes(gzip.decompress(STAND_IN.read_bytes()))
    tuning = write_lines("tuning.jsonl", read_lines(PUBLIC_SET)[:50])
    official = record("official.json", catalog=catalog, dataset=PUBLIC_SET)
    reworded = record("reworded.json", catalog=catalog, dataset=tuning, persona=str(KIT / "rewordings.json"))
    starter, *others = (measure(catalog, strategy, official, reworded) for strategy in ("starter", *strategies))
    rows = [
        (name, shown(name, base), *(shown(name, other[name], base) for other in others))
        for name, base in starter.items()
    ]
    print_table(("Stand-in catalog, CPU time", "starter", *strategies), rows)


def by_size(strategy):
    figures = []
    for count in (50_000, 500_000):
        catalog = f"{count}.jsonl"
        footfall("generate", "catalog", "--count", count, "--output", catalog)
        recordings = [
            record(f"{who}.json", catalog=catalog, sessions=300, persona=who) for who in ("official", "natural")
        ]
        figures.append(measure(catalog, strategy, *recordings))
    small, large = figures
    rows = [(name, shown(name, base), shown(name, large[name], base, faster=False)) for name, base in small.items()]
    print_table((f"{strategy}, CPU time", "50,000 products", "500,000 products"), rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("strategies", nargs="*", default=["default", "semantic"])
    parser.add_argument("--scale", action="store_true")
    options = parser.parse_args()
    print(hardware())
    with scratch():
        if options.scale:
            by_size(options.strategies[0])
        elif STAND_IN.exists():
            against_the_starter(options.strategies)
        else:
            print(f"Skipped: {STAND_IN} is absent", file=sys.stderr)


if __name__ == "__main__":
    main()
