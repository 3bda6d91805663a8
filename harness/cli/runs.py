"""`footfall runs`."""

from typing import Any

import typer

import harness
from harness.cli.command import Json, command
from harness.cli.terminal import note, print_json, print_table


def register(app: typer.Typer) -> None:
    @command(app, "runs", example="footfall runs --results nightly", settings=("results",))
    def runs(json: Json = False, **options: Any) -> None:
        """List the stored runs."""
        rows = harness.runs(**options).to_dicts()
        if json:
            print_json({"runs": rows})
        elif not rows:
            note("There are no runs yet. `footfall run` makes one.")
        else:
            print_table(
                ["run", "tag", "kind", "status", "agent", "hash", "sessions", "score", "exposure"], map(_cells, rows)
            )
            for row in rows:
                if row["caveats"]:
                    note(f"{row['run_id']}: {row['caveats']}")


def _cells(row: dict[str, Any]) -> list[str]:
    words = [row[name] or "" for name in ("run_id", "tag", "kind", "status", "agent")]
    figures = ["-", "-"] if row["score"] is None else [f"{row['sessions']:,}", f"{row['score']:.4f}"]
    return [*words, (row["agent_hash"] or "")[:8], *figures, row["exposure"] or ""]
