"""One catalog, and everything that strategies share about it."""

from functools import cached_property
from pathlib import Path

from protocol.product import Product

from .cache import IndexCache
from .catalog import catalog_digest, read_products
from .dialogue.listener import Listener
from .index.build import SOURCES, build_index
from .index.index import Index


class Shop:
    """Each part is made on first use, so a strategy pays only for what it touches."""

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()

    def products(self) -> list[Product]:
        """Reads the whole file, for building an index. A product's place in this list is its row everywhere."""
        return read_products(self.path)

    @cached_property
    def cache(self) -> IndexCache:
        return IndexCache(catalog_digest(self.path))

    @cached_property
    def index(self) -> Index:
        return Index(self.cache.arrays("index", lambda: build_index(self.products()), code=SOURCES))

    @cached_property
    def listener(self) -> Listener:
        return Listener(self.index)
