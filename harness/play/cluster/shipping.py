"""Packs what a node needs. Hidden files, credentials, sessions and results stay behind."""

import os
import re
import zipfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import msgspec

from harness.hosting.credentials import looks_secret
from harness.hosting.reads import Places, Reads, is_run_folder
from harness.hosting.source import AgentSource, digest_of, file_digest
from harness.hosting.spec import OUR_ROOT, AgentSpec
from protocol.cache import cache_folder
from protocol.errors import BadInput, RunFailed

MAX_PROJECT_BYTES = 2**30

_LEFT_FOLDERS = ("__pycache__", "node_modules", "footfall-ledger", "site-packages")
_LEFT_FILES = re.compile(
    r"^\.|^id_(rsa|dsa|ecdsa|ed25519)|\.(env|pem|key|p12|pfx|pyc)$|^(env\.|public_set\.jsonl|results\.json$|footfall\.toml$)(?!py$)"
    r"|(secret|credential|password|api.?key|service.?account|^token\b)(?!.*\.py$)",
    re.IGNORECASE,
)
_SIGNS_OF_ANSWERS = (b'"ground_truth"', b'"reciprocal_rank"', b'name="generator" content="footfall')
_LONGEST_SEARCHED = 2**20
_SHORTEST_SEARCHED = 8


class Shipment(msgspec.Struct, frozen=True, kw_only=True):
    """`parcels` maps each hash to its file on the driver. The project's parcel holds one folder for each of `roots`."""

    parcels: dict[str, str]
    catalog: str
    project: str
    roots: list[str]
    source: AgentSource
    footfall: str


def pack(spec: AgentSpec, source: AgentSource, places: Places, catalog: Path, catalog_digest: str) -> Shipment:
    """Zip the agent's folders, into the cache. The bundled agent is on each node already."""
    roots = [root for root in spec.roots if not any(Path(other) in Path(root).parents for other in spec.roots)]
    secrets = [os.fsencode(value) for name, value in os.environ.items() if looks_secret(name, value)]
    secrets = [secret for secret in secrets if len(secret) >= _SHORTEST_SEARCHED]
    files: dict[str, Path] = {}
    for number, root in enumerate(roots):
        for path in _walk(Path(root)):
            if str(path) in source.paths.values() or not _stays(path, places, secrets):
                files[f"{number}/{path.relative_to(root)}"] = path
    if sum(path.stat().st_size for path in files.values()) > MAX_PROJECT_BYTES:
        raise BadInput(
            f"{spec.folder} holds more than {MAX_PROJECT_BYTES >> 30} GiB, too much to send to each node.\n"
            "Run from a folder with only the agent in it, and put large models on the nodes."
        )
    project = digest_of({name: file_digest(path) for name, path in files.items()})
    parcels = {catalog_digest: str(catalog), project: str(_zipped(files, project))}
    return Shipment(
        parcels=parcels,
        catalog=catalog_digest,
        project=project,
        roots=roots,
        source=source,
        footfall=footfall_digest(),
    )


def unshipped(reads: Reads, places: Places) -> RunFailed | None:
    """The error to stop with if the agent, on a node, looked for a file that stayed behind."""
    for name in sorted(reads.missing):
        if places.path(name).is_file():
            return RunFailed(
                f"on a cluster node the agent looked for {places.path(name)}, which is not there.\n"
                "Move it into the project, under a name that is not hidden and does not look like a credential."
            )
    return None


@cache
def footfall_digest() -> str:
    """Of the code that plays and scores, which must be the same on every node."""
    folders = ("protocol", "generators", "harness/hosting", "harness/play")
    paths = sorted(path for folder in folders for path in (OUR_ROOT / folder).rglob("*.py"))
    return digest_of([file_digest(path) for path in paths])


def _walk(root: Path) -> Iterator[Path]:
    for folder, names, files in os.walk(root):
        names[:] = sorted(name for name in names if not _folder_stays(Path(folder, name)))
        yield from (path for name in sorted(files) if (path := Path(folder, name)).is_file())


def _folder_stays(folder: Path) -> bool:
    if folder.name.startswith(".") or folder.name in _LEFT_FOLDERS or folder == cache_folder():
        return True
    holds_runs = any(map(is_run_folder, [folder, *folder.glob("*/")]))
    return holds_runs or (folder / "pyvenv.cfg").exists()


def _stays(path: Path, places: Places, secrets: list[bytes]) -> bool:
    real = path.resolve()
    if _LEFT_FILES.search(path.name) or _LEFT_FILES.search(real.name) or str(real) in places.labels | places.known:
        return True
    with path.open("rb") as file:
        start = file.read(_LONGEST_SEARCHED)
    holds_answers = path.suffix != ".py" and any(sign in start for sign in _SIGNS_OF_ANSWERS)
    return holds_answers or any(secret in start for secret in secrets)


def _zipped(files: dict[str, Path], digest: str) -> Path:
    path = cache_folder() / "parcels" / f"{digest}.zip"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(f".{os.getpid()}")
        with zipfile.ZipFile(draft, "w", strict_timestamps=False) as archive:
            for name, file in files.items():
                archive.write(file, name)
        draft.replace(path)
    return path
