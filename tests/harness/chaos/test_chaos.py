import json
import subprocess
import sys

from tests.harness.run.namespaces import isolated
from tests.harness.run.rig import MOODY, launch, lay_out, stored
from tests.support import ROOT, footfall_json


def run_module(name, *arguments):
    command = isolated(sys.executable, "-m", f"tests.harness.chaos.{name}", *arguments)
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=280)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_nothing_is_lost_or_doubled_whatever_dies():
    assert "held. Blows landed: {'worker'" in run_module("trials", 1, "worker")


def test_a_cluster_gets_the_agent_and_no_secret_and_survives_a_lost_node(tmp_path):
    reads_data = "open('words.txt').read(); open('played-here', 'w').close(); time.sleep(self.pause)"
    lay_out(tmp_path, sessions=300, agent=MOODY.read_text().replace("time.sleep(self.pause)", reads_data))
    for name, text in {
        "words.txt": "a",
        ".env": "A=1",
        "api_key.txt": "b",
        "notes.txt": "canary-in-the-environment",
    }.items():
        (tmp_path / name).write_text(text)
    falls_back = "\ntry:\n    open('.env')\nexcept OSError:\n    pass\n"
    (tmp_path / "needs_env.py").write_text(MOODY.read_text() + falls_back)
    local = footfall_json("run", "--workers", 1, cwd=tmp_path)
    (tmp_path / "played-here").unlink()

    seen = json.loads(run_module("cluster_trial", tmp_path))
    assert seen["files"] == ["agent.py", "catalog.jsonl", "needs_env.py", "played-here", "words.txt"], seen["notes"]
    assert f"the agent looked for {tmp_path}/.env" in seen["stopped"]
    run = seen["run"]
    assert run["performance"]["lost_workers"] >= 1 and run["caveats"] == []
    assert run["sources"]["agent_data"] == local["sources"]["agent_data"]
    assert stored(run["path"], "turns").equals(stored(local["path"], "turns"))


def test_two_commands_share_one_results_folder(tmp_path):
    lay_out(tmp_path, sessions=100)
    commands = [launch(tmp_path, "run", "--workers", 1, "--json") for _ in range(2)]
    first, second = (json.loads(command.communicate()[0]) for command in commands)
    assert first["run_id"] != second["run_id"]
    assert stored(first["path"], "turns").equals(stored(second["path"], "turns"))
    counts = footfall_json("sql", "SELECT count(*) AS n FROM sessions GROUP BY run_id", cwd=tmp_path)
    assert counts == {"rows": [{"n": 100}, {"n": 100}]}
