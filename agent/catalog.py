"""Reads a kit-format catalog, plain or gzipped."""

import gc
import gzip
import hashlib
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from protocol.card import category_name
from protocol.errors import BadInput
from protocol.jsontext import loads
from protocol.product import Product


def catalog_digest(path: Path) -> str:
    """The SHA256 of the file's bytes."""
    with _reading(path), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def read_products(path: Path) -> list[Product]:
    """Every product, by category, then popularity, then id: the file's own order leaves no trace.

    Of a repeated id the last row stands, as in the kit.
    """
    with no_collection():
        products = _by_id(path).values()
        return sorted(products, key=lambda each: (category_name(each), -each.popularity(), each.parent_asin))


def _by_id(path: Path) -> dict[str, Product]:
    products: dict[str, Product] = {}
    with _reading(path), gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
        for number, line in enumerate(file, 1):
            if line := line.removeprefix(BOM_UTF8).strip():
                product = _product(line, path, number)
                products[product.parent_asin] = product
    if not products:
        raise BadInput(f"{path}: the catalog holds no products. Pass a JSON Lines file with one product a line.")
    return products


def _product(line: bytes, path: Path, number: int) -> Product:
    try:
        row = loads(line)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path}, line {number}: not JSON ({error}). A catalog has one JSON object a line.") from None
    if not isinstance(row, dict) or row.get("parent_asin") is None:
        raise BadInput(
            f"{path}, line {number}: no parent_asin. Each line must be an object with the id under that key."
        )
    product = Product.from_row(row)
    if not isinstance(product.categories, list):
        product.categories = [product.categories] if isinstance(product.categories, str) else None
    return product


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, EOFError, zlib.error) as error:
        raise BadInput(f"{path}: cannot read the catalog ({error}). Check the path and the file.") from None


@contextmanager
def no_collection() -> Iterator[None]:
    """Pause the garbage collector: products have no cycles, and its passes over them grow faster than the catalog."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
