"""The record of what ran, and the check that a later command is running the same."""

import os
import platform
import shlex
import subprocess
from collections.abc import Mapping
from typing import Any

import msgspec

import harness
from generators.persona import Persona
from harness.hosting.environment import agent_environment
from harness.hosting.reads import Reads, variable_digest
from harness.hosting.source import differences, digest_of, file_digest
from harness.jobs.playing.bench import Bench
from harness.store.manifest import Provenance
from protocol import jsontext

_OF_THE_MOMENT = ("resume", "dry_run", "force")


def provenance_of(bench: Bench, kind: str, personas: Mapping[str, Persona]) -> Provenance:
    """Before play. `agent_data` is filled in as the agent reads."""
    commit, dirty = _git_state(bench.source.home if bench.spec.roots else bench.spec.folder)
    return Provenance(
        agent=bench.source,
        agent_data=Reads(),
        catalog=bench.catalog.name,
        products=len(bench.catalog.listings),
        is_demo=bench.catalog.is_demo,
        simulators={name: persona.digest for name, persona in personas.items()},
        command=command_line(kind, stored_settings(bench)),
        folder=bench.spec.folder,
        python=platform.python_version(),
        footfall=harness.__version__,
        git_commit=commit,
        git_dirty=dirty,
    )


def stored_settings(bench: Bench) -> dict[str, Any]:
    """The options that differ from their defaults, with no credential and no passed value."""
    spec = bench.spec
    public = msgspec.structs.replace(
        bench.settings,
        agent=spec.label,
        catalog=bench.settings.catalog or "demo",
        option={key: value for key, value in spec.public_options().items() if key in bench.settings.option},
        env=[name if value else f"{name}=" for name, value in spec.passed.items()],
    )
    return {name: value for name, value in msgspec.to_builtins(public).items() if name not in _OF_THE_MOMENT}


def command_line(kind: str, settings: Mapping[str, Any]) -> str:
    """The command that has these settings."""
    words = ["footfall", kind]
    for name, value in settings.items():
        flag = f"--{name.replace('_', '-')}"
        if isinstance(value, dict):
            value = [f"{key}={_as_typed(item)}" for key, item in value.items()]
        for item in value if isinstance(value, list) else [value]:
            words += [flag] if item is True else [flag, str(item)]
    return shlex.join(words)


def combined(digests: Mapping[str, str]) -> str:
    """One hash for several. A single one stands for itself."""
    return next(iter(digests.values())) if len(digests) == 1 else digest_of(digests)


def agent_changes(then: Provenance, bench: Bench) -> list[str]:
    """How the agent in hand differs from the one recorded, in code, options or data. Nothing of it runs."""
    found = differences(then.agent, bench.source)
    reads, places = then.agent_data, bench.places
    for name, digest in reads.files.items():
        on_a_node = bench.settings.address and os.path.isabs(name)
        if name not in reads.written and not on_a_node and file_digest(places.path(name)) != digest:
            found.append(f"the data file {name} changed")
    found += [
        f"the data file {name} is new" for name in sorted(reads.missing - reads.written) if places.path(name).is_file()
    ]
    found += [f"the data file {name} is new" for name in sorted(bench.declared_files.keys() - reads.files.keys())]
    if not bench.settings.address:
        variables, _ = agent_environment(bench.spec, os.environ, 1)
        changed = (name for name, digest in reads.variables.items() if variable_digest(name, variables) != digest)
        found += [f"the variable {name} changed" for name in changed]
    return found


def _as_typed(value: object) -> str:
    """A string is typed bare, unless it would then be read as JSON."""
    if isinstance(value, str):
        try:
            jsontext.loads(value)
        except ValueError:
            return value
    return jsontext.dumps(value).decode()


def _git_state(folder: str) -> tuple[str | None, bool | None]:
    command = ["git", "--no-optional-locks", "status", "--porcelain=v2", "--branch", "--untracked-files=no"]
    try:
        lines = subprocess.run(command, cwd=folder, capture_output=True, timeout=10).stdout.splitlines()
    except (OSError, subprocess.TimeoutExpired):
        return None, None
    commit = next((line.split()[-1].decode() for line in lines if line.startswith(b"# branch.oid")), "(initial)")
    return (None, None) if commit == "(initial)" else (commit, any(not line.startswith(b"#") for line in lines))
