"""What `stress` finds with its default settings, and how often it cries wolf.

Run as `python -m benchmarks.defects [--catalog FILE] [--workers N] [--nights N] [PART...]`.
"""

import argparse
import sys
from pathlib import Path

import msgspec
import numpy as np
import polars as pl

from benchmarks.measure import PUBLIC_SET, STAND_IN, footfall, hardware, scratch
from benchmarks.statistics import HIT_CHANCES, HIT_SCORES
from generators.persona import BUILT_IN
from harness.analysis.gates.drops import tested
from harness.analysis.gates.results import Stress
from harness.analysis.gates.verdicts import drop_gate
from harness.inputs.settings import Settings


def failing_nights(nights, *, sessions=1000, flips=0.02, drop=0.0, pinned_for=25):
    """The share of simulated nights on which the drop gate fails.

    Each play of a session takes a turn and rank by chance, and is lost with the chance `flips`. Under one persona the
    candidate loses `drop` of its sessions too. As in real use, one baseline serves for many nights.
    """
    rng = np.random.default_rng(1)

    def play(misses):
        return rng.choice(HIT_SCORES, sessions, p=HIT_CHANCES) * (rng.random(sessions) >= misses)

    failures = 0
    for night in range(nights):
        if night % pinned_for == 0:
            baseline = {persona: play(flips) for persona in BUILT_IN}
        pairs = {
            ("generated", persona): pl.DataFrame(
                {
                    "target": np.arange(sessions),
                    "baseline_score": scores,
                    "candidate_score": play(flips + drop * (persona == BUILT_IN[-1])),
                }
            )
            for persona, scores in baseline.items()
        }
        failures += not all(drop_gate(found, Settings().max_drop).passed for found in tested(pairs))
    return failures / nights


def noise(arguments):
    for flips in (0.02, 0.2):
        share = failing_nights(arguments.nights, flips=flips)
        print(
            f"An equal agent that loses {flips:.0%} of plays by chance fails {share:.1%} of {arguments.nights} nights"
        )


def planted(arguments):
    from tests.harness.stress import defects

    def stress(*flags):
        done = footfall("stress", "--catalog", arguments.catalog, *arguments.workers, *flags, codes=(0, 1))
        return msgspec.convert(done.json, Stress), done.seconds

    stress("--seed", 1)
    footfall("promote", "last")
    sound, seconds = stress("--seed", 2)
    print(f"The sound agent {'passes' if sound.passed else 'FAILS'} in {seconds:.0f} s.", end=" ")
    print(f"Detectable drop: {sound.baseline.detectable:.3f}")
    named = 0
    for name, sign in defects.SIGNS.items():
        outcome, seconds = stress("--seed", 2, "--agent", f"{defects.__file__}:{name}")
        blamed, worst = defects.pointed_at(outcome), min(drop.delta for drop in outcome.baseline.drops)
        named += sign in blamed
        print(f"{name:20} wanted {sign:18} got {blamed}, {worst:+.3f}, {len(outcome.cases)} cases, {seconds:.0f} s")
    print(f"stress flags and names {named} of {len(defects.SIGNS)}")


def public(arguments):
    """Shown: any fault, or a score lower by the gate's default limit, significant or not."""
    from tests.harness.stress import defects

    if not STAND_IN.exists():
        print("The public set and the stand-in catalog are absent: skipped")
        return

    def run(*flags):
        result = footfall("run", "--catalog", STAND_IN, "--dataset", PUBLIC_SET, "--workers", 1, *flags).json
        return result["metrics"]["recommended_technical_score"], sum(result["faults"].values())

    sound, shown = run()[0], 0
    for name in defects.SIGNS:
        score, faults = run("--agent", f"{defects.__file__}:{name}")
        shown += bool(faults) or sound - score >= Settings().max_drop
        print(f"{name:20} {score - sound:+.3f}, {faults} faults")
    print(f"The public set on the stand-in shows {shown} of {len(defects.SIGNS)}")


if __name__ == "__main__":
    parts = {"planted": planted, "public": public, "noise": noise}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--catalog", default="demo", type=lambda name: name if name == "demo" else Path(name).resolve())
    parser.add_argument("--workers", default=[], type=lambda count: ["--workers", count])
    parser.add_argument("--nights", type=int, default=1000)
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"unknown part {min(unknown)}")
    sys.stdout.reconfigure(line_buffering=True)
    print(hardware())
    for part in arguments.parts or parts:
        with scratch():
            parts[part](arguments)
