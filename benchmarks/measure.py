"""Times whole commands, in a scratch folder with a cache of its own."""

import contextlib
import json
import os
import platform
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import psutil

from tests.support import FOOTFALL, ROOT

KIT = ROOT.parent / "shared" / "kit"
STAND_IN, PUBLIC_SET = KIT / "standin.jsonl.gz", KIT / "public_set.jsonl"


class Timed(NamedTuple):
    seconds: float
    peak_mb: float
    cpu_seconds: float
    """These two are of the command's own process, not of those that it starts."""
    output: str

    @property
    def json(self):
        return json.loads(self.output)


def timed(*command, repeats=1, codes=(0,), env=None):
    """The quickest of some runs."""
    return min(_once(list(map(str, command)), codes, env or {}) for _ in range(repeats))


def footfall(*arguments, **options):
    return timed(FOOTFALL, *arguments, "--json", **options)


@contextlib.contextmanager
def scratch():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        os.environ["FOOTFALL_CACHE"] = str(Path(folder, "cache"))
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Or each command would spend its time compiling.
        yield Path(folder)


def hardware():
    info = Path("/proc/cpuinfo").read_text() if sys.platform == "linux" else ""
    model = next((line.split(": ")[1] for line in info.splitlines() if "model name" in line), platform.machine())
    memory = psutil.virtual_memory().total / 2**30
    return (
        f"{os.cpu_count()} cores of {model}, {memory:.0f} GiB, {platform.system()}, Python {platform.python_version()}"
    )


def _once(command, codes, env):
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as notes:
        began, peak, cpu = time.perf_counter(), 0, 0
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=notes, env=os.environ | env)
        while process.poll() is None:
            peak, cpu = max(peak, _peak_kb(process.pid)), sum(psutil.Process(process.pid).cpu_times()[:2])
            time.sleep(min(0.02, (time.perf_counter() - began) / 200))
        seconds = time.perf_counter() - began
        output.seek(0)
        notes.seek(0)
        if process.returncode not in codes:
            sys.exit(f"{' '.join(command)} failed:\n{notes.read()}")
        return Timed(seconds, peak / 1024, cpu, output.read())


def _peak_kb(pid):
    with contextlib.suppress(OSError, IndexError):
        return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0])
    return 0
