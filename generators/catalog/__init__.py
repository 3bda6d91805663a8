"""Synthetic catalogs of clothing, shoes and jewelry."""

from collections.abc import Iterator
from hashlib import sha256
from importlib import metadata
from pathlib import Path
from typing import Any

from protocol.errors import BadInput

DEMO_PRODUCTS = 5_000
MAX_PRODUCTS = 500_000


def generate_catalog(count: int, seed: int) -> Iterator[dict[str, Any]]:
    """`count` kit-format rows, made as they are read. The same `version()` and seed give the same rows."""
    if not 1 <= count <= MAX_PRODUCTS:
        raise BadInput(f"the number of products must be from 1 to {MAX_PRODUCTS:,}, not {count:,}.")
    from generators.catalog.rows import rows

    return rows(count, seed)


def version() -> str:
    """A digest of all that shapes a generated catalog: this package's files, and the versions of Faker and NumPy."""
    digest = sha256(f"{metadata.version('faker')} {metadata.version('numpy')}".encode())
    for path in sorted(Path(__file__).parent.rglob("*")):
        if path.suffix in (".py", ".toml"):
            digest.update(path.read_bytes())
    return digest.hexdigest()
