"""Which agent to run and how: `--agent` and its options, made into plain values that can travel to a worker."""

import os
import re
import shutil
import sys
from base64 import b64encode
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

import msgspec

from harness.hosting.child.imports import ENTRY_PACKAGE
from harness.hosting.credentials import REDACTED, Redactor, looks_secret
from harness.inputs.settings import Settings
from protocol.errors import BadInput

BUNDLED = "bundled"
OUR_ROOT = Path(__file__).resolve().parents[2]
"""The folder that holds footfall's packages."""

_NOT_CREDENTIALS = ("sort_key", "cache_key", "_env", "_file", "_path")
"""Endings of options that name where a key is, or some other kind of key."""


class AgentSpec(msgspec.Struct, frozen=True, kw_only=True):
    """Either `url`, or `module` with the folders to import it from. Holds secrets, so it is never stored."""

    label: str
    """What the user typed, safe to store and print."""
    folder: str
    """The agent's working directory."""
    url: str | None = None
    headers: dict[str, str] = {}
    module: str = "agent"
    class_name: str = "Agent"
    roots: tuple[str, ...] = ()
    python: str = sys.executable
    python_is_chosen: bool = False
    """Whether the user named the interpreter, so that a cluster node must use that path too."""
    options: dict[str, Any] = {}
    passed: dict[str, str] = {}
    """Variables given with `--env`. An empty value means "run without it"."""
    secrets: tuple[str, ...] = ()
    hash_seed: int = 0
    strict: bool = False
    """Also report replies that leave the written contract."""

    @property
    def is_bundled(self) -> bool:
        return self.url is None and not self.roots

    @property
    def may_cost_money(self) -> bool:
        """Whether calls to this agent may be billed: it has a URL or was handed a credential."""
        return self.url is not None or bool(secrets_in(self.passed) or secrets_in(self.options))

    def public_options(self) -> dict[str, Any]:
        """The constructor's options, without the values of credentials."""
        return {key: _masked(key, value, []) for key, value in self.options.items()}


def agent_spec(settings: Settings) -> AgentSpec:
    """Check the agent's options. Nothing of the agent runs."""
    text, options = settings.agent or BUNDLED, dict(settings.option)
    passed = dict(_variable(entry, remote=settings.address is not None) for entry in settings.env)
    secrets = (*passed.values(), *secrets_in(options))
    if stale := next((key for key, value in options.items() if REDACTED in str(value)), None):
        raise BadInput(f"the value of the option {stale} was not stored. Give it again with --option {stale}=VALUE.")
    spec = AgentSpec(label=text, folder=os.getcwd(), options=options, passed=passed, secrets=secrets)
    spec = msgspec.structs.replace(spec, python_is_chosen=settings.python is not None)
    if settings.address and (is_url(text) or secrets_in(options)):
        raise BadInput("--address takes neither a URL nor a credential in --option. Use --workers, or --env NAME.")
    if is_url(text):
        return _at_url(spec, settings.header)
    if settings.header:
        raise BadInput(f"--header is for an agent at a URL, and {text} is not one. Pass a key with --env NAME.")
    name, _, suffix = text.partition(":")
    if name == BUNDLED:
        options = {**options, "strategy": suffix} if suffix else options
        return msgspec.structs.replace(spec, options=options, python=_interpreter(settings.python or sys.executable))
    module, roots = _importable(name, Path(spec.folder))
    own_python = Path(spec.folder, ".venv", "bin", "python")
    python = settings.python or (str(own_python) if own_python.exists() and not settings.address else sys.executable)
    return msgspec.structs.replace(
        spec, module=module, class_name=suffix or "Agent", roots=roots, python=_interpreter(python)
    )


def is_url(agent: str | None) -> bool:
    """Whether `--agent` names a service."""
    return re.match(r"https?://", agent or "", re.IGNORECASE) is not None


