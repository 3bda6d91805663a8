"""footfall's speed as ratios measured side by side. Takes about a quarter of an hour.

    python -m benchmarks.speed [peer] [cores] [public] [default] [uneven] [sessions] [catalog] [help]

`peer` installs Inspect AI in an environment of its own. `public` and `default` need ../shared.
"""

import gzip
import random
import subprocess
import sys
from functools import cache
from pathlib import Path
from statistics import fmean

from benchmarks.measure import PUBLIC_SET, STAND_IN, footfall, hardware, scratch, timed
from tests.support import FOOTFALL, read_lines, write_lines

HERE = Path(__file__).parent
INSPECT = "inspect-ai==0.3.299"
DEMO = ("--catalog", "demo")


def agent(name):
    return "--agent", f"{HERE / 'agents.py'}:{name}"


def plain_loop(*arguments):
    return timed(sys.executable, HERE / "peers" / "plain_loop.py", *arguments, env={"PYTHONPATH": str(HERE.parent)})


@cache
def idle_run(sessions):
    footfall("run", *agent("Idle"), *DEMO, "--workers", 1)
    return footfall("run", *agent("Idle"), *DEMO, "--sessions", sessions, "--targets", "uniform", "--workers", 2)


@cache
def demo_sessions():
    footfall("generate", "catalog", "--output", "demo.jsonl")
    footfall("generate", "sessions", "--catalog", "demo.jsonl", "--count", 1000, "--output", "1000.jsonl")
    return "demo.jsonl", "1000.jsonl"


@cache
def public_set():
    Path("standin.jsonl").write_bytes(gzip.decompress(STAND_IN.read_bytes()))
    inputs = ("--catalog", "standin.jsonl", "--dataset", PUBLIC_SET)
    footfall("run", *inputs)
    return inputs


def peer():
    """Steady state is the slope between a short and a ten times longer command. Inspect AI gets its best buffer."""
    uv = Path(sys.executable).with_name("uv")
    subprocess.run([uv, "venv", "--quiet", "--python", sys.executable, "inspect"], check=True)
    subprocess.run([uv, "pip", "install", "--quiet", "--python", "inspect", INSPECT], check=True)
    script = ("inspect/bin/python", HERE / "peers" / "inspect_sessions.py")
    short = timed(*script, 200, 200, repeats=2).seconds
    long = min(timed(*script, 2_000, buffer).seconds for buffer in (200, 500, 2_000))
    theirs = 10 * 1_800 / (long - short)
    ours = 10 * 900_000 / (idle_run(1_000_000).seconds - idle_run(100_000).seconds)
    yield (
        "Idle agent, every turn stored, against Inspect AI",
        "≥ 25×",
        f"{ours / theirs:.1f}×",
        f"{ours:,.0f} and {theirs:,.0f} turns/s",
    )


def cores():
    catalog, sessions = demo_sessions()
    plain = plain_loop("benchmarks.agents:Burning", catalog, sessions).seconds
    ours = footfall("run", *agent("Burning"), "--catalog", catalog, "--dataset", sessions, "--workers", 2).seconds
    yield (
        "10 ms a turn, 10,000 turns, two workers, against the plain loop",
        "≥ 1.8×",
        f"{plain / ours:.2f}×",
        f"{ours:.1f} s and {plain:.1f} s",
    )


def public():
    ours = footfall("run", *public_set(), repeats=5).seconds
    plain = plain_loop("agent:Agent", "standin.jsonl", PUBLIC_SET, "starter").seconds
    yield (
        "Public set, bundled agent, with report, against the plain loop with `starter`",
        "≥ 8×",
        f"{plain / ours:.1f}×",
        f"{ours:.2f} s and {plain:.1f} s",
    )


def default():
    """Also where the choice is close, and where Ray clearly pays."""
    burning = (*agent("Burning"), *DEMO, "--sessions")
    for name, work, repeats in (
        ("the public set", public_set(), 5),
        ("5 s of work", (*burning, 50), 2),
        ("20 s of work", (*burning, 200), 1),
    ):
        choices = ((), ("--workers", 1), ("--workers", 2))
        chosen, one, two = (footfall("run", *work, *workers, repeats=repeats).seconds for workers in choices)
        figure = f"{chosen / min(one, two) - 1:+.0%}"
        yield (
            f"Default workers against the better of one and two, {name}",
            "≤ +15% or 0.5 s",
            figure,
            f"{chosen:.2f} s, {one:.2f} s and {two:.2f} s",
        )


def uneven():
    catalog, sessions = demo_sessions()
    rows, shares = read_lines(sessions), []
    for seed in range(3):
        slow = set(random.Random(seed).sample(range(len(rows)), 10))
        write_lines("uneven.jsonl", [{**row, "user_profile": {"slow": n in slow}} for n, row in enumerate(rows)])
        run = footfall("run", *agent("Uneven"), "--catalog", catalog, "--dataset", "uneven.jsonl", "--workers", 2)
        shares.append(run.json["performance"]["busy_share"])
    yield (
        "Two workers busy when 1 session in 100 is 100× slower",
        "≥ 95%",
        f"{fmean(shares):.1%}",
        f"the mean of three orders: {', '.join(f'{share:.1%}' for share in shares)}",
    )


def sessions():
    small, large = idle_run(100_000), idle_run(1_000_000)
    yield "1,000,000 sessions against 100,000: time", "≤ 11×", *ratio(large.seconds, small.seconds, "s")
    yield "The same: the driver's peak memory", "≤ 1.3×", *ratio(large.peak_mb, small.peak_mb, "MB")
    cost = (large.cpu_seconds - small.cpu_seconds) / 900_000
    yield "The driver's CPU time for one ten-turn session", "", f"{cost * 1e6:.0f} µs", "the same two commands"


def catalog():
    runs = []
    for count in (500_000, 50_000):
        footfall("generate", "catalog", "--count", count, "--output", f"{count}.jsonl")
        work = ("run", "--catalog", f"{count}.jsonl", "--targets", "uniform", "--workers", 1, "--sessions")
        cold = footfall(*work, 1)
        turn = footfall(*work, 500, "--persona", "official", "--persona", "natural").json["performance"]["latency_ms"][
            "mean"
        ]
        runs.append((cold.seconds, cold.peak_mb, cold.json["performance"]["memory_mb"], turn))
    names = ("time to load and index, cold", "the driver's memory", "the agent's memory", "a turn")
    for name, target, unit, *pair in zip(names, (11, 11, 11, 10), ("s", "MB", "MB", "ms"), *runs, strict=True):
        yield f"500,000 products against 50,000: {name}", f"≤ {target}×", *ratio(*pair, unit)


def help():
    ours, ray = (
        timed(*command, repeats=10).seconds for command in ((FOOTFALL, "--help"), (sys.executable, "-c", "import ray"))
    )
    yield "`footfall --help` against `import ray`", "< 1×", *ratio(ours, ray, "s")


def ratio(first, second, unit):
    return f"{first / second:.2f}×", f"{first:,.4g} {unit} and {second:,.4g} {unit}"


def main(names):
    print(f"{hardware()}\n\n| Work | Target | Measured | From |\n|---|---|---|---|")
    with scratch():
        for measure in (peer, cores, public, default, uneven, sessions, catalog, help):
            if measure in (public, default) and not STAND_IN.exists():
                print(f"Skipped {measure.__name__}: ../shared is absent.", file=sys.stderr)
            elif measure.__name__ in names or not names:
                for row in measure():
                    print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
