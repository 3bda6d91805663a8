"""What tests share: where the data is, and the real command."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
EDGE_CATALOG = DATA / "edge_catalog.jsonl"
EDGE_SESSIONS = DATA / "edge_sessions.jsonl"
FOOTFALL = str(Path(sys.executable).parent / "footfall")


def shared(name):
    """A file of other people's data that lies beside the checkout. Skips the test where it is absent."""
    path = ROOT.parent / "shared" / name
    if not path.exists():
        pytest.skip(f"../shared/{name} is absent")
    return path


def read_lines(path):
    return [json.loads(line) for line in Path(path).read_bytes().splitlines() if line.strip()]


def write_lines(path, rows):
    Path(path).write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def footfall(*arguments, cwd, code=0, env=None, stdin=None):
    """Run the real command and check its exit code."""
    done = subprocess.run(
        [FOOTFALL, *map(str, arguments)],
        cwd=cwd,
        env={**os.environ, **(env or {})},
        input=stdin or "",
        capture_output=True,
        text=True,
        timeout=240,
    )
    assert done.returncode == code, done.stderr
    return done


def footfall_json(*arguments, **options):
    return json.loads(footfall(*arguments, "--json", **options).stdout)
