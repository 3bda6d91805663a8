"""What all commands share: flags made from `Settings`, `--json`, and errors as messages with exit codes."""

import functools
import inspect
from collections.abc import Callable, Sequence
from typing import Annotated, Any, get_origin

import typer

from harness.cli.terminal import note, print_json
from harness.inputs.settings import Settings
from protocol import jsontext
from protocol.errors import BadInput, FootfallError

AGENT = ("agent", "option", "python", "env", "header", "agent_file")
CATALOG = ("catalog", "map")
SESSIONS = ("dataset", "sessions", "targets", "seed", "limit", "scenario", "failed_in")
PLAY = ("workers", "address", "turn_timeout", "max_memory", "max_calls", "max_tokens", "dry_run")

Json = Annotated[bool, typer.Option("--json", help="Print one JSON object on standard output, and nothing else.")]


def command(
    app: typer.Typer, name: str, *, example: str, settings: Sequence[str] = ()
) -> Callable[[Callable[..., None]], None]:
    """Register a function as a command. Its docstring is the help.

    Each name in `settings` becomes a flag, and those that the user gave reach the function in its `**options`.
    """

    def register(function: Callable[..., None]) -> None:
        @functools.wraps(function)
        def guarded(**values: Any) -> None:
            try:
                flags = {name: _parsed(name, values.pop(name)) for name in settings}
                function(**values, **{name: value for name, value in flags.items() if value is not None})
            except FootfallError as error:
                _fail("error", str(error), error.exit_code, values)
            except KeyboardInterrupt as error:
                _fail("interrupted", str(error) or "nothing more was done.", 130, values)

        own = [item for item in inspect.signature(function).parameters.values() if item.kind != item.VAR_KEYWORD]
        parameters = [item.replace(kind=item.KEYWORD_ONLY) for item in [*map(_flag, settings), *own]]
        guarded.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        guarded.__annotations__ = {item.name: item.annotation for item in parameters}
        app.command(name, epilog=f"\b\nExample:\n  {example}")(guarded)

    return register


def pairs(flag: str, entries: Sequence[str], *, as_json: bool) -> dict[str, Any]:
    """`KEY=VALUE` entries. With `as_json`, a value that is valid JSON is read as that."""
    found = {}
    for entry in entries:
        key, equals, value = entry.partition("=")
        if not key or not equals:
            raise BadInput(f"--{flag} takes KEY=VALUE, and one has no {'key' if equals else 'equals sign'}.")
        found[key] = _json_or_text(value) if as_json else value
    return found


def _json_or_text(text: str) -> Any:
    try:
        return jsontext.loads({"True": "true", "False": "false", "None": "null"}.get(text, text))
    except (ValueError, RecursionError):
        return text


def _flag(name: str) -> inspect.Parameter:
    """Values stay text here. `Settings` checks them, for the command and the Python API alike."""
    annotation = Settings.__annotations__[name]
    meta, kind = annotation.__metadata__[-1], annotation.__origin__
    typed = bool if kind is bool else list[str] if get_origin(kind) in (list, dict) else str
    option = typer.Option(
        f"--{name.replace('_', '-')}", metavar=meta.title or None, help=meta.description, show_default=False
    )
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[typed | None, option]
    )


def _parsed(name: str, value: Any) -> Any:
    if value and name in ("option", "map"):
        return pairs(name, value, as_json=name == "option")
    return value if value or value == "" else None


def _fail(word: str, message: str, code: int, values: dict[str, Any]) -> None:
    note(f"{word}: " + message.replace("\n", "\n       "))
    if values.get("json"):
        print_json({"error": message, "exit_code": code})
    raise typer.Exit(code)
