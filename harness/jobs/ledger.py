"""Show the exposure ledger, or tell it of data that was seen elsewhere."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import msgspec

from harness.analysis.confirming.history import earlier
from harness.analysis.confirming.results import Earlier
from harness.analysis.exposure.git import ignoring_rule, uncommitted
from harness.analysis.exposure.ledger import WRITE_OFF, Ledger
from harness.analysis.exposure.reserve import unseen_reserve
from harness.analysis.exposure.status import Exposure
from harness.analysis.exposure.targets import Targets, unpack
from harness.inputs.catalog import DEMO, Catalog, load_catalog
from harness.inputs.dataset import load_dataset
from harness.inputs.settings import resolve_settings
from protocol.errors import BadInput

DECLARE = "declare"


class LedgerState(msgspec.Struct, frozen=True, kw_only=True):
    """What a project has seen."""

    folder: str
    events: dict[str, int]
    """How many there are of each purpose."""
    seen_targets: int
    unseen_reserve: int | None
    """Needs a catalog."""
    exposure: Exposure | None
    """Of the `dataset` that was asked about."""
    confirmations: list[Earlier]
    written: list[str]
    """The files that this call added."""
    notes: list[str]


def ledger(
    *,
    declare: str | Path | None = None,
    reason: str = "",
    write_off: bool = False,
    dataset: str | Path | None = None,
    catalog: str | Path | None = None,
    map: Mapping[str, str] | None = None,
    results: str | Path | None = None,
) -> LedgerState:
    """The state of the project's ledger; of the demo's, with `catalog="demo"` or where the project has none.

    `declare` first records a sessions file as seen, and `write_off` gives up missing events as lost. Asking about a
    `dataset` plays nothing and does not expose it.
    """
    settings = resolve_settings({"catalog": catalog, "map": map, "results": results})
    if settings.catalog is None and (declare is not None or dataset is not None):
        raise BadInput("near-duplicates are known by their titles, so name the sessions' catalog with --catalog.")
    products = None if settings.catalog is None else load_catalog(settings.catalog, mapping=settings.map)
    own, demos = (Ledger.find(results=settings.results, demo=demo) for demo in (False, True))
    only_demo = settings.catalog is None and demos.folder.exists() and not own.folder.exists()
    book = demos if settings.catalog == DEMO or only_demo else own
    asked = _targets(dataset, products) if products and dataset is not None else None

    written = []
    if products and declare is not None:
        details = {"data": Path(declare).name, "reason": reason}
        written.append(book.record(DECLARE, [_targets(declare, products)], details=details))
    if write_off and (lost := book.missing()):
        written.append(book.record(WRITE_OFF, details={"lost": lost, "reason": reason}))
    events = book.events().values()
    return LedgerState(
        folder=str(book.folder),
        events=dict(Counter(event.purpose for event in events)),
        seen_targets=len(set(unpack(b"".join(event.new_ids for event in events)).tolist())),
        unseen_reserve=len(unseen_reserve(list(products.listings.values()), book)) if products else None,
        exposure=book.exposure(asked) if asked else None,
        confirmations=earlier(book),
        written=[str(path) for path in written],
        notes=_gaps(book) + (_git_notes(book) if book is own else []),
    )


def _targets(path: str | Path, catalog: Catalog) -> Targets:
    return Targets.of(catalog.listings[session.target] for session in load_dataset(path, catalog))


def _gaps(book: Ledger) -> list[str]:
    remedy = "Have it committed or restored; if it is lost, --write-off lets `confirm` go on, with a caveat."
    notes = [f"The event *-{digest}.json is missing. {remedy}" for digest in book.missing()]
    return notes + [f"The event *-{digest}.json was written off as lost." for digest in book.written_off()]


def _git_notes(book: Ledger) -> list[str]:
    if rule := ignoring_rule(book.folder):
        return [f"Git ignores this ledger ({rule}), so `confirm` will refuse it."]
    count = uncommitted(book.folder)
    return [f"{count:,} of its events are not committed yet."] if count else []
