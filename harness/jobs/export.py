"""The bundled agent as a stand-alone kit submission."""

import json
import os
from pathlib import Path
from typing import Any

import msgspec

import harness
from harness.hosting.credentials import REDACTED
from harness.hosting.spec import BUNDLED, agent_spec
from harness.inputs.settings import Settings, given_options, resolve_settings
from harness.jobs.exporting.folder import HASHES, PACKAGE, write_submission
from harness.jobs.exporting.package import Package
from harness.jobs.exporting.requirements import pinned
from harness.jobs.exporting.trial import try_out
from protocol.errors import BadInput

_NAME = Path(PACKAGE).name
_ENTRY = '''"""The agent of footfall {version}, strategy {strategy}. It needs Python 3.11+ and requirements.txt."""

import json
import os
import sys

# The stages are loaded by name. They are imported here too, for tools that follow import statements.
if __package__ in sys.modules:
{relative}
else:
    sys.path.append(os.path.dirname(os.path.abspath(__file__)))
{absolute}

OPTIONS = json.loads({options!r})


class Agent({name}.Agent):
    def __init__(self, catalog_path="data/catalog.jsonl", **options):
        super().__init__(catalog_path, **{{**OPTIONS, **options}})
'''


class Export(msgspec.Struct, frozen=True, kw_only=True):
    """A written submission. `sha256` is that of its list of hashes, so it stands for every file."""

    path: str
    strategy: str
    options: dict[str, Any]
    files: list[str]
    requirements: list[str]
    sha256: str
    notes: list[str]


def export(output: str | Path, *, strategy: str | None = None, **options: Any) -> Export:
    """Write `starter/agent.py`, the code that it needs, `requirements.txt` and `SHA256SUMS` into a folder.

    The options are `agent` (`"bundled:STRATEGY"`), `option` (fixed in the submission) and `force`.
    Raises `BadInput`, with nothing written, for a bad name or option or a file that is in the way.
    """
    settings = resolve_settings(options)
    chosen = _constructor_options(settings, given_options(options))
    strategy = chosen["strategy"] = strategy or str(chosen.get("strategy", "default"))
    package = Package(strategy, [name for name, value in chosen.items() if value])
    # The table of optional stages no longer has those that are off, so their switches would be unknown options.
    chosen = {name: value for name, value in chosen.items() if name not in package.switched_off}
    files = {f"{PACKAGE}/{name}": content for name, content in package.files.items()}
    files["starter/agent.py"] = _entry(package, chosen).encode()
    loaded = try_out(files)
    libraries = package.libraries.union(*(late for late in package.late_libraries if late & loaded))
    requirements = pinned(libraries)
    files["requirements.txt"] = "".join(f"{line}\n" for line in requirements).encode()
    return Export(
        path=os.path.abspath(output),
        strategy=strategy,
        options=chosen,
        files=sorted([*files, HASHES]),
        requirements=requirements,
        sha256=write_submission(Path(output), files, force=settings.force),
        notes=_notes(libraries, chosen),
    )


def _constructor_options(settings: Settings, given: dict[str, Any]) -> dict[str, Any]:
    agent, option = settings.agent or BUNDLED, settings.option
    if agent.partition(":")[0] != BUNDLED:
        if "agent" in given:
            raise BadInput(
                "export writes only the bundled agent. Choose one with --strategy NAME, or leave out --agent."
            )
        agent, option = BUNDLED, given.get("option", {})  # The options in footfall.toml are that other agent's.
    spec = agent_spec(Settings(agent=agent, option=option))
    if secret := next((name for name, value in spec.public_options().items() if REDACTED in str(value)), None):
        raise BadInput(f"--option {secret} looks like a credential, and would be written into the code. Leave it out.")
    return dict(spec.options)


def _entry(package: Package, options: dict[str, Any]) -> str:
    stages = [f"{_NAME}{module}".rpartition(".") for module in package.stages]
    return _ENTRY.format(
        version=harness.__version__,
        strategy=options["strategy"],
        name=_NAME,
        options=json.dumps(options, sort_keys=True),
        relative="\n".join(
            [f"    from . import {_NAME}", *(f"    from .{parent} import {last} as _" for parent, _, last in stages)]
        ),
        absolute=f"    import {_NAME}",
    )


def _notes(libraries: set[str], options: dict[str, Any]) -> list[str]:
    paths = {name: value for name, value in options.items() if name != "strategy" and isinstance(value, str)}
    notes = [
        f"The option {name} names {value}, which is not copied."
        for name, value in paths.items()
        if os.path.exists(value)
    ]
    if "huggingface_hub" in libraries and not os.path.isdir(paths.get("model", "")):
        notes.append("The sentence model is not copied: the agent downloads it from Hugging Face when it first starts.")
    return notes
