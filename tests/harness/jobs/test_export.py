"""The exported agent stands alone, and replies as the bundled one does."""

import hashlib
import shutil
import subprocess
import sys
import venv
from importlib.metadata import distribution
from pathlib import Path

import pytest

import harness
from agent.strategies import EXTRAS, STRATEGIES
from harness.jobs.exporting.package import Package
from tests.harness.run.rig import stored
from tests.support import EDGE_CATALOG, EDGE_SESSIONS, footfall, footfall_json

DATA = {"catalog": EDGE_CATALOG, "dataset": EDGE_SESSIONS, "limit": 20, "workers": 1}


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def bare_environment(folder, requirements):
    """A virtual environment into which these distributions, and no others, are linked."""
    venv.create(folder, symlinks=True)
    [site] = folder.glob("lib/python*/site-packages")
    for name, _, version in (line.partition("==") for line in requirements):
        installed = distribution(name)
        assert installed.version == version
        for top in {file.parts[0] for file in installed.files} - {"..", "__pycache__"}:
            (site / top).symlink_to(installed.locate_file(top))
    return folder / "bin" / "python"


@pytest.mark.parametrize(("strategy", "option"), [("default", {}), ("fusion", {"objective": "shopper"})])
def test_the_export_gives_the_same_replies_with_only_its_requirements(tmp_path, strategy, option):
    harness.export(".", strategy=strategy, option=option)
    python = bare_environment(tmp_path / "bare", Path("requirements.txt").read_text().split())
    for name in ("agent", "protocol"):
        Path(f"{name}.py").write_text("raise ImportError('the name belongs to the user')")
    personas = ["official", "natural+typos"]
    exported = harness.run(python=python, persona=personas, **DATA)
    bundled = harness.run(agent=f"bundled:{strategy}", option=option, persona=personas, **DATA)
    assert exported.manifest.agent == "starter.agent" and exported.score > 0.5
    assert stored(exported.path, "turns").equals(stored(bundled.path, "turns"))


def test_the_command_writes_hashes_and_a_file_that_loads_in_any_way(tmp_path):
    made = footfall_json("export", "--output", "out", "--agent", "bundled:starter", cwd=tmp_path)
    lines = Path("out/SHA256SUMS").read_text().splitlines()[1:]
    written = {str(path.relative_to("out")): path for path in Path("out").rglob("*") if path.is_file()}
    assert sorted(written) == made["files"] and made["strategy"] == "starter"
    del written["SHA256SUMS"]
    assert set(lines) == {f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {name}" for name, path in written.items()}
    assert not any(line.startswith(("ray", "polars", "footfall", "httpx")) for line in made["requirements"])
    script = f"from agent import Agent; print(Agent({str(EDGE_CATALOG)!r}).explain('s')['strategy'])"
    assert subprocess.check_output([sys.executable, "-c", script], cwd="out/starter", text=True) == "starter\n"


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_package_holds_no_other_strategy_or_stage(strategy):
    files = Package(strategy, []).files
    # The semantic strategy extends the default one.
    others = [target for name, target in (STRATEGIES | EXTRAS).items() if name not in (strategy, "default")]
    assert not files.keys() & {target[1:].partition(":")[0].replace(".", "/") + ".py" for target in others}


def test_only_its_own_files_are_replaced(tmp_path):
    harness.export("first", strategy="fusion")
    shutil.copytree("first", "out")
    made = harness.export("out", strategy="starter")
    assert sorted(str(path.relative_to("out")) for path in Path("out").rglob("*") if path.is_file()) == made.files
    Path("out/starter/agent.py").write_text("mine")
    before = Path("out/SHA256SUMS").read_bytes()
    assert "--force" in footfall("export", "--output", "out", cwd=tmp_path, code=2).stderr
    assert Path("out/starter/agent.py").read_text() == "mine" and Path("out/SHA256SUMS").read_bytes() == before
    harness.export("out", force=True)
    assert "class Agent" in Path("out/starter/agent.py").read_text()


def test_the_options_of_another_agent_stay_out():
    Path("footfall.toml").write_text('agent = "mine.py"\n[option]\ndepth = 3\n')
    assert harness.export("out", option={"memory": False}).options == {"strategy": "default"}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"strategy": "fusoin"}, "Did you mean fusion"),
        ({"option": {"objective": "fame"}}, "no objective 'fame'"),
        ({"option": {"api_key": "canary-key"}}, "looks like a credential"),
        ({"agent": "mine.py"}, "only the bundled agent"),
    ],
)
def test_bad_input_writes_nothing(options, message):
    with pytest.raises(harness.BadInput, match=message):
        harness.export("out", **options)
    assert not Path("out").exists()
