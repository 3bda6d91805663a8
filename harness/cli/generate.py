"""`footfall generate catalog` and `footfall generate sessions`."""

from typing import Annotated, Any

import typer

import harness
from generators.catalog import DEMO_PRODUCTS, MAX_PRODUCTS
from harness.cli.command import CATALOG, Json, command
from harness.cli.terminal import note, print_json, say

Output = Annotated[str, typer.Option("--output", metavar="FILE", help="The file to write; .gz compresses it.")]
Products = Annotated[int, typer.Option("--count", metavar="N", help=f"How many products, up to {MAX_PRODUCTS:,}.")]
Sessions = Annotated[
    int | None,
    typer.Option("--count", metavar="N", help="How many sessions. Default: 200; with --targets all, one a product."),
]
Seed = Annotated[int, typer.Option("--seed", metavar="N", help="The same seed gives the same bytes.")]

_CATALOG_EXAMPLE = "footfall generate catalog --count 50000 --seed 1 --output catalog.jsonl"
_SESSIONS_EXAMPLE = "footfall generate sessions --catalog catalog.jsonl --count 1000 --output sessions.jsonl"


def register(app: typer.Typer) -> None:
    group = typer.Typer(no_args_is_help=True)
    app.add_typer(
        group,
        name="generate",
        help="Write a synthetic catalog, or sessions, in the kit's format.",
        epilog=f"\b\nExample:\n  {_CATALOG_EXAMPLE}\n  {_SESSIONS_EXAMPLE}",
    )

    @command(group, "catalog", example=_CATALOG_EXAMPLE, settings=("force",))
    def catalog(
        output: Output, count: Products = DEMO_PRODUCTS, seed: Seed = 0, json: Json = False, **options: Any
    ) -> None:
        """Write a catalog of clothing, shoes and jewelry. The defaults give the demo."""
        written = harness.generate_catalog(output, count=count, seed=seed, **options)
        if json:
            print_json(written)
        else:
            say(f"Wrote {written.path} (products: {written.count:,}; seed: {written.seed}).")

    @command(group, "sessions", example=_SESSIONS_EXAMPLE, settings=(*CATALOG, "targets", "seed", "force"))
    def sessions(output: Output, count: Sessions = None, json: Json = False, **options: Any) -> None:
        """Write sessions for a catalog, in the kit's mix of scenarios."""
        written = harness.generate_sessions(output, count=count, **options)
        for line in (f"Catalog: {written.catalog}", *written.notes):
            note(line)
        if json:
            print_json(written)
        else:
            say(
                f"Wrote {written.path} (sessions: {written.count:,}; targets: {written.targets}; seed: {written.seed})."
            )
