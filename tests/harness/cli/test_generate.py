import gzip
import hashlib
from pathlib import Path

import pytest

import harness
from generators.sessions import draw_sessions
from harness.inputs.catalog import load_catalog
from harness.inputs.dataset import load_dataset
from tests.support import footfall, footfall_json, read_lines


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_commands_write_files_that_read_back_as_the_same_draw():
    made = footfall_json("generate", "catalog", "--count", 60, "--seed", 3, "--output", "shop/c.jsonl", cwd=".")
    catalog = load_catalog("shop/c.jsonl")
    assert made == {"path": "shop/c.jsonl", "count": 60, "seed": 3, "sha256": catalog.digest}
    arguments = ("--catalog", "shop/c.jsonl", "--count", 70, "--seed", -2, "--targets", "uniform")
    done = footfall("generate", "sessions", *arguments, "--output", "s.jsonl", cwd=".")
    assert "sessions: 70" in done.stdout and "distinct targets: 60" in done.stderr
    drawn = draw_sessions(list(catalog.listings.values()), count=70, seed=-2, targets="uniform")
    assert list(load_dataset("s.jsonl", catalog)) == list(drawn)


def test_a_users_file_needs_force():
    Path("mine.jsonl").write_text("mine")
    command = ("generate", "catalog", "--count", 1, "--output", "mine.jsonl")
    assert "--force" in footfall(*command, cwd=".", code=2).stderr
    assert Path("mine.jsonl").read_text() == "mine"
    footfall(*command, "--force", cwd=".")
    assert len(read_lines("mine.jsonl")) == 1


def test_the_defaults_are_the_demo():
    assert harness.generate_catalog("c.jsonl").sha256 == load_catalog("demo").digest
    assert harness.generate_sessions("s.jsonl").count == len(read_lines("s.jsonl")) == 200


def test_gzip_has_the_same_bytes_whatever_the_name():
    made = [harness.generate_catalog(name, count=5) for name in ("a.jsonl.gz", "b.jsonl.gz")]
    first, second = (Path(file.path).read_bytes() for file in made)
    assert first == second and first[4:8] == bytes(4)
    assert hashlib.sha256(gzip.decompress(first)).hexdigest() == made[0].sha256


def test_sessions_use_the_projects_catalog_and_never_replace_it():
    catalog = harness.generate_catalog("data/catalog.jsonl", count=7)
    assert harness.generate_sessions("s.jsonl", targets="all").count == 7
    with pytest.raises(harness.BadInput, match="is the catalog itself"):
        harness.generate_sessions("data/../data/catalog.jsonl", force=True)
    assert load_catalog(catalog.path).digest == catalog.sha256


@pytest.mark.parametrize("job", ["generate_catalog", "generate_sessions"])
def test_a_bad_count_writes_nothing(job, tmp_path):
    with pytest.raises(harness.BadInput, match="must be from 1 to"):
        getattr(harness, job)("out.jsonl", count=0)
    assert not list(tmp_path.iterdir())
