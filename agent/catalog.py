"""Reads a kit-format catalog, plain or gzipped."""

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
    products: dict[str, Product] = {}
    with _reading(path), gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
        for number, line in enumerate(file, 1):
            if line := line.removeprefix(BOM_UTF8).strip():
                product = _product(line, f"{path}, line {number}")
                products[product.parent_asin] = product
    if not products:
        raise BadInput(f"{path}: the catalog holds no products. Pass a JSON Lines file with one product a line.")
    return sorted(products.values(), key=lambda each: (category_name(each), -each.popularity(), each.parent_asin))


def _product(line: bytes, place: str) -> Product:
    try:
        row = loads(line)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{place}: not JSON ({error}). The catalog must hold one JSON object a line.") from None
    if not isinstance(row, dict) or row.get("parent_asin") is None:
        raise BadInput(f"{place}: no parent_asin. Each line must be a JSON object with the product's id under it.")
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
