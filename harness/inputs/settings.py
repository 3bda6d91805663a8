"""Every option, once. The command's flags, the Python API's keywords and `footfall.toml` all come from here."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from protocol.errors import BadInput
from protocol.session import Scenario

CONFIG_FILE = "footfall.toml"
KIT_AGENT = "starter.agent"
KIT_CATALOG = "data/catalog.jsonl"
KIT_DATASET = "data/public_set.jsonl"

_PATHS = ("catalog", "dataset", "results", "output", "junit", "markdown")

Count = Annotated[int, Meta(ge=1, le=10**12)]
Tally = Annotated[int, Meta(ge=0, le=10**12)]
Positive = Annotated[float, Meta(gt=0, le=1e9)]
Share = Annotated[float, Meta(ge=0, le=1)]


def _flag(placeholder: str, description: str) -> Meta:
    return Meta(title=placeholder, description=description)


class Settings(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A field `turn_timeout` is the flag `--turn-timeout`. Each job uses the fields that concern it."""

    agent: Annotated[
        str | None, _flag("SPEC", "path/to/file.py[:Class], module[:Class], bundled[:strategy] or an http(s) URL.")
    ] = None
    option: Annotated[dict[str, Any], _flag("KEY=VALUE", "For the agent's constructor; read as JSON if it is.")] = {}
    python: Annotated[str | None, _flag("PATH", "The agent's interpreter. Default: the project's .venv.")] = None
    env: Annotated[list[str], _flag("NAME", "Pass a variable to the agent; NAME= runs without it.")] = []
    header: Annotated[list[str], _flag("NAME=VARIABLE", "For a URL, e.g. 'Authorization=Bearer MY_KEY'.")] = []
    agent_file: Annotated[list[str], _flag("PATH", "Hash a file or folder that the agent reads natively.")] = []

    catalog: Annotated[str | None, _flag("FILE|demo", f"The products. Default: {KIT_CATALOG}.")] = None
    map: Annotated[dict[str, str], _flag("FIELD=COLUMN", "The catalog's column for a field.")] = {}

    dataset: Annotated[str | None, _flag("FILE", f"Sessions in the kit's format. Default: {KIT_DATASET}.")] = None
    sessions: Annotated[Count | None, _flag("N", "Generate sessions, in place of or beside a dataset.")] = None
    targets: Annotated[
        Literal["popular", "uniform", "all"] | None, _flag("KIND", "Targets to draw: popular, uniform or all.")
    ] = None
    seed: Annotated[int, Meta(ge=-(2**63), le=2**63 - 1), _flag("N", "Seeds every random choice. Default: 0.")] = 0
    limit: Annotated[Count | None, _flag("N", "Play a seeded, stratified sample of N sessions.")] = None
    scenario: Annotated[Scenario | None, _flag("NAME", "Only buying, browsing, intent_override or boundary.")] = None
    failed_in: Annotated[str | None, _flag("RUN", "Play only the sessions that this run missed.")] = None
    persona: Annotated[list[str], _flag("NAME", "A customer: a name, a+b, or a file. Repeatable.")] = []
    trials: Annotated[int, Meta(ge=1, le=1000), _flag("N", "Play each session N times, to measure noise.")] = 1
    explain: Annotated[bool, _flag("", "Store the agent's explain() for every turn.")] = False

    workers: Annotated[
        Annotated[int, Meta(ge=1, le=4096)] | None, _flag("N", "1 runs without Ray. Default: the cores, if that pays.")
    ] = None
    address: Annotated[str | None, _flag("ADDR", "Play on this existing Ray cluster.")] = None
    turn_timeout: Annotated[Positive, _flag("S", "Seconds for one turn. Default: 60.")] = 60
    max_memory: Annotated[Count | None, _flag("MB", "For each agent process. Default: its share of what is free.")] = (
        None
    )
    max_calls: Annotated[Count | None, _flag("N", "Cap on calls. Default with a URL or credential: 10,000.")] = None
    max_tokens: Annotated[Count | None, _flag("N", "Stop once the agent has reported this many tokens.")] = None
    dry_run: Annotated[bool, _flag("", "Say what would be played and the most calls it could take.")] = False

    results: Annotated[str, _flag("DIR", "Where runs land. Default: results.")] = "results"
    tag: Annotated[str | None, _flag("NAME", "A name by which to refer to this run.")] = None
    resume: Annotated[str | None, _flag("RUN", "Finish an interrupted run.")] = None
    output: Annotated[str | None, _flag("FILE", "Also write the kit's results.json here.")] = None
    force: Annotated[bool, _flag("", "Overwrite a file that footfall did not write.")] = False

    baseline: Annotated[str | None, _flag("RUN", "Replay this run's sessions and gate on the drop from it.")] = None
    max_drop: Annotated[Share, _flag("X", "Fail on a significant drop of X or more. Default: 0.01.")] = 0.01
    min_score: Annotated[Share | None, _flag("X", "Fail if the score is below X.")] = None
    max_faults: Annotated[Tally, _flag("N", "Fail on more than N faults. Default: 0.")] = 0
    max_latency: Annotated[Positive | None, _flag("MS", "Fail if the 95th percentile of a turn is above this.")] = None
    time_budget: Annotated[Positive | None, _flag("S", "Start no new session after S seconds.")] = None
    shrink: Annotated[Tally, _flag("N", "Shrink up to N failures for each persona. Default: 3.")] = 3
    junit: Annotated[str | None, _flag("FILE", "Write the gates as JUnit XML.")] = None
    markdown: Annotated[str | None, _flag("FILE", "Write a Markdown summary.")] = None
    allow: Annotated[list[str], _flag("KIND", "Waive a kind of finding. Repeatable.")] = []


