"""A stress run, a sealed confirmation and their ledger, as format version 1 stored them. Never rewrite those files."""

import shutil

import pytest

import harness
from generators.family import family_hash
from tests.support import DATA


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(DATA / "format_1", tmp_path / "project"))


def test_the_run_opens_whole():
    run = harness.open_run("night")
    assert [(group.persona, round(group.score, 4)) for group in run.groups] == [
        ("official", 0.8784),
        ("natural", 0.4348),
    ]
    assert (len(run.sessions), len(run.turns)) == (16, 64)
    assert harness.sql("SELECT count(*) FROM turns JOIN scripts USING (run_id, position)").item() == 64
    missed = run.sessions.filter(hit=False)["sample_id"][0]
    assert len(harness.replay("night", missed, persona="natural").turns) == 10
    assert harness.compare("night", "night").comparisons[0].delta == 0
    page = harness.write_report("night", "page.html").read_text()
    assert "Wrong category" in page and run.sources["agent"] in page


def test_the_ledger_and_the_confirmation_open_whole():
    ledger = harness.ledger()
    assert ledger.seen_targets == 58 and round(ledger.confirmations[0].uniform.score, 4) == 0.9117
    harness.unseal("final")
    assert len(harness.open_run("final").sessions) == 50


def test_families_still_hash_as_the_ledger_stored_them():
    targets = [script.target for _, script in harness.open_run("night").run.scripts()]
    assert [family_hash(target.title, target.id) for target in targets] == [target.family for target in targets]
