import os
import signal

import pytest

import harness
from harness.hosting.machine import usable_cores
from tests.harness.run.rig import launch, lay_out, leftovers, stored, wait_for
from tests.support import ROOT, footfall_json

OPTIONS = ("--option", "pause=0.002", "--persona", "official", "--persona", "typos")


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    folder = lay_out(tmp_path_factory.mktemp("unbroken"), sessions=200)
    return footfall_json("run", *OPTIONS[2:], cwd=folder)


@pytest.mark.parametrize(("number", "workers"), [(signal.SIGINT, 2), (signal.SIGTERM, 1), (signal.SIGKILL, 2)])
def test_a_resumed_run_equals_an_unbroken_one(tmp_path, unbroken, number, workers):
    command = launch(lay_out(tmp_path, sessions=200), "run", *OPTIONS, "--workers", workers)
    assert wait_for(lambda: list(tmp_path.glob("results/*/sessions/*.parquet")))
    os.killpg(command.pid, number)
    _, notes = command.communicate()
    run = next(tmp_path.glob("results/2*"))
    if number != signal.SIGKILL:
        assert command.returncode == 130 and f"footfall run --resume {run.name}" in notes
    assert leftovers(tmp_path) == []
    partial = harness.open_run(run)
    assert partial.manifest.status == "interrupted" and partial.metrics["sample_count"] == 200
    assert partial.manifest.caveats()[0].startswith("Partial")

    resumed = footfall_json("run", "--resume", "last", "--workers", 3 + usable_cores(), cwd=tmp_path)
    assert resumed["groups"] == unbroken["groups"]
    assert all(stored(run, table).equals(stored(unbroken["path"], table)) for table in ("sessions", "turns"))


def append(name, text):
    def change(folder):
        with (folder / name).open("a") as file:
            file.write(text)

    return change


@pytest.mark.parametrize(
    ("change", "options", "named"),
    [
        (append("starter/agent.py", "# edited\n"), {}, "the file agent.py changed"),
        (append("data/catalog.jsonl", '{"parent_asin": "new"}\n'), {}, "catalog"),
        (append("data/public_set.jsonl", ""), {"option": {"pause": 0.001}}, "the option pause"),
        (append("data/public_set.jsonl", ""), {"seed": 4}, "--seed"),
        (lambda folder: lay_out(folder / "other", sessions=11), {"dataset": "other/data/public_set.jsonl"}, "dataset"),
        (append("voice.py", "# edited\n"), {}, "simulator of voice.py"),
    ],
)
def test_resume_refuses_a_change(tmp_path, monkeypatch, change, options, named):
    monkeypatch.chdir(lay_out(tmp_path))
    (tmp_path / "voice.py").write_text((ROOT / "examples/persona.py").read_text())
    with pytest.raises(harness.RunFailed, match="--resume"):
        harness.run(max_calls=40, persona="voice.py")
    change(tmp_path)
    with pytest.raises(harness.BadInput, match=named):
        harness.run(resume="last", **options)