def _importable(name: str, folder: Path) -> tuple[str, tuple[str, ...]]:
    """The module's name, and the folders that go first on the path."""
    if not name.endswith(".py") and os.sep not in name:
        if not all(part.isidentifier() for part in name.split(".")):
            raise BadInput(
                f"--agent {name}: give path/to/file.py[:Class], module[:Class], bundled[:strategy] or http://HOST:PORT."
            )
        return name, (str(folder),)
    file = Path(os.path.abspath(os.path.expanduser(name)))
    if file.is_dir():
        file = next((file / base for base in ("agent.py", "__init__.py") if (file / base).is_file()), file / "agent.py")
    if not file.is_file() or file.suffix != ".py" or "." in file.stem:
        raise BadInput(f"--agent {name}: there is no Python module at {file}. Give the path of the agent's .py file.")
    root, parts = file.parent, [] if file.stem == "__init__" else [file.stem]
    while (root / "__init__.py").is_file() and root.name.isidentifier() and (root != folder or not parts):
        root, parts = root.parent, [root.name, *parts]
    if root == file.parent and (root != folder or file.stem in sys.stdlib_module_names):
        parts = [ENTRY_PACKAGE, file.stem]
    return ".".join(parts), tuple(dict.fromkeys((str(root), str(folder))))


def _interpreter(name: str) -> str:
    # Symbolic links are kept: a virtual environment's python is one, and following it would leave the environment.
    path = Path(name).expanduser()
    found = shutil.which(path / "bin" / "python" if path.is_dir() else path)
    if found is None:
        raise BadInput(f"--python {name}: no such interpreter. Give a python executable or a virtual environment.")
    return os.path.abspath(found)


def _variable(entry: str, *, remote: bool) -> tuple[str, str]:
    name, given, value = entry.partition("=")
    if not given and name not in os.environ and not remote:
        raise BadInput(f"--env {name}: that variable is not set. Export it, or use --env {name}= to run without it.")
    value = value if given else os.environ.get(name, "")
    if remote and looks_secret(name, value or "unset here"):
        if given and value:
            raise BadInput(f"--env {name}: credentials do not travel. Set it on each node and pass only --env {name}.")
        return name, "" if given else REDACTED
    return name, value


def _at_url(spec: AgentSpec, headers: list[str]) -> AgentSpec:
    if spec.options or spec.python_is_chosen:
        raise BadInput("--option and --python set up an agent's class, and one at a URL has none. Leave them out.")
    if REDACTED in spec.label:
        raise BadInput(f"the credential in {spec.label} was not stored. Give the whole URL again with --agent.")
    try:
        parts = urlsplit(spec.label)
        parts.port  # noqa: B018 - reading the port is what checks it
    except ValueError:
        parts = None
    if parts is None or not parts.hostname:
        raise BadInput("--agent: that URL has no valid host and port. Write it like http://127.0.0.1:8000.")
    values = dict(_header(entry, os.environ) for entry in headers)
    in_url = [parts.password or parts.username or "", *(v for k, v in parse_qsl(parts.query) if looks_secret(k, v))]
    if parts.username or parts.password:
        basic = f"{unquote(parts.username or '')}:{unquote(parts.password or '')}"
        in_url.append(b64encode(basic.encode()).decode())
    secrets = (*spec.secrets, *in_url, *values.values(), *(value.split()[-1] for value in values.values()))
    label = re.sub(r"(?<=://)[^/]*@", f"{REDACTED}@", Redactor(secrets)(spec.label))
    return msgspec.structs.replace(spec, label=label, url=spec.label, headers=values, secrets=secrets)


def _header(entry: str, environ: Mapping[str, str]) -> tuple[str, str]:
    name, _, variable = entry.partition("=")
    scheme, _, variable = variable.rpartition(" ")
    value = environ.get(variable, "").strip()
    if not re.fullmatch(r"[\w-]+", name, re.ASCII) or not value or not (value.isascii() and value.isprintable()):
        raise BadInput(
            "--header takes a header's name and a variable that is set, such as X-Api-Key=MY_KEY or "
            "'Authorization=Bearer MY_KEY'. Put the key itself in that variable, as one line of ASCII."
        )
    return name, f"{scheme} {value}".strip()


def secrets_in(options: Mapping[str, Any]) -> list[str]:
    """The values that look like credentials, however deep they are nested."""
    found: list[str] = []
    _masked("", options, found)
    return found


def _masked(name: str, value: Any, found: list[str]) -> Any:
    if isinstance(value, Mapping):
        return {key: _masked(str(key), item, found) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_masked(name, item, found) for item in value]
    if isinstance(value, str) and looks_secret("" if name.lower().endswith(_NOT_CREDENTIALS) else name, value):
        found.append(value)
        return REDACTED
    return value
