import pytest

from harness.inputs.catalog import load_catalog


@pytest.fixture
def load(tmp_path):
    """Write a catalog from text or bytes, and load it."""

    def load(content, name="shop.csv", **mapping):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return load_catalog(tmp_path / name, mapping=mapping)

    return load
