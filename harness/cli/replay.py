"""`footfall replay`."""

import textwrap
from typing import TYPE_CHECKING, Annotated, Any

import msgspec
import typer

import harness
from harness.cli.command import AGENT, CATALOG, Json, command
from harness.cli.progress import TerminalListener
from harness.cli.terminal import print_json, say
from protocol import jsontext

if TYPE_CHECKING:
    from harness.analysis.conversations import Conversation
    from harness.play.rows import TurnRow

_LABEL = 10
_LONGEST = 1500


def register(app: typer.Typer) -> None:
    @command(
        app,
        "replay",
        example="footfall replay last public_0042 --agent my_agent.py",
        settings=(*AGENT, *CATALOG, "results"),
    )
    def replay(
        run: Annotated[str, typer.Argument(help="A run's id, a unique prefix, its tag, its folder, or last.")],
        sample_id: Annotated[str, typer.Argument(help="The session.")],
        persona: Annotated[str | None, typer.Option(metavar="NAME", help="Which persona's conversation.")] = None,
        trial: Annotated[int, typer.Option(metavar="N", help="Which trial, from 0.")] = 0,
        shrunk: Annotated[bool, typer.Option("--shrunk", help="Its shrunk case, from a stress run.")] = False,
        json: Json = False,
        **options: Any,
    ) -> None:
        """Show one conversation, turn by turn. With --agent, play it again live, where a debugger can stop."""
        found = harness.replay(
            run, sample_id, persona=persona, trial=trial, shrunk=shrunk, listener=TerminalListener(), **options
        )
        if json:
            plain = msgspec.to_builtins(found)
            turns = [
                {**msgspec.structs.asdict(turn), "explain": turn.explain and jsontext.loads(turn.explain)}
                for turn in found.turns
            ]
            print_json({**plain["session"], "script": plain["script"], "turns": turns, "products": plain["products"]})
        else:
            _print_conversation(found)


def _print_conversation(found: "Conversation") -> None:
    session, script = found.session, found.script
    _line("Session", f"{session.sample_id}: {session.scenario_type}, persona {session.persona}")
    _line("Target", f"{script.target.id}  {script.target.title} ({script.target.category})")
    _line("Must", "\n".join(script.card.hard))
    _line("Prefers", "\n".join(script.card.soft))
    _line("Edits", ", ".join(session.edits))
    for turn in found.turns:
        _print_turn(turn, found)
    say()
    ending = (
        f"hit on turn {session.first_hit_turn} at rank {session.best_rank}"
        if session.hit
        else f"miss ({session.end_reason})"
    )
    _line("Result", f"{ending}, score {session.score:.3f}")


def _print_turn(turn: "TurnRow", found: "Conversation") -> None:
    say(f"\n{f'Turn {turn.turn}' if turn.turn else 'Reset'}, {turn.latency_ms:.2f} ms")
    _line("Customer", turn.user_message or ("(an empty message)" if turn.turn else ""))
    _line("Agent", turn.message)
    _line("Asks", turn.ask_attribute)
    for rank, id in enumerate(turn.recommendations, 1):
        mark = "" if rank != turn.target_rank else "  <- target" if turn.counts else "  <- target, too early to count"
        _line("Shows" if rank == 1 else "", f"{rank:2}. {id}  {' '.join(found.products[id].title.split())[:80]}{mark}")
    _line("Unknown", ", ".join(turn.unknown_ids or ()))
    _line("Printed", turn.printed)
    _line("Fault", turn.fault and f"{turn.fault}\n{turn.traceback}")
    _line("Explains", turn.explain)


def _line(label: str, text: str | None) -> None:
    if text:
        text = (
            text.rstrip() if len(text) <= _LONGEST or label == "Fault" else f"{text[:_LONGEST]} [--json has the rest]"
        )
        say(label.ljust(_LABEL) + textwrap.indent(text, " " * _LABEL).removeprefix(" " * _LABEL))
