"""`footfall import`."""

from typing import Annotated, Any

import typer

import harness
from harness.cli.command import Json, command
from harness.cli.terminal import note, print_json, say


def register(app: typer.Typer) -> None:
    @command(
        app,
        "import",
        example="footfall import products_export.csv --map price=Retail --output data/catalog.jsonl",
        settings=("map", "force"),
    )
    def import_catalog(
        file: Annotated[str, typer.Argument(metavar="FILE", help="CSV, TSV, Parquet, JSON or JSON Lines.")],
        output: Annotated[str, typer.Option(metavar="FILE", help="The kit-format file to write; .gz compresses it.")],
        json: Json = False,
        **options: Any,
    ) -> None:
        """Convert a shop's catalog to the kit's format."""
        imported = harness.import_catalog(file, output, mapping=options.get("map"), force="force" in options)
        for line in imported.notes:
            note(line)
        if json:
            print_json(imported)
        else:
            say(f"Wrote {imported.products:,} products to {imported.path} (SHA256 {imported.sha256}).")
