"""On a node: fetches each parcel once, and points a seat's plan at the copies."""

import io
import os
import shutil
import sys
import zipfile
from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from harness.hosting.machine import memory_for_agents, usable_cores
from harness.hosting.reads import SHIPPED, Places
from harness.hosting.source import agent_source, differences
from harness.play.cluster.shipping import Shipment, footfall_digest
from harness.play.seat import SeatPlan
from protocol.cache import cache_folder
from protocol.errors import RunFailed


def plan_on_node(plan: SeatPlan, shipment: Shipment, fetch: Callable[[str], bytes]) -> SeatPlan:
    """Raises `RunFailed` if this node would not run the very code that the driver hashed."""
    node = os.uname().nodename
    if footfall_digest() != shipment.footfall:
        raise RunFailed(f"the node {node} has another version of footfall. Install the same one on every node.")
    catalog = _kept(shipment.catalog, lambda folder: (folder / "catalog.jsonl").write_bytes(fetch(shipment.catalog)))
    project = _kept(
        shipment.project, lambda folder: zipfile.ZipFile(io.BytesIO(fetch(shipment.project))).extractall(folder)
    )

    def moved(path: str) -> str:
        for number, root in enumerate(shipment.roots):
            if Path(path).is_relative_to(root):
                copy = project / str(number) / Path(path).relative_to(root)
                copy.mkdir(parents=True, exist_ok=True)
                return str(copy)
        return str(project)

    spec = plan.spec
    python = spec.python if spec.python_is_chosen else sys.executable
    spec = replace(spec, folder=moved(spec.folder), roots=tuple(map(moved, spec.roots)), python=python)
    source = agent_source(spec)
    if source.digest != shipment.source.digest:
        changes = "; ".join(differences(shipment.source, source))
        raise RunFailed(
            f"the agent on the node {node} is not the driver's: {changes}.\nInstall the same packages there."
        )
    path = str(catalog / "catalog.jsonl")
    places = Places(home=source.home, folder=spec.folder, known=frozenset((path, *source.paths.values())))
    limits = replace(plan.limits, memory=plan.limits.memory or memory_for_agents() // usable_cores(), threads=1)
    return replace(plan, spec=spec, catalog=path, places=places, limits=limits, core=None)


def _kept(digest: str, fill: Callable[[Path], object]) -> Path:
    from filelock import FileLock

    folder = cache_folder() / SHIPPED / digest
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        if not folder.exists():
            draft = folder.with_suffix(".draft")
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir()
            fill(draft)
            draft.rename(folder)
    return folder
