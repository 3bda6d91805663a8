"""A session's script: all that its customer needs, so that workers and replays need no catalog."""

from collections.abc import Mapping
from functools import cached_property
from zlib import crc32

import msgspec

from generators.family import in_reserve
from generators.listing import Listing
from protocol.card import Card
from protocol.session import Case, Override, Scenario, Session, derived_override

_DECOY_SEARCH = 50


class Script(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """`card` is the session's own; it differs from `target.card` where the dataset spells one out."""

    sample_id: str
    scenario: Scenario
    profile: str
    card: Card
    target: Listing
    decoy: Listing | None = None
    """Another product, of another category where the catalog has one, for a customer who changes their mind."""
    override: Override | None = None
    case: Case | None = None


class ScriptWriter:
    """Writes the scripts of one catalog."""

    def __init__(self, listings: Mapping[str, Listing]) -> None:
        self._listings = listings
        self._decoys: dict[str, Listing | None] = {}

    def script(self, session: Session) -> Script:
        """Raises `KeyError` for a target outside the catalog."""
        target = self._listings[session.target]
        card = session.card or target.card
        override = None
        if session.scenario == "intent_override":
            override = session.override or derived_override(session.sample_id, card)
        if target.id not in self._decoys:
            self._decoys[target.id] = self._decoy(target)
        decoy = self._decoys[target.id]
        return Script(session.sample_id, session.scenario, session.profile, card, target, decoy, override, session.case)

    def _decoy(self, target: Listing) -> Listing | None:
        """The next fitting product on a ring of hashed ids, so that a small catalog change moves few decoys."""
        ring, places = self._ring
        start = places[target.id]
        fallback = None
        for step in range(1, min(len(ring), _DECOY_SEARCH)):
            other = ring[(start + step) % len(ring)]
            if other.published and other.family != target.family and not in_reserve(other.family, len(ring)):
                if other.category != target.category:
                    return other
                fallback = fallback or other
        return fallback

    @cached_property
    def _ring(self) -> tuple[list[Listing], dict[str, int]]:
        ids = sorted(sorted(self._listings), key=lambda id: crc32(id.encode(errors="surrogatepass")))
        return [self._listings[id] for id in ids], dict(zip(ids, range(len(ids)), strict=True))
