import shutil

import pytest

from generators.dialogue import digest
from generators.persona import BUILT_IN, load_persona
from tests.support import ROOT


def digests():
    digest._source.cache_clear()
    return {name: load_persona(name).digest for name in BUILT_IN}


@pytest.fixture
def moved(tmp_path, monkeypatch):
    """The digests here, and a copy of the code that is hashed from now on."""
    here = digests()
    for package in ("generators", "protocol"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("__pycache__"))
    monkeypatch.setattr(digest, "_ROOT", tmp_path)
    yield here
    digest._source.cache_clear()


def test_the_place_and_the_line_endings_do_not_count(moved, tmp_path):
    for path in tmp_path.rglob("*.py"):
        path.write_bytes(path.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    assert digests() == moved


@pytest.mark.parametrize(
    ("changed", "affected"),
    [
        ("protocol/sentences.py", BUILT_IN),
        ("generators/customer.py", BUILT_IN),
        ("generators/dialogue/dice.py", BUILT_IN),
        ("generators/personas/typos.py", ["typos"]),
        ("generators/personas/reworded.py", ["reworded", "natural"]),
        ("generators/language/kinds.py", ["natural"]),
        ("generators/language/benefits.py", ["natural", "terse"]),
        ("generators/personas/llm.py", []),
        ("generators/sessions.py", []),
    ],
)
def test_a_change_moves_the_digests_of_those_whose_speech_it_shapes(moved, tmp_path, changed, affected):
    with (tmp_path / changed).open("a") as source:
        source.write("MORE = 1\n")
    assert [name for name, value in digests().items() if value != moved[name]] == list(affected)
