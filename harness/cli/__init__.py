"""The `footfall` command, which only parses and prints."""

import os
import signal
import sys
from importlib import import_module
from types import FrameType
from typing import Annotated, Any

import typer

import harness

COMMANDS = (
    *("run", "stress", "promote", "confirm", "compare", "race", "check", "report", "replay", "runs", "sql", "ledger"),
    *("generate", "import_catalog", "fetch", "init", "export", "chat"),
)
"""The modules of this package that have a `register(app)`."""

_HELP = "The test bench for conversational shopping agents. Each command has --help, with an example."


def main() -> None:
    """Exit codes: 0 done, 1 a gate or check failed, 2 bad input, 3 could not finish, 130 interrupted."""
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _interrupt)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            # A closed standard stream would give its number to one of an agent's pipes.
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    try:
        sys.exit(build_app(sys.argv[1] if len(sys.argv) > 1 else "")(standalone_mode=False))
    except typer.TyperException as error:
        _refuse_usage(error)
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def build_app(wanted: str = "") -> typer.Typer:
    """All commands, or only the `wanted` one, which starts sooner."""
    app = typer.Typer(
        help=_HELP,
        epilog="Example: footfall run --agent my_agent.py --catalog demo",
        add_completion=False,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )
    app.callback()(_root)
    for name in [wanted] if wanted in COMMANDS else COMMANDS:
        import_module(f"harness.cli.{name}").register(app)
    return app


def _refuse_usage(error: Any) -> None:
    """A misspelt flag or a missing argument."""
    from harness.cli.terminal import print_json

    error.show()
    if "--json" in sys.argv:
        print_json({"error": error.format_message(), "exit_code": error.exit_code})
    sys.exit(error.exit_code)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"footfall {harness.__version__}")
        raise typer.Exit


def _root(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    pass


def _interrupt(number: int, frame: FrameType | None) -> None:
    # A second signal would cut short the saving of what was played, which takes a moment only.
    for other in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(other, signal.SIG_IGN)
    raise KeyboardInterrupt
