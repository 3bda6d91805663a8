"""Which code runs, and which edits do and do not change its hashes."""

import shutil
import sys
import venv
from pathlib import Path

import pytest

import harness
from harness.hosting.source import agent_source
from harness.hosting.spec import agent_spec
from harness.inputs.settings import Settings
from tests.support import EDGE_CATALOG, EDGE_SESSIONS

AGENT = """
{imports}
class Agent:
    def __init__(self, catalog_path, **options):
        {start}
    def reset(self, session_id, user_profile):
        pass
    def respond(self, session_id, user_message, turn, top_k):
        {turn}
        return {{"message": str({message}), "recommendations": []}}
"""


def agent(imports="", start="pass", turn="pass", message="'mine'"):
    return AGENT.format(imports=imports, start=start, turn=turn, message=message)


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, newline="")


def play(**options):
    return harness.run(
        **{"agent": "agent.py", "catalog": EDGE_CATALOG, "dataset": EDGE_SESSIONS, "limit": 1, **options}
    )


@pytest.fixture
def project(tmp_path, monkeypatch):
    (tmp_path / "project").mkdir()
    monkeypatch.chdir(tmp_path / "project")
    return tmp_path / "project"


@pytest.mark.parametrize(
    ("spec", "files"),
    [
        ("agent", {"agent.py": agent()}),
        (
            "agent.core",
            {"agent/core.py": agent("from agent.words import W", message="W"), "agent/words.py": "W = 'mine'"},
        ),
        (
            "agent/agent.py",
            {"agent/agent.py": agent("from agent.words import W", message="W"), "agent/words.py": "W = 'mine'"},
        ),
        ("v2/my-agent.py", {"v2/my-agent.py": agent("from words import W", message="W"), "v2/words.py": "W = 'mine'"}),
        (
            "pkg/a.py",
            {
                "pkg/a.py": agent("from .words import W", message="W"),
                "pkg/words.py": "W = 'mine'",
                "pkg/__init__.py": "",
            },
        ),
        ("a.py", {"a.py": agent("from harness.words import W", message="W"), "harness/words.py": "W = 'mine'"}),
        ("a.py", {"a.py": agent().replace("def re", "async def re")}),
    ],
)
def test_the_users_own_code_is_what_runs_and_is_hashed(project, spec, files):
    write(project, files)
    run = play(agent=spec)
    assert set(run.turns["message"]) == {"mine"}
    assert set(run.manifest.provenance.agent.paths.values()) == {str(project / name) for name in files}


def test_the_name_agent_never_means_ours_but_their_code_may_extend_ours(project):
    with pytest.raises(harness.BadInput, match="--agent bundled"):
        play(agent="agent")
    write(project, {"starter/agent.py": "import agent\nclass Agent(agent.Agent):\n    pass\n"})
    assert play(agent="starter/agent.py").score > 0


def test_bundled_ignores_the_working_directory(project):
    write(project, {"agent.py": "raise SystemExit", "protocol.py": "raise SystemExit"})
    assert play(agent="bundled").score > 0


def test_an_agent_may_use_spawned_processes(project):
    start = "import multiprocessing as m; self.answer = m.get_context('spawn').Pool(1).apply(work)"
    write(project, {"sub/a.py": agent("def work(): return 'mine'", start, message="self.answer")})
    assert set(play(agent="sub/a.py").turns["message"]) == {"mine"}


def test_the_projects_own_environment_is_used_and_its_package_versions_are_hashed(project):
    venv.create(project / ".venv", symlinks=True)
    site = next(project.glob(".venv/lib/*/site-packages"))
    write(site, {"lib.py": "W = 'theirs'", "lib-1.0.dist-info/RECORD": "lib.py,,\n"})
    write(project, {"agent.py": agent("import lib", message="lib.W")})
    run = play()
    assert set(run.turns["message"]) == {"theirs"} and run.manifest.provenance.agent.packages == {"lib": "1.0"}
    (site / "lib-1.0.dist-info").rename(site / "lib-1.1.dist-info")
    assert digest() != run.sources["agent"]


def test_python_3_9_can_host_an_async_agent(project):
    beside = Path(sys.base_prefix).parent.glob("*3.9*/bin/python3.9")
    python = next(beside, None) or pytest.skip("there is no Python 3.9 beside this one")
    turn = "await asyncio.gather(self.queue.get(), self.queue.put(1))"
    source = agent("import asyncio, sys", "self.queue = asyncio.Queue()", turn, "sys.version_info[:2]")
    write(project, {"agent.py": source.replace("def respond", "async def respond")})
    assert set(play(python=python).turns["message"]) == {"(3, 9)"}


FILES = {
    "agent.py": agent("import words", turn="from late import deep"),
    "words.py": "A = 1\nB = 2\n",
    "late/deep.py": "from . import deeper\n",
    "late/deeper.py": "",
    "late/unused.py": "",
}


def digest(**settings):
    return agent_source(agent_spec(Settings(**{"agent": "agent.py", **settings}))).digest


@pytest.mark.parametrize(
    ("edit", "settings", "changes"),
    [
        ({"agent.py": FILES["agent.py"] + "# note\n"}, {}, True),
        ({"words.py": "A = 1\nB = 3\n"}, {}, True),
        ({"late/deeper.py": "C = 1\n"}, {}, True),
        ({}, {"option": {"depth": 2}}, True),
        ({}, {"agent": "agent.py:Other"}, True),
        ({}, {"agent": "agent"}, False),
        ({"words.py": "A = 1\r\nB = 2\r\n"}, {}, False),
        ({"late/unused.py": "C = 1\n", "README.md": "Hello"}, {}, False),
    ],
)
def test_edits_and_the_agents_hash(project, edit, settings, changes):
    write(project, FILES)
    before = digest()
    write(project, edit)
    assert (digest(**settings) != before) == changes


def test_agent_data_follows_what_was_read_and_not_the_location_or_caches(project, monkeypatch):
    start = "open('weights.txt').read(); os.getenv('DEPTH'); dict(os.environ); "
    start += "os.path.exists('index.bin') and open('index.bin').read() or open('index.bin', 'w').write('built')"
    write(project, {"agent.py": agent("import os", start), "weights.txt": "1", "native.bin": "1"})

    def hashes():
        sources = play(agent_file="native.bin").sources
        return sources["agent"], sources["agent_data"]

    seen = [hashes()]
    monkeypatch.setenv("UNASKED", "1")
    assert hashes() == seen[0]
    monkeypatch.chdir(moved := shutil.copytree(project, project.with_name("moved"), ignore=lambda *_: ["index.bin"]))
    assert hashes() == seen[0]
    for change in (
        lambda: write(moved, {"weights.txt": "2"}),
        lambda: write(moved, {"native.bin": "2"}),
        lambda: monkeypatch.setenv("DEPTH", "3"),
    ):
        change()
        seen.append(hashes())
    assert len({code for code, _ in seen}) == 1 and len({data for _, data in seen}) == 4


def test_an_edit_during_the_run_marks_it_as_mixed(project):
    write(
        project, {"agent.py": agent("import words", turn="open('words.py', 'w').write('A = 2')"), "words.py": "A = 1"}
    )
    assert play().manifest.caveats() == ["Mixed: words.py changed during the run."]


@pytest.mark.parametrize("path", [repr(str(EDGE_SESSIONS)), "glob.glob('results/*/scripts/*')[0]"])
def test_an_agent_that_opens_the_answers_is_flagged(project, path):
    write(project, {"agent.py": agent("import glob", turn=f"open({path}, 'rb').read()")})
    assert play().manifest.caveats()[0].startswith("Not evidence")
