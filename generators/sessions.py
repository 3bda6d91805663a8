"""Sessions in the kit's scenario mix and format."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count as counting
from itertools import cycle
from random import Random

from generators.family import text_hash
from generators.listing import Listing
from generators.profiles import draw_profile
from generators.public_set import PUBLIC_QUARTILES
from generators.targets import TARGETS, Targets, by_stratum, eligible_targets, matched_quotas
from generators.urns import Urn, interleave, quartiles
from protocol.errors import BadInput
from protocol.jsontext import dumps
from protocol.session import DIFFICULTY, SCENARIO_MIX, Scenario, Session

DEFAULT_SESSIONS = 200
MAX_SESSIONS = 100_000_000

_MATCH_TOLERANCE = 1.5
_CYCLE_LENGTH = 20
# Each scenario falls due at even intervals, so the mix is exact every 20 sessions and as near as can be between.
_SCENARIO_CYCLE = tuple(
    scenario
    for _, scenario in sorted(
        ((place + 0.5) / share, scenario)
        for scenario, share in SCENARIO_MIX.items()
        for place in range(round(share * _CYCLE_LENGTH))
    )
)
_LINE = b'{"sample_id":%b,%b,"ground_truth":{"parent_asin":%b},"user_profile":%b%b}\n'
_LABELS = {
    scenario: dumps({"scenario_type": scenario, "category_bucket": "clothing", "difficulty_bucket": difficulty})[1:-1]
    for scenario, difficulty in DIFFICULTY.items()
}


@dataclass(frozen=True)
class Sample:
    """Drawn sessions. They are made as they are read, and each reading gives the same ones."""

    name: str
    """The start of every sample id: the kind of draw, and a digest of all that decides it."""
    count: int
    distinct: int
    """The number of different targets."""
    quartiles: tuple[int, ...]
    """Of the targets' number of ratings."""
    notes: list[str]
    urns: Sequence[Urn] = field(repr=False)

    def __iter__(self) -> Iterator[Session]:
        return make_sessions(interleave(self.urns, Random(f"{self.name} order")), self.name)


def draw_sessions(
    listings: Sequence[Listing], *, count: int | None = None, seed: int = 0, targets: Targets = "popular"
) -> Sample:
    """Sessions for the catalog that has these listings, whatever their order.

    With no `count`, `all` takes every eligible product once and the other kinds take 200.
    Raises `BadInput` if no product is eligible.
    """
    if targets not in TARGETS:
        raise BadInput(f"unknown kind of targets {targets!r}. Choose one of: {', '.join(TARGETS)}.")
    if count is not None and not 1 <= count <= MAX_SESSIONS:
        raise BadInput(f"the number of sessions must be from 1 to {MAX_SESSIONS:,}, not {count:,}.")
    pool = eligible_targets(listings)
    count = count or (len(pool) if targets == "all" else DEFAULT_SESSIONS)
    ids = "\0".join([listing.id for listing in pool])
    Random(f"{targets} {seed}").shuffle(pool)
    matched = targets == "popular" and any(listing.popularity for listing in pool)
    urns = _matched_urns(pool, count) if matched else [Urn(pool, count)]
    # A longer uniform draw only adds sessions, so its count is left out and the shared ones still pair.
    shape = [(urn.quota, [listing.id for listing in urn.members]) for urn in urns] if matched else ids
    name = f"{targets}_{text_hash(f'{seed} {shape}') % 16**10:010x}"
    distinct, spread = min(count, len(pool)), quartiles(urns)
    notes = [_supply_note(count, distinct, len(pool))]
    if matched:
        notes.append(_match_note(spread))
    elif targets == "popular":
        notes.append("The catalog has no ratings to match the public set's popularity with, so targets are uniform.")
    return Sample(name, count, distinct, spread, notes, urns)


def make_sessions(target_ids: Iterable[str], name: str) -> Iterator[Session]:
    """One session for each target, in the kit's mix. `name` starts each sample id and seeds the profiles."""
    rng = Random(name)
    for number, target_id, scenario in zip(counting(1), target_ids, cycle(_SCENARIO_CYCLE)):
        yield make_session(f"{name}_{number:04d}", target_id, scenario, rng)


def make_session(sample_id: str, target_id: str, scenario: Scenario, rng: Random) -> Session:
    """A session with a profile drawn from `rng`."""
    return Session(sample_id, scenario, target_id, draw_profile(rng))


def session_line(session: Session) -> bytes:
    """The session as one line of a kit-format file, with its line end."""
    # Inside a JSON string, a backslash escape is exactly how a lone surrogate is written.
    profile = session.profile.encode(errors="backslashreplace")
    extras = b"," + dumps(_spelled_out(session))[1:-1] if session.card or session.case else b""
    return _LINE % (dumps(session.sample_id), _LABELS[session.scenario], dumps(session.target), profile, extras)


def _spelled_out(session: Session) -> dict[str, object]:
    keys: dict[str, object] = {}
    if session.card:
        keys["intent_card"] = {"hard_constraints": session.card.hard, "soft_preferences": session.card.soft}
        keys["behavior"] = {"override": session.override} if session.override else {}
    if session.case:
        keys["case"] = session.case
    return keys


def _matched_urns(pool: Sequence[Listing], count: int) -> list[Urn]:
    strata = by_stratum(pool)
    quotas = matched_quotas(count, [len(members) for members in strata])
    return [Urn(members, quota) for members, quota in zip(strata, quotas, strict=True) if quota]


def _supply_note(count: int, distinct: int, eligible: int) -> str:
    note = f"Sessions: {count:,}; distinct targets: {distinct:,}; eligible products: {eligible:,}."
    return f"{note} The supply ran out, so targets repeat." if count > distinct else note


def _match_note(spread: Sequence[int]) -> str:
    ours, theirs = (" / ".join(f"{value:,}" for value in values) for values in (spread, PUBLIC_QUARTILES))
    pairs = zip(spread, PUBLIC_QUARTILES, strict=True)
    close = all(max(pair) <= _MATCH_TOLERANCE * min(pair) for pair in pairs)
    verdict = "a close match" if close else "not a match, as this catalog cannot supply that spread for this count"
    return f"Ratings per target (quartiles): {ours}, against the public set's {theirs}: {verdict}."
