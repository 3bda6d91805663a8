"""Any catalog, as the listings that the bench needs and the kit-format file that the agent needs."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from generators.listing import Listing
from harness.inputs.catalog_cache import CatalogCache, Entry, caches, write_lines
from harness.inputs.catalog_source import Source, demo_source, file_source
from harness.inputs.kit_rows import KitRows
from harness.inputs.textfile import TextFile
from protocol.errors import BadInput, RunFailed

DEMO = "demo"
DEMO_NAME = "the embedded demo"

_ROOT = Path(__file__).parents[2]
_READING_CODE = ("protocol/*.py", "generators/listing.py", "generators/family.py", "harness/inputs/**/*.py")


@dataclass(frozen=True)
class Catalog:
    """A catalog that has been read and checked."""

    name: str
    """What messages call it."""
    is_demo: bool
    path: Path
    """A plain kit-format file for the agent: the user's own where it is one, otherwise a cached copy."""
    digest: str
    """The SHA256 of the kit-format content, without gzip, BOM, CRs and blank lines."""
    listings: dict[str, Listing] = field(repr=False)
    aliases: dict[str, str] = field(repr=False)
    """The product's id for each variant's SKU."""
    notes: list[str]
    """For the user: what was mapped, what is missing, and how many products the customer cannot tell apart."""


def load_catalog(source: str | Path, *, mapping: Mapping[str, str] | None = None) -> Catalog:
    """Read a catalog file, or `"demo"`. `mapping` names the column of a field. Raises `BadInput`."""
    if source == DEMO:
        if mapping:
            raise BadInput("--map names the columns of a file, and the demo has none.\nPass the file with --catalog.")
        from generators.catalog import version

        return _load(DEMO_NAME, None, _key(version()), demo_source)
    file = TextFile(source)
    columns = dict(mapping or {})
    with file.binary() as raw:
        content = hashlib.file_digest(raw, "sha256").digest()
    return _load(str(source), file.path.absolute(), _key(content, columns), lambda: file_source(file, columns))


def _load(name: str, own_path: Path | None, key: str, read: Callable[[], Source]) -> Catalog:
    for store in caches():
        try:
            entry = store.read(key) or _derive(name, read(), store, key)
        except OSError as error:
            failure = error
            continue
        path = own_path if own_path and not entry.copy else store.copy_path(entry.digest)
        listings = {listing.id: listing for listing in entry.listings}
        return Catalog(name, own_path is None, path, entry.digest, listings, entry.aliases, entry.notes)
    raise RunFailed(
        f"{name}: its working copy cannot be written ({failure.strerror}).\n"
        "Free some disk space, or set FOOTFALL_CACHE to a folder that can be written."
    )


def _derive(name: str, source: Source, store: CatalogCache, key: str) -> Entry:
    rows = KitRows(name)
    with store.draft() as draft:
        digest = write_lines(draft, rows.checked(source.records))
        copy = None if source.is_plain() else store.keep_copy(draft, digest)
    entry = Entry(digest, copy, list(rows.listings.values()), rows.aliases(), source.notes + rows.notes())
    store.write(key, entry)
    return entry


def _key(*inputs: object) -> str:
    return hashlib.sha256(ascii((_code_digest(), inputs)).encode()).hexdigest() + ".listings"


@cache
def _code_digest() -> bytes:
    paths = sorted(path for pattern in _READING_CODE for path in _ROOT.glob(pattern))
    return hashlib.sha256(b"\0".join(path.read_bytes() for path in paths)).digest()
