"""Seeded chaos: kills agents, Ray workers, a node and the driver at random moments, and fills the disk.

    python -m tests.harness.chaos.trials 50

It moves itself into namespaces of its own, so the disk that it fills is a small one in memory.
"""

import contextlib
import os
import random
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import psutil

from tests.harness.chaos.cluster import ADDRESS, Cluster
from tests.harness.run.namespaces import isolated
from tests.harness.run.rig import launch, lay_out, leftovers, marked_processes, stored, wait_for

SESSIONS = 150
OPTIONS = ("--option", "pause=0.002", "--persona", "official", "--persona", "typos")
BLOWS = ("agent", "worker", "driver", "disk", "node")


class Trial:
    """One run, struck first by `blow` and then by up to two random others, and resumed until it is complete."""

    def __init__(self, folder, rng, blow, cluster):
        self.project, self.rng, self.cluster = lay_out(folder, sessions=SESSIONS), rng, cluster
        self.blows = [blow, *rng.choices(BLOWS[:4], k=rng.randrange(3))]
        self.landed = Counter()
        self.results = folder / "results"
        self.results.mkdir()
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=16m", "none", self.results], check=True)
        self.where = ("--address", ADDRESS) if blow == "node" else ("--workers", 2)

    def play(self):
        for _ in range(10):
            runs = list(self.results.glob("2*"))
            what = ("--resume", runs[0].name) if runs else OPTIONS
            command = launch(self.project, "run", *what, *self.where)
            while self.blows and command.poll() is None:
                self.strike(self.blows.pop(0), command)
            _, notes = command.communicate()
            (self.results / "ballast").unlink(missing_ok=True)
            assert "Traceback" not in notes and command.returncode in (0, 3, 130, -signal.SIGKILL), notes
            assert not (left := leftovers(self.project)), left
            if command.returncode == 0:
                (run,) = self.results.glob("2*")
                assert list(self.results.glob("**/*.draft")) == []
                return run
        raise AssertionError(f"the run never finished: {notes}")

    def strike(self, blow, command):
        # The driver may be struck at any moment, Ray's start included. The others need something to strike.
        if blow != "driver" or self.rng.random() < 0.5:
            wait_for(lambda: command.poll() is not None or list(self.results.glob("2*")))
        time.sleep(self.rng.uniform(0, 1.2))
        if command.poll() is not None:
            return
        if blow == "driver":
            command.send_signal(self.rng.choice([signal.SIGKILL, signal.SIGKILL, signal.SIGTERM, signal.SIGINT]))
            command.wait()
        elif blow == "disk":
            with contextlib.suppress(OSError), (self.results / "ballast").open("wb", buffering=0) as file:
                while True:
                    file.write(bytes(4096))
        elif blow == "node":
            self.cluster.kill_node()
        elif not self.kill("host.py" if blow == "agent" else "ray::SeatActor"):
            return
        self.landed[blow] += 1

    def kill(self, word):
        ours = self.cluster.processes() if "--address" in self.where else marked_processes(self.project)
        with contextlib.suppress(psutil.Error, IndexError):
            self.rng.choice([process for process in ours if word in " ".join(process.cmdline())]).kill()
            return True
        return False


def compare(run, unbroken, agent_kills):
    """Every session is there once, and equals the unbroken run's unless a killed agent was playing it."""
    keys = ["position", "persona"]
    sessions, expected = stored(run, "sessions"), stored(unbroken, "sessions")
    assert sessions.select(keys).equals(expected.select(keys)), "a session is lost or doubled"
    struck = sessions.filter(end_reason="crash")
    assert len(struck) <= agent_kills
    for table in ("sessions", "turns"):
        ours, theirs = (
            stored(folder, table).join(struck, on=keys, how="anti", maintain_order="left") for folder in (run, unbroken)
        )
        assert ours.equals(theirs), f"the {table} differ"


def main(count, blows):
    landed = Counter()
    with (
        tempfile.TemporaryDirectory() as name,
        tempfile.TemporaryDirectory(prefix="t", dir="/tmp") as temporary,
        contextlib.ExitStack() as stack,
    ):
        folder = Path(name)
        os.environ["TMPDIR"] = temporary
        launch(lay_out(folder / "unbroken", sessions=SESSIONS), "run", *OPTIONS[2:], "--workers", 1).communicate()
        (unbroken,) = (folder / "unbroken" / "results").glob("2*")
        cluster = stack.enter_context(Cluster(hidden=folder)) if "node" in blows else None
        for seed in range(count):
            if cluster and cluster.node is None:
                cluster.add_node()
            trial = Trial(folder / str(seed), random.Random(seed), blows[seed % len(blows)], cluster)
            try:
                compare(trial.play(), unbroken, trial.landed["agent"])
            finally:
                subprocess.run(["umount", "--lazy", trial.results], check=True)
            assert list(Path(temporary).glob("footfall*")) == []
            landed += trial.landed
            print(f"trial {seed}: {dict(trial.landed)}", flush=True)
    print(f"{count} trials held. Blows landed: {dict(landed)}")


if __name__ == "__main__":
    if "CHAOS_IS_ISOLATED" not in os.environ:
        command = isolated(sys.executable, "-m", __spec__.name, *sys.argv[1:])
        os.execvpe(command[0], command, os.environ | {"CHAOS_IS_ISOLATED": "1"})
    main(int(sys.argv[1]), sys.argv[2:] or BLOWS)
