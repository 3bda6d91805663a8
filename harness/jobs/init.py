"""Sets a project up: `footfall.toml` and the nightly workflow."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any

from harness.inputs.catalog import DEMO
from harness.inputs.settings import CONFIG_FILE, KIT_CATALOG, Settings, given_options, resolve_settings
from harness.jobs.writing.output import check_output, output_file
from protocol.errors import BadInput

WORKFLOW = ".github/workflows/footfall.yml"

_EXAMPLES: dict[str, Any] = {
    "agent": "my_agent.py",
    "python": ".venv/bin/python",
    "catalog": KIT_CATALOG,
    "dataset": "sessions.jsonl",
    "env": ["MY_API_KEY"],
    "turn_timeout": 60,
    "max_calls": 10_000,
    "max_drop": 0.01,
    "min_score": 0.7,
    "max_faults": 0,
    "max_latency": 500,
    "time_budget": 3600,
}
"""The settings that the file explains. Those not given stand in it as comments, with these values."""
_HEADING = "# Any option of run, stress and check can be set here, and a flag on the command line wins.\n"


@dataclass(frozen=True)
class SetUp:
    """The files that now have footfall's text, those left as they were, and what remains for the user to do."""

    written: list[str]
    kept: list[str]
    notes: list[str]


def init(*, force: bool = False, **options: Any) -> SetUp:
    """Write both files into the working directory. The options, such as `agent` and `catalog`, go into the first.

    A file that is already there is kept, unless `force`. Raises `BadInput` if that would lose an option.
    """
    given = given_options(options)
    if unknown := sorted(given.keys() - _EXAMPLES.keys()):
        raise BadInput(f"init takes {', '.join(_EXAMPLES)}. Add {', '.join(unknown)} to {CONFIG_FILE} afterwards.")
    texts = {CONFIG_FILE: _config(given), WORKFLOW: workflow_text()}
    for name in texts:
        check_output(name, force=True)
    kept = [
        name for name, text in texts.items() if not force and Path(name).exists() and Path(name).read_bytes() != text
    ]
    if given and CONFIG_FILE in kept:
        raise BadInput(f"{CONFIG_FILE} already exists. Put the options in it, or pass --force to replace it.")
    written = [name for name in texts if name not in kept]
    for name in written:
        with output_file(name, force=True) as file:
            file.write(texts[name])
    return SetUp(written, kept, _advice(resolve_settings({})))


def workflow_text() -> bytes:
    """The nightly GitHub workflow."""
    return files("harness.jobs").joinpath("nightly.yml").read_bytes()


def _config(given: Mapping[str, Any]) -> bytes:
    from harness.hosting.spec import is_url

    if is_url(given.get("agent")) and any(sign in given["agent"] for sign in "@?"):
        raise BadInput(f"the URL may hold a credential, and {CONFIG_FILE} is committed. Pass keys with --header.")
    if any(entry.partition("=")[2] for entry in given.get("env", ())):
        raise BadInput(f"--env takes names only here, since {CONFIG_FILE} is committed.")
    blocks = [_HEADING]
    for name, example in _EXAMPLES.items():
        description = Settings.__annotations__[name].__metadata__[-1].description
        # These JSON values are TOML too.
        value = json.dumps(given.get(name, example), ensure_ascii=False)
        blocks.append(f"# {description}\n{'' if name in given else '# '}{name} = {value}\n")
    try:
        return "\n".join(blocks).encode()
    except UnicodeEncodeError:
        raise BadInput(f"{CONFIG_FILE} can hold only UTF-8 text, and a path here is not. Rename the file.") from None


def _advice(settings: Settings) -> list[str]:
    notes = []
    if settings.agent is None:
        notes.append(f"No agent is named, so the bundled one would be tested. Set `agent` in {CONFIG_FILE}.")
    elif settings.catalog is None:
        notes.append(f"No catalog is named. Set `catalog` in {CONFIG_FILE}, or run `footfall fetch` for the kit's.")
    if settings.catalog not in (None, DEMO) and not Path(str(settings.catalog)).exists():
        notes.append(f"The catalog {settings.catalog} does not exist yet.")
    here = Path.cwd()
    root = next((folder for folder in (here, *here.parents) if (folder / ".git").exists()), here)
    if root != here:
        notes.append(f"GitHub reads workflows only at {root}. Move it there, and give its steps a working-directory.")
    notes.append(
        "The workflow installs footfall from your requirements, or from the repository variable FOOTFALL_SOURCE."
    )
    return notes
