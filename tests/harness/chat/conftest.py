from pathlib import Path

import pytest

from tests.browser import browser as browser
from tests.support import write_lines

PARROT = Path(__file__).with_name("parrot.py")
PRODUCTS = [
    {"parent_asin": "P1", "title": "Linen Shirt", "price": 19.5, "store": "Flax", "rating_number": 1200},
    {"parent_asin": "P2", "title": "<img src=x onerror=alert(1)> \x1b[31m \ud83d " + "W" * 300},
]


@pytest.fixture
def shop(tmp_path, monkeypatch):
    """The working directory: a project whose default agent is the parrot, with two products."""
    monkeypatch.chdir(tmp_path)
    write_lines(tmp_path / "catalog.jsonl", PRODUCTS)
    (tmp_path / "parrot.py").write_text(PARROT.read_text())
    (tmp_path / "footfall.toml").write_text('agent = "parrot.py"\ncatalog = "catalog.jsonl"\n')
    return tmp_path
