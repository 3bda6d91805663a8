"""An agent's failure costs its turn or its session, and no more."""

import json
from pathlib import Path

import pytest

import harness
from tests.harness.run.rig import MOODY, launch, lay_out, leftovers, stored
from tests.support import footfall, footfall_json

NO_FAULTS = {"exception": 0, "invalid_reply": 0, "timeout": 0, "crash": 0}


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    folder = lay_out(tmp_path_factory.mktemp("sound"), marked=[5])
    return stored(footfall_json("run", cwd=folder)["path"], "sessions")


@pytest.mark.parametrize(
    ("fault", "kind", "ending", "evidence"),
    [
        ("raises", "exception", "turn_limit", "ZeroDivisionError"),
        ("reads_stdin", "exception", "turn_limit", "EOFError"),
        ("unencodable", "exception", "turn_limit", "no text"),
        ("huge", "invalid_reply", "turn_limit", "16 MiB"),
        ("reset_raises", "exception", "reset_failed", "no such profile"),
        ("exits", "crash", "crash", "SystemExit: 3"),
        ("segfaults", "crash", "crash", "SIGSEGV"),
        ("forks_and_dies", "crash", "crash", "code 7"),
        ("eats_memory", "crash", "memory", "300 MB"),
        ("hangs_in_python", "timeout", "timeout", "1 s"),
        ("hangs_in_c", "timeout", "timeout", "1 s"),
        ("prints", None, "turn_limit", "to stdout\\nto stderr"),
        ("odd_values", None, "turn_limit", "ud83d"),
        ("unknown_id", None, "turn_limit", "NOPE"),
        ("fork_returns", None, "turn_limit", "Try these"),
    ],
)
def test_a_fault_is_counted_and_contained(tmp_path, sound, fault, kind, ending, evidence):
    limits = ("--turn-timeout", 1 if kind == "timeout" else 60, "--max-memory", 300)
    command = launch(lay_out(tmp_path, marked=[5]), "run", "--option", f"fault={fault}", *limits, "--json")
    output, notes = command.communicate()
    assert command.returncode == 0, notes
    run = json.loads(output)

    assert run["faults"] == NO_FAULTS | ({kind: 1} if kind else {})
    assert run["unknown_ids"] == (fault == "unknown_id")
    sessions = stored(run["path"], "sessions")
    assert sessions["end_reason"][5] == ending
    assert sessions.remove(position=5).equals(sound.remove(position=5))
    turns = stored(run["path"], "turns").filter(position=5).write_json()
    assert evidence in turns and len(turns) < 50_000
    assert leftovers(tmp_path) == []


def test_the_summary_groups_faults_and_shows_the_first_traceback(tmp_path):
    summary = footfall("run", "--option", "fault=raises", cwd=lay_out(tmp_path, marked=[3, 5])).stdout
    assert "2 × exception: ZeroDivisionError at agent.py" in summary and "first in s3, turn 2" in summary
    assert summary.count("Traceback") == 1


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("import zlib", "import not_installed", "ModuleNotFoundError"),
        ("self.fault, self.pause = fault, pause", "os.abort()", "SIGABRT"),
        ("class Agent", "class Shopper", "--agent starter.agent:Shopper"),
        ("time.sleep(self.pause)", "self.missing", "AttributeError"),
        (
            "self.ids[start : start + 4]",
            "['sku-1', 'sku-2', 'sku-3']",
            "'sku-1', 'sku-2', 'sku-3'; the catalog has 'EDGE",
        ),
        ("time.sleep(self.pause)", "os.environ.get('SHOP_API_KEY')", "--env SHOP_API_KEY=."),
    ],
)
def test_a_broken_set_up_stops_the_run_early(tmp_path, monkeypatch, old, new, message):
    lay_out(tmp_path, sessions=3000, agent=MOODY.read_text().replace(old, new))
    failed = footfall("run", cwd=tmp_path, code=3, env={"SHOP_API_KEY": "held-back-value"})
    assert message in failed.stderr and "harness/jobs" not in failed.stderr
    monkeypatch.chdir(tmp_path)
    assert harness.sql("SELECT count(*) FROM sessions").item() < 2500


def test_bad_input_is_refused_before_the_agent_starts(tmp_path):
    lay_out(tmp_path, agent="open('started', 'w')")
    with (tmp_path / "data/public_set.jsonl").open("a") as file:
        file.write("{broken\n")
    assert "data/public_set.jsonl, line 13" in footfall("run", "--workers", 2, cwd=tmp_path, code=2).stderr
    assert not (tmp_path / "started").exists() and not (tmp_path / "results").exists()


LEAKY = """
import json, os
class Agent:
    def __init__(self, catalog_path, api_key, more):
        self.secrets = f"{os.environ['CANARY']} {api_key} {more}"
        assert "UNRELATED_TOKEN" not in dict(os.environ)
    def reset(self, session_id, user_profile):
        print("x" * 8170, self.secrets)
    def explain(self, session_id):
        return {"keys": self.secrets}
    def respond(self, session_id, user_message, turn, top_k):
        print(self.secrets, json.dumps(self.secrets))
        if turn == 3:
            raise ValueError(repr(self.secrets))
        return {"message": self.secrets, "ask_attribute": self.secrets, "recommendations": [self.secrets, "35"]}
"""


def test_a_passed_secret_is_in_no_stored_file(tmp_path):
    lay_out(tmp_path, agent=LEAKY)
    env = {"CANARY": 'canary-"é-0123456789-0123456789', "UNRELATED_TOKEN": "not-for-the-agent"}
    options = ("--option", "api_key=canary-option", "--option", 'more={"db": [{"password": "canary-nested"}]}')
    done = footfall("run", "--env", "CANARY", *options, "--explain", cwd=tmp_path, env=env)
    run = next((tmp_path / "results").glob("2*"))
    turns = stored(run, "turns").write_json()
    assert "[redacted]" in turns and "canary-" not in turns + done.stdout + done.stderr
    written = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert [path for path in written if b"canary-" in Path(path).read_bytes()] == []
