"""The sessions of a race: each target once, and those that the ledger has not seen first."""

from itertools import chain, compress

from msgspec.structs import replace

from generators.sessions import Sample, draw_sessions
from generators.targets import eligible_targets
from harness.analysis.exposure.ledger import Ledger
from harness.analysis.exposure.targets import Targets
from harness.jobs.playing.bench import Bench
from harness.jobs.playing.choosing import GENERATED, Origin

BUDGET = 3000


def draw_course(bench: Bench, ledger: Ledger) -> Origin:
    """As many sessions as the budget allows and the catalog has targets for."""
    settings, listings = bench.settings, list(bench.catalog.listings.values())
    eligible = eligible_targets(listings)
    seen = ledger.seen(Targets.of(eligible))
    kind = settings.targets or "uniform"
    budget = room = settings.sessions or (len(eligible) if kind == "all" else BUDGET)
    samples: list[Sample] = []
    for mask in (~seen, seen):
        ids = {listing.id for listing in compress(eligible, mask)}
        if count := min(room, len(ids)):
            # The others stay in the list, unpublished, since the catalog's size decides whether it has a reserve.
            offered = [listing if listing.id in ids else replace(listing, published=False) for listing in listings]
            samples.append(draw_sessions(offered, count=count, seed=settings.seed, targets=kind))
            room -= count
    notes = samples[0].notes[1:]
    if room:
        notes.append(f"The budget is {budget - room:,} sessions, not {budget:,}: a race plays each target once.")
    return Origin(GENERATED, f"generated, {kind} targets, seed {settings.seed}", lambda: chain(*samples), notes=notes)
