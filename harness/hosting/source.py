"""The identity of an agent's code, fixed before it runs."""

import hashlib
import json
import os
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec

from harness.hosting.child import scan
from harness.hosting.environment import agent_environment
from harness.hosting.spec import OUR_ROOT, AgentSpec
from protocol.errors import BadInput


class AgentSource(msgspec.Struct, frozen=True, kw_only=True):
    """`files` maps a name that does not depend on the folder's location to the file's SHA256."""

    digest: str
    files: dict[str, str] = {}
    packages: dict[str, str] = {}
    options: dict[str, Any] = {}
    declared_version: str | None = None
    """For a service, all that its hash rests on."""
    reusable: bool = True
    """False for a service that declares no version: nothing says that it is the same tomorrow."""
    home: str = ""
    """The folder of the entry point."""
    paths: dict[str, str] = {}
    """Where each of `files` is on this machine."""

    def edited(self) -> list[str]:
        """The files that no longer have the content that was hashed."""
        return [name for name, path in self.paths.items() if file_digest(Path(path)) != self.files[name]]


def agent_source(spec: AgentSpec) -> AgentSource:
    """Hash the entry point, the modules that its import statements reach, its options and its packages' versions."""
    if spec.url is not None:
        return _declared(spec)
    found = _scan(spec)
    if found["entry"] is None or (not spec.is_bundled and _is_ours(Path(found["entry"]), spec)):
        raise BadInput(
            f"--agent {spec.label}: there is no module {spec.module} of yours in {spec.folder} or in the environment "
            f"of {spec.python}.\nGive the path of its .py file, or `--agent bundled` for footfall's own."
        )
    home = Path(found["entry"]).parent
    paths = {_name(module, Path(path), home): path for module, path in found["modules"].items()}
    if any(Path(path).is_relative_to(OUR_ROOT / "agent") for path in paths.values()):
        # The bundled agent loads its strategies, and the rules that they use, by name, and its word lists as data.
        for path in (*(OUR_ROOT / "agent").rglob("*"), *(OUR_ROOT / "protocol").glob("*.py")):
            if path.is_file() and "__pycache__" not in path.parts:
                paths[str(path.relative_to(home if path.is_relative_to(home) else OUR_ROOT))] = str(path)
    files = {name: file_digest(Path(path)) for name, path in sorted(paths.items())}
    options, packages = spec.public_options(), dict(sorted(found["packages"].items()))
    digest = digest_of([Path(found["entry"]).name, spec.class_name, files, options, packages])
    return AgentSource(digest=digest, files=files, packages=packages, options=options, home=str(home), paths=paths)


def differences(before: AgentSource, after: AgentSource) -> list[str]:
    """Each file, option and package that differs, in words."""
    found = [f"the file {name} {change}" for name, change in changes(before.files, after.files)]
    for kind, old, new in (
        ("option", before.options, after.options),
        ("package", before.packages, after.packages),
        ("declared", {"version": before.declared_version}, {"version": after.declared_version}),
    ):
        found += [f"the {kind} {key} went from {old.get(key)!r} to {new.get(key)!r}" for key, _ in changes(old, new)]
    return found or (["the entry point differs"] if before.digest != after.digest else [])


def changes(before: Mapping[str, object], after: Mapping[str, object]) -> list[tuple[str, str]]:
    """Each key that differs, with "is new", "is gone" or "changed"."""
    return [
        (key, "is new" if key not in before else "is gone" if key not in after else "changed")
        for key in sorted(before.keys() | after.keys())
        if key not in before or key not in after or before[key] != after[key]
    ]


def file_digest(path: Path) -> str:
    """The file's SHA256, with the line endings of Python source made uniform. Empty if it cannot be read."""
    try:
        if path.suffix == ".py":
            return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return ""


def digest_of(value: object) -> str:
    """The SHA256 of plain values, whatever the order of their keys."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def _scan(spec: AgentSpec) -> Any:
    command = [spec.python, scan.__file__, json.dumps([spec.module, spec.roots])]
    variables, _ = agent_environment(msgspec.structs.replace(spec, passed={}), os.environ, 1)
    variables |= {name: value for name, value in spec.passed.items() if name == "PYTHONPATH"}
    try:
        done = subprocess.run(command, cwd=spec.folder, env=variables, stdin=subprocess.DEVNULL, capture_output=True)
        return json.loads(done.stdout.splitlines()[-1])
    except OSError as error:
        raise BadInput(f"--python {spec.python}: {error.strerror}. Give a Python 3.9 or newer.") from None
    except (IndexError, ValueError):
        cause = done.stderr.decode(errors="replace").strip()
        raise BadInput(
            f"{spec.python} cannot host the agent. Name a Python 3.9 or newer with --python.\n{cause}"
        ) from None


def _is_ours(entry: Path, spec: AgentSpec) -> bool:
    return entry.is_relative_to(OUR_ROOT / "agent") and str(OUR_ROOT) not in spec.roots


def _name(module: str, path: Path, home: Path) -> str:
    if path.is_relative_to(home) and not {"site-packages", "dist-packages"} & set(path.relative_to(home).parts):
        return str(path.relative_to(home))
    return str(Path(*path.parts[-(module.count(".") + 1 + (path.stem == "__init__")) :]))


def _declared(spec: AgentSpec) -> AgentSource:
    from harness.hosting.service import AgentService

    service = AgentService(spec, turn_seconds=10)
    try:
        version = service.version()
    finally:
        service.close()
    digest = digest_of(["version", version] if version else ["url", spec.label])
    return AgentSource(digest=digest, declared_version=version, reusable=version is not None)
