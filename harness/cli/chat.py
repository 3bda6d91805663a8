"""`footfall chat`."""

import contextlib
import io
import sys
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any

import typer

import harness
from harness.cli.chat_text import print_explanation, print_turn
from harness.cli.command import AGENT, CATALOG, Json, command, pairs
from harness.cli.progress import TerminalListener
from harness.cli.terminal import note, print_json, say
from protocol.errors import BadInput, FootfallError

if TYPE_CHECKING:
    from harness.jobs.chat import Chat
    from harness.jobs.chatting.turn import Turn

_SETTINGS = (*AGENT, *CATALOG, "turn_timeout", "max_memory", "max_calls", "max_tokens")
_COMMANDS = "/new starts afresh, /why shows the agent's reasons, /quit or Ctrl-D ends."
_PROMPT = "You       "


def register(app: typer.Typer) -> None:
    @command(app, "chat", example="footfall chat --agent my_agent.py --catalog demo --web", settings=_SETTINGS)
    def chat(
        web: Annotated[bool, typer.Option("--web", help="Talk on a local page, until Ctrl-C.")] = False,
        port: Annotated[
            int | None, typer.Option(metavar="N", min=0, max=65535, help="The page's port. Default: a free one.")
        ] = None,
        profile: Annotated[
            list[str] | None, typer.Option(metavar="KEY=VALUE", help="Add to the user_profile that reset gets.")
        ] = None,
        explain: Annotated[bool, typer.Option("--explain", help="Print explain() after every reply.")] = False,
        json: Json = False,
        **options: Any,
    ) -> None:
        """Talk to an agent in the terminal, or with --web on a local page. Piped input is one message a line."""
        options |= {"profile": pairs("profile", profile or [], as_json=True), "explain": explain}
        if web:
            _serve(port or 0, options, as_json=json)
        elif port is not None:
            raise BadInput("--port is for the page. Add --web, or leave it out.")
        else:
            with harness.chat(listener=TerminalListener(), **options) as talk:
                _record(talk) if json else _converse(talk)


def _serve(port: int, options: dict[str, Any], *, as_json: bool) -> None:
    from harness.jobs.chatting.server import listen, serving

    with (
        listen(port) as listener,
        harness.chat(listener=TerminalListener(), **options) as talk,
        serving(talk, listener) as url,
        contextlib.suppress(KeyboardInterrupt),
    ):
        print_json({"url": url}) if as_json else say(url)
        sys.stdout.flush()
        note("Open that address in a browser. Ctrl-C stops the chat.")
        while True:
            time.sleep(60)
    raise typer.Exit(130)


def _converse(talk: "Chat") -> None:
    is_typed = sys.stdin.isatty() and sys.stdout.isatty()
    if is_typed:
        note(f"Say what you are looking for. {_COMMANDS}\n")
    for line in _lines(prompted=is_typed):
        try:
            turn = _act(talk, line)
        except FootfallError as error:
            if not is_typed:
                raise
            note(f"error: {error}")
            continue
        if turn is not None:
            print_turn(turn, talk.catalog.listings, echo=not is_typed)
        elif line == "/why":
            print_explanation(talk.explain(), talk.catalog.listings)
        elif line == "/new":
            say("--- A new conversation ---\n")
        sys.stdout.flush()


def _record(talk: "Chat") -> None:
    """The one JSON object holds the turns so far, however the chat ends."""
    turns: list[Turn] = []
    ending: dict[str, Any] = {}
    try:
        for line in _lines(prompted=False):
            if (turn := _act(talk, line)) is not None:
                turns.append(turn)
    except FootfallError as error:
        note(f"error: {error}")
        ending = {"error": str(error), "exit_code": error.exit_code}
    except KeyboardInterrupt:
        ending = {"error": "interrupted", "exit_code": 130}
    used = {"calls": talk.budget.calls, "tokens": talk.budget.tokens}
    print_json({"agent": talk.agent, "catalog": talk.catalog.name, **used, "turns": turns, **ending})
    raise typer.Exit(ending.get("exit_code", 0))


def _act(talk: "Chat", line: str) -> "Turn | None":
    if line == "/new":
        talk.new()
    elif line == "/why":
        talk.explain()
    elif line == "/help":
        note(_COMMANDS)
    else:
        return talk.say(line)
    return None


def _lines(*, prompted: bool) -> Iterator[str]:
    """What the person says, up to /quit or the end of the input."""
    from harness.jobs.chat import MAX_MESSAGE

    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding=None if prompted else "utf-8-sig", errors="replace", newline=None)
    for line in _typed() if prompted else iter(lambda: sys.stdin.readline(MAX_MESSAGE + 1), ""):
        # A line that is too long stays so, to be refused rather than sent in parts.
        line = line.removesuffix("\n")
        line = line.strip() if len(line) <= MAX_MESSAGE else line
        if line in ("/quit", "/exit"):
            return
        if line:
            yield line


def _typed() -> Iterator[str]:
    with contextlib.suppress(ImportError):
        import readline  # noqa: F401 - importing it gives `input` its history and editing keys

    with contextlib.suppress(EOFError):
        while True:
            yield input(_PROMPT)
    say()
