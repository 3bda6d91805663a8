"""Each planted flaw is found under its own kind, and under no other."""

import socket
from pathlib import Path

import pytest

import harness
from harness.analysis.checks.results import KINDS
from harness.analysis.exposure.ledger import Ledger
from tests.harness.run.rig import lay_out
from tests.support import footfall, footfall_json

PLANTED = Path(__file__).with_name("planted.py").read_text()


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(lay_out(tmp_path, sessions=6, marked=(1,), agent=PLANTED))
    (tmp_path / "weights.txt").touch()
    (tmp_path / "data" / "weights.txt").touch()
    return tmp_path


def kinds(result):
    return {finding.kind for finding in result.findings}


@pytest.mark.parametrize(
    ("flaw", "kind", "evidence"),
    [
        ("extra_key", "contract", "'debug' is not allowed"),
        ("no_message", "contract", "'message' is missing"),
        ("unknown_ids", "contract", "sku-"),
        ("raises", "exception", "ZeroDivisionError: planted"),
        ("swallows", "exception", "KeyError: 'absent'"),
        ("exits", "exception", "exited with code 1"),
        ("random", "nondeterministic", "Another: asks other"),
        ("set_order", "hash_seed", "PYTHONHASHSEED="),
        ("seeded_once", "session_leak", "After other sessions"),
        ("no_repeats", "session_leak", "After other sessions"),
        ("file_order", "row_order", "rows reversed"),
        ("labels", "reads_labels", "public_set.jsonl"),
        ("needs_folder", "working_directory", "FileNotFoundError"),
        ("minds_folder", "working_directory", "From an empty folder: asks"),
        ("hoards", "memory_growth", "MB after session"),
    ],
)
def test_a_planted_flaw_is_found(flaw, kind, evidence):
    result = harness.check(option={"flaw": flaw})
    assert kinds(result) == {kind} and not result.passed
    assert evidence in result.findings[0].evidence and result.findings[0].remedy


def test_a_socket_is_found():
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
        result = harness.check(option={"flaw": "connects", "port": port})
    assert kinds(result) == {"network"} and str(port) in result.findings[0].detail


def test_slowness_is_found():
    assert kinds(harness.check(option={"flaw": "dawdles"}, limit=2, max_latency=10)) == {"slow"}
    assert kinds(harness.check(option={"flaw": "hangs"}, turn_timeout=0.1)) == {"slow"}


@pytest.mark.parametrize("flaw", ["always_raises", "reset_raises"])
def test_failing_everywhere_is_a_finding(flaw):
    result = harness.check(option={"flaw": flaw})
    assert kinds(result) == {"exception"} and result.unchecked["row_order"] == "the agent failed in every session"


@pytest.mark.parametrize("flaw", ["rarely_random", "by_session_id", "by_clock", "by_process"])
def test_chance_is_taken_for_nothing_else(flaw):
    assert kinds(harness.check(option={"flaw": flaw})) <= {"nondeterministic"}


@pytest.mark.parametrize("flaw", ["bounded_cache", "beside_catalog"])
def test_a_sound_agent_has_no_finding(flaw):
    result = harness.check(option={"flaw": flaw})
    assert result.passed and not result.unchecked and result.sessions == 6


def test_the_catalogs_place_is_not_its_order():
    result = harness.check(option={"flaw": "catalog_place"})
    assert result.passed and list(result.unchecked) == ["row_order"]


def test_the_bundled_agent_has_no_finding(project):
    result = footfall_json("check", "--agent", "bundled", "--limit", 4, cwd=project)
    assert result["passed"] and result["findings"] == [] and result["unchecked"] == {}


def test_a_finding_sets_the_exit_code_unless_it_is_waived(project):
    flawed = ("check", "--option", "flaw=no_message")
    assert "Remedy: Return a dict" in footfall(*flawed, cwd=project, code=1).stdout
    result = footfall_json(*flawed, "--allow", "contract", cwd=project)
    assert result["findings"] == [] and result["waived"][0]["kind"] == "contract"


def test_bad_options_are_refused():
    with pytest.raises(harness.BadInput, match=f"Did you mean hash_seed.*{KINDS[-1]}"):
        harness.check(allow="hash-seed")
    with pytest.raises(harness.BadInput, match="at most 10,000"):
        harness.check(sessions=10**9)


def test_only_what_is_played_enters_the_ledger():
    ledger = Ledger.find(results="results", demo=False)
    plan = harness.check(dry_run=True)
    assert not ledger.events()
    assert 0 < harness.check().calls <= plan.most_calls
    assert [event.purpose for event in ledger.events().values()] == ["check"]


def test_all_arms_share_the_cap_and_what_was_found_is_kept():
    with pytest.raises(harness.RunFailed, match="--max-calls"):
        harness.check(max_calls=150)
    result = harness.check(option={"flaw": "extra_key"}, max_calls=150)
    assert kinds(result) == {"contract"} and result.calls <= 150 and "cut short" in result.unchecked["hash_seed"]
