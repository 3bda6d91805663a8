"""Tries a submission in a process of its own, before any of it is written where the user asked."""

import os
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.store.files import write_file
from protocol import jsontext
from protocol.errors import BadInput, RunFailed

_PRODUCT = {"parent_asin": "1", "title": "Wool scarf", "features": ["Soft knit"], "categories": ["Women", "Scarves"]}
# None in `sys.modules` blocks an import, so the copy cannot lean on footfall's own packages.
_SCRIPT = """
import pathlib, runpy, sys
folder = pathlib.Path(sys.argv[1])
sys.modules.update(agent=None, protocol=None, generators=None, harness=None)
try:
    runpy.run_path(str(folder / "starter" / "agent.py"))["Agent"](str(folder / "catalog.jsonl"))
except ValueError as error:
    if getattr(error, "exit_code", None) != 2:
        raise
    print(error, file=sys.stderr)
    sys.exit(2)
(folder / "modules").write_text(" ".join(sys.modules))
"""


def try_out(files: Mapping[str, bytes]) -> set[str]:
    """The modules that the agent loads as it starts. Raises `BadInput` if it refuses its options."""
    with TemporaryDirectory(prefix="footfall-export-") as scratch:
        folder = Path(scratch)
        for name, content in {**files, "catalog.jsonl": jsontext.dumps(_PRODUCT)}.items():
            write_file(folder / name, content)
        done = subprocess.run(
            [sys.executable, "-B", "-P", "-c", _SCRIPT, scratch],
            env={**os.environ, "FOOTFALL_CACHE": str(folder / "cache")},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        if done.returncode == BadInput.exit_code:
            raise BadInput(done.stderr.strip())
        if done.returncode:
            raise RunFailed(f"the exported agent does not start, so nothing was written.\n{done.stderr.strip()}")
        return set((folder / "modules").read_text().split())
