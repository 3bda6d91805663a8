"""A file of sessions: checked whole before anything plays, then read as it is needed."""

import hashlib
from array import array
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from harness.inputs.catalog import Catalog
from harness.inputs.jsonfile import Record, json_records
from harness.inputs.refusal import Flaw, Place, place_name, refusal, shown
from harness.inputs.session_row import session_of
from harness.inputs.textfile import TextFile
from protocol.session import Session

_KEPT_IN_MEMORY = 10_000
_BUCKETS = 256


@dataclass(frozen=True)
class Dataset:
    """Iterate over it, any number of times, for the sessions in file order."""

    name: str
    digest: str
    """The SHA256 of the file without gzip, BOM, CRs and blank lines."""
    count: int
    _file: TextFile
    _catalog: Catalog
    _kept: list[Session] | None

    def __iter__(self) -> Iterator[Session]:
        if self._kept is not None:
            return iter(self._kept)
        return (session for _, session in _read(self._file, self._catalog))


def load_dataset(path: str | Path, catalog: Catalog) -> Dataset:
    """Check every session against the format and the catalog. Raises `BadInput` with the line and the remedy."""
    file = TextFile(path)
    digest = hashlib.sha256()
    kept: list[Session] = []
    # Eight bytes a session, where a set of the ids would take a hundred.
    id_hashes = [array("q") for _ in range(_BUCKETS)]
    for record, session in _read(file, catalog):
        digest.update(record.line + b"\n")
        id_hash = hash(session.sample_id)
        id_hashes[id_hash % _BUCKETS].append(id_hash)
        if len(kept) < _KEPT_IN_MEMORY:
            kept.append(session)
    count = sum(map(len, id_hashes))
    if not count:
        remedy = "Name a file with one session a line, or make one with `footfall generate sessions`."
        raise refusal(file.path, None, "the file is empty: it holds no sessions", remedy)
    if repeated := {key for bucket in id_hashes for key, times in Counter(bucket).items() if times > 1}:
        _refuse_repeats(file, catalog, repeated)
    return Dataset(str(path), digest.hexdigest(), count, file, catalog, kept if len(kept) == count else None)


def _read(file: TextFile, catalog: Catalog) -> Iterator[tuple[Record, Session]]:
    for record in json_records(file):
        try:
            yield record, _aimed(session_of(record.row), catalog)
        except Flaw as flaw:
            raise flaw.at(file.path, record.place) from None


def _aimed(session: Session, catalog: Catalog) -> Session:
    """The session with its target as the catalog names it."""
    listing = catalog.listings.get(catalog.aliases.get(session.target, session.target))
    if listing is None:
        raise Flaw(
            f"target {shown(session.target)} is not in the catalog ({catalog.name})",
            "Pass the catalog that these sessions were made for with --catalog, or run `footfall fetch`.",
        )
    if not listing.published:
        raise Flaw(
            f"target {shown(session.target)} is unpublished in the catalog ({catalog.name})",
            "Publish the product, or remove this session.",
        )
    return session if listing.id == session.target else replace(session, target=listing.id)


def _refuse_repeats(file: TextFile, catalog: Catalog, id_hashes: set[int]) -> None:
    places: dict[str, Place] = {}
    for record, session in _read(file, catalog):
        if session.sample_id in places:
            problem = f"sample_id {shown(session.sample_id)} is also on {place_name(places[session.sample_id])}"
            raise refusal(file.path, record.place, problem, "Give each session an id of its own.")
        if hash(session.sample_id) in id_hashes:
            places[session.sample_id] = record.place