def resolve_settings(options: Mapping[str, Any], *, defaults: Mapping[str, Any] | None = None) -> Settings:
    """`options` first (None means not given), then `footfall.toml`, the job's `defaults`, and the kit's paths."""
    from harness.inputs.config import read_config

    from_file = read_config(CONFIG_FILE, Settings) if Path(CONFIG_FILE).exists() else {}
    given = given_options(options)
    for table in ("option", "map"):
        given[table] = from_file.get(table, {}) | given.get(table, {})
    values = {**(defaults or {}), **from_file, **given}
    values |= {name: os.path.expanduser(values[name]) for name in _PATHS if values.get(name)}
    if "agent" not in values and Path("starter/agent.py").is_file():
        values["agent"] = KIT_AGENT
    if "catalog" not in values:
        values["catalog"] = next((name for name in (KIT_CATALOG, KIT_CATALOG + ".gz") if Path(name).exists()), None)
    generated = values.keys() & {"sessions", "targets"} or values["catalog"] == "demo"
    if "dataset" not in values and not generated and Path(KIT_DATASET).exists():
        values["dataset"] = KIT_DATASET
    return Settings(**values)


def given_options(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options that were given, checked and as their fields' types. Paths may be `Path`s."""
    from harness.inputs.refusal import shown, suggestion

    kinds = {field.name: field.type for field in msgspec.structs.fields(Settings)}
    checked = {}
    for name, value in options.items():
        if name not in kinds:
            raise BadInput(f"unknown option {shown(name)}. {suggestion(name, kinds)}The options: {', '.join(kinds)}.")
        if value is None:
            continue
        if getattr(Settings(), name) == [] and not isinstance(value, list | tuple):
            value = [value]
        plain = os.fspath(value) if isinstance(value, os.PathLike) else value
        try:
            checked[name] = msgspec.convert(msgspec.to_builtins(plain, enc_hook=_plain), kinds[name], strict=False)
        except (msgspec.ValidationError, TypeError, UnicodeError) as error:
            description = kinds[name].__metadata__[-1].description
            raise BadInput(f"--{name.replace('_', '-')} cannot be {shown(value)}: {error}.\n{description}") from None
    return checked


def _plain(value: Any) -> object:
    """Paths and NumPy's values. Options travel to the agent's process and into the manifest as JSON."""
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"a {type(value).__name__} is not a JSON value")
