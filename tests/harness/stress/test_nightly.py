import os
import re
import subprocess
import textwrap
from pathlib import Path

import pytest

import harness
from harness.analysis.exposure.ledger import Ledger
from harness.inputs.settings import Settings, resolve_settings
from harness.jobs.init import WORKFLOW, workflow_text
from harness.jobs.promote import pinned_id
from harness.store.finding import list_runs
from protocol.errors import BadInput
from tests.support import FOOTFALL, ROOT, footfall

STEP = re.compile(r"- name: (.+)\n(?: {8}.*\n)*? {8}run: \|\n((?: {10}.*\n)+)")


def git(*arguments, cwd=None):
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
    subprocess.run(["git", *identity, *map(str, arguments)], cwd=cwd, check=True, capture_output=True)


def night(remote, runner, *, promote="", shows=None):
    """The workflow's own scripts, but for the install, on a machine that has nothing else. Whether it was green."""
    git("clone", "--depth=1", "--branch=main", remote.as_uri(), runner / "checkout")
    env = os.environ | {
        "PATH": f"{Path(FOOTFALL).parent}{os.pathsep}{os.environ['PATH']}",
        "BRANCH": "footfall-history",
        "PROMOTE": promote,
        "RUNNER_TEMP": str(runner),
        "GITHUB_SHA": "0" * 40,
        "GITHUB_STEP_SUMMARY": str(runner / "shown.md"),
    }
    scripts = dict(STEP.findall((runner / "checkout" / WORKFLOW).read_text()))
    assert list(scripts) == ["Install", "Restore the history", "Stress", "Save the history", "Show the summary"]
    codes = {}
    for name in list(scripts)[1 : 5 if shows else 4]:
        command = ["bash", "-eo", "pipefail", "-c", textwrap.dedent(scripts[name])]
        done = subprocess.run(command, cwd=runner / "checkout", env=env, capture_output=True, text=True)
        assert done.returncode in ((0, 1) if name == "Stress" else (0,)), done.stderr
        codes[name] = done.returncode
    assert not shows or shows in (runner / "shown.md").read_text()
    return codes["Stress"] == 0


def test_baseline_history_and_ledger_survive_fresh_checkouts(shop, tmp_path):
    harness.init()
    remote, config = tmp_path / "remote.git", Path("footfall.toml")
    config.write_text(config.read_text() + 'sessions = 20\npersona = ["official"]\nshrink = 0\n')
    Path(".gitignore").write_text("results/\n")
    git("init", "--bare", remote)
    git("init", "--initial-branch=main")
    git("add", ".")
    git("commit", "--message=Start")
    git("push", remote, "main")
    assert night(remote, tmp_path / "1")

    config.write_text(config.read_text() + 'option = { deaf_to = "." }\n')
    git("commit", "--all", "--message=Regress")
    git("push", remote, "main")
    assert not night(remote, tmp_path / "2", shows="1 of 2 gates")
    assert not night(remote, tmp_path / "3")

    git("clone", "--branch=footfall-history", remote, tmp_path / "history")
    runs, damaged = list_runs(tmp_path / "history" / "results")
    assert len(runs) == 3 and not damaged and pinned_id(tmp_path / "history" / "results") == runs[0].id
    ledger = Ledger(tmp_path / "history" / "footfall-ledger")
    assert [event.run_id for event in ledger.events().values()] == [run.id for run in runs] and not ledger.missing()
    assert runs[2].manifest.parts[0].exposure["seen_targets"] == 20
    assert night(remote, tmp_path / "4", promote=runs[2].id)


def test_the_example_is_the_workflow_that_init_writes():
    assert (ROOT / "examples" / "nightly.yml").read_bytes() == workflow_text()


def test_init_writes_a_file_that_reads_back(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    awkward = 'C:\\my "shop"\\é😀.csv'
    assert "Wrote footfall.toml" in footfall("init", "--agent", "a.py", "--catalog", awkward, cwd=tmp_path).stdout
    assert resolve_settings({}) == Settings(agent="a.py", catalog=awkward)
    config = Path("footfall.toml")
    config.write_text(re.sub(r"# (\w+ = )", r"\1", config.read_text()))
    assert resolve_settings({}).time_budget == 3600


def test_init_keeps_what_the_user_wrote(shop):
    mine = Path("footfall.toml").read_text()
    done = harness.init()
    assert (done.written, done.kept) == ([WORKFLOW], ["footfall.toml"])
    with pytest.raises(BadInput, match="--force"):
        harness.init(agent="other.py")
    for secret in ({"env": "KEY=secret"}, {"agent": "http://me:secret@127.0.0.1:1"}):
        with pytest.raises(BadInput, match="is committed"):
            harness.init(**secret, force=True)
    assert Path("footfall.toml").read_text() == mine
    harness.init(agent="other.py", force=True)
    assert resolve_settings({}).agent == "other.py"
