import shutil
from pathlib import Path

import pytest

from generators.catalog import generate_catalog
from tests.support import write_lines


@pytest.fixture(scope="session")
def shop_rows():
    return list(generate_catalog(60, 1))


@pytest.fixture
def shop(tmp_path, monkeypatch, shop_rows):
    """The working directory: a small project whose footfall.toml names its agent and catalog."""
    folder = tmp_path / "shop"
    folder.mkdir()
    write_lines(folder / "catalog.jsonl", shop_rows)
    shutil.copy(Path(__file__).with_name("plain.py"), folder)
    (folder / "footfall.toml").write_text('agent = "plain.py"\ncatalog = "catalog.jsonl"\nworkers = 1\n')
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def no_pages(monkeypatch):
    """For tests that play many runs and read none of their pages."""
    monkeypatch.setattr("harness.jobs.pages.write_pages", lambda run, results: None)
