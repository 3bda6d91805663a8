import mmap
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent import Agent
from agent.cache import IndexCache, pack_text, unpack_text
from agent.index.phrasebook import Phrasebook, prefix_links
from tests.agent.small_shop import Chat, row
from tests.support import write_lines

ARRAYS = {"grid": np.arange(6.0).reshape(2, 3), "odd": np.arange(3, dtype=np.uint8), "none": np.empty(0, np.int32)}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("FOOTFALL_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def load(builds, code=()):
    found = IndexCache("digest").arrays("test", lambda: builds.append(1) or ARRAYS, code=code)
    assert {name: array.tolist() for name, array in found.items()} == {n: a.tolist() for n, a in ARRAYS.items()}
    return found


def files(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def test_it_is_built_once_and_then_mapped(folder):
    builds = []
    load(builds)
    assert isinstance(load(builds)["grid"].base, mmap.mmap) and builds == [1]


def test_changed_code_rebuilds(folder, tmp_path):
    builds, source = [], tmp_path / "builder.py"
    for version in "aab":
        source.write_text(version)
        load(builds, [source])
    assert builds == [1, 1]


def test_changed_content_rebuilds(folder, tmp_path):
    for id in ("old", "new"):
        assert Chat(Agent(write_lines(tmp_path / "c.jsonl", [row(id, "Cap", [], [])])), "a cap").shown() == [id]


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-70], lambda data: data[:-1] + b"!"])
def test_a_damaged_file_is_rebuilt(folder, damage):
    builds = []
    load(builds)
    [path] = files(folder)
    path.write_bytes(damage(path.read_bytes()))
    load(builds)
    load(builds)
    assert builds == [1, 1] and files(folder) == [path]


def test_two_that_start_cold_at_once_leave_one_sound_file(folder):
    barrier = Barrier(2, timeout=10)

    def write(path):
        path.write_text("whole")
        barrier.wait()

    with ThreadPoolExecutor(2) as pool:
        paths = list(pool.map(lambda _: IndexCache("digest").file("test", write, code=()), range(2)))
    assert files(folder) == paths[:1] == paths[1:] and paths[0].read_text() == "whole"


def test_a_disk_that_cannot_be_written_is_no_obstacle(folder, small_catalog):
    folder.write_text("a file where the folder should be")
    assert Chat(Agent(small_catalog), "a red bag").shown()[0].startswith("bag-red")
    cache = IndexCache("digest")
    assert cache.file("test", lambda path: path.write_text("kept"), code=()).read_text() == "kept"


@given(st.lists(st.text(st.characters(exclude_categories=()))))
def test_any_text_survives_packing(lines):
    assert unpack_text(pack_text(lines)) == lines


@given(st.sets(st.text("ab ", min_size=1, max_size=4)), st.text("ab ", max_size=6))
def test_the_phrasebook_equals_a_plain_search(phrases, text):
    book = Phrasebook(sorted(phrases), prefix_links(sorted(phrases)))
    found = book.longest_at(text, 0)
    whole = [each for each in phrases if text.startswith(each) and not text[len(each) :][:1].isalnum()]
    assert (None if found is None else book[found]) == max(whole, key=len, default=None)
