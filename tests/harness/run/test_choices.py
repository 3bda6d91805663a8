"""Which agent, data and sessions a run takes."""

import json
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest

import harness
from harness.hosting.machine import usable_cores
from tests.harness.run.rig import MOODY, lay_out
from tests.support import EDGE_CATALOG, EDGE_SESSIONS, footfall, footfall_json, read_lines, write_lines


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_a_bare_run_in_a_kit_folder_evaluates_its_agent_even_beside_modules_named_like_ours(tmp_path):
    lay_out(tmp_path)
    for name in ("harness", "protocol", "generators"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('the user\\'s own')")
    done = footfall("run", "--workers", 2, cwd=tmp_path)
    assert done.stderr.startswith("Agent:    starter.agent") and "data/public_set.jsonl" in done.stderr
    assert "2 Ray workers" in done.stdout and str(next(tmp_path.glob("results/*/report.html"))) in done.stdout


def test_the_bundled_agent_plays_the_demo_by_default(project):
    run = harness.run()
    assert run.score > 0.95 and len(run.sessions) == 200 and run.exposure["status"] == "fresh"
    assert run.turns["turn"].min() == 1 and not (project / "footfall-ledger").exists()


def test_a_users_agent_never_gets_the_demo_by_default(project):
    with pytest.raises(harness.BadInput, match="--catalog"):
        harness.run(agent=MOODY)


def test_flags_come_before_the_settings_file_and_that_before_the_kits_paths(project):
    lay_out(project)
    (project / "footfall.toml").write_text('sessions = 7\ntag = "from-file"\n[option]\npause = 0\n')
    run = harness.run(tag="from-flag")
    assert (run.manifest.tag, run.metrics["sample_count"], run.groups[0].source) == ("from-flag", 7, "generated")
    assert harness.open_run("from-flag").run_id == harness.open_run(run.run_id[:-1]).run_id == run.run_id


def test_a_dataset_and_generated_sessions_are_reported_apart(project):
    run = harness.run(
        agent=MOODY, catalog=EDGE_CATALOG, dataset=EDGE_SESSIONS, sessions=9, persona=["official", "terse"], trials=2
    )
    assert [(group.source, group.persona, group.played) for group in run.groups] == [
        ("dataset", "official", 348),
        ("dataset", "terse", 348),
        ("generated", "official", 18),
        ("generated", "terse", 18),
    ]
    assert run.groups[0].flip_rate == 0


def test_a_limit_is_a_stratified_sample_whatever_the_order(project):
    write_lines(project / "reversed.jsonl", read_lines(EDGE_SESSIONS)[::-1])
    forward, backward = (
        harness.run(agent=MOODY, catalog=EDGE_CATALOG, dataset=dataset, limit=20).sessions
        for dataset in (EDGE_SESSIONS, "reversed.jsonl")
    )
    assert set(forward["sample_id"]) == set(backward["sample_id"]) and len(forward) == 20
    assert all(4 <= count <= 6 for count in Counter(forward["scenario_type"]).values())


def test_failed_in_plays_another_runs_misses(project):
    first = harness.run(agent=MOODY, catalog=EDGE_CATALOG, dataset=EDGE_SESSIONS).sessions
    again = harness.run(agent=MOODY, catalog=EDGE_CATALOG, failed_in="last", scenario="intent_override").sessions
    columns = ("sample_id", "script_hash", "hit")
    assert again.select(columns).equals(first.filter(hit=False, scenario_type="intent_override").select(columns))


def test_failed_in_says_the_same_words_again(project):
    first = harness.run(agent=MOODY, catalog=EDGE_CATALOG, sessions=np.int64(30), persona="typos", seed=7)
    again = harness.run(agent=MOODY, failed_in=first).turns
    assert len(again) > 0 and again.join(first.turns, on=["sample_id", "turn", "user_message"], how="anti").is_empty()


def test_a_usage_error_is_json_too(tmp_path):
    assert "--bogus" in footfall_json("run", "--bogus", cwd=tmp_path, code=2)["error"]


def test_a_dry_run_plays_nothing(tmp_path):
    plan = footfall_json("run", "--dry-run", "--trials", 3, cwd=lay_out(tmp_path, agent="raise SystemExit"))
    assert plan["max_calls"] == 12 * 3 * 11 and not (tmp_path / "results").exists()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"sesions": 5}, "Did you mean sessions"),
        ({"workers": 0}, "--workers cannot be 0"),
        ({"scenario": "shopping"}, "intent_override"),
        ({"persona": "grumpy"}, "typos"),
        ({"agent": "bundled:best"}, "starter"),
        ({"agent": "nowhere.py"}, "nowhere.py"),
        ({"output": "data/catalog.jsonl"}, "an input of this run"),
        ({"env": "NOT_SET_ANYWHERE"}, "not set"),
        ({"option": {"paws": 1}}, "paws"),
        ({"header": "X-Key=HOME"}, "at a URL"),
        ({"min_score": 0.9}, "an option of stress"),
        ({"resume": "nothing"}, "no run 'nothing'"),
    ],
)
def test_a_bad_option_says_what_to_do(project, options, message):
    lay_out(project)
    with pytest.raises(harness.BadInput, match=message):
        harness.run(**options)


CALLER = """
import json, os, signal, sys, harness, polars
before = dict(os.environ), os.getcwd(), signal.getsignal(signal.SIGTERM)
runs = [harness.run(workers=2) for _ in range(2)]
unchanged = before == (dict(os.environ), os.getcwd(), signal.getsignal(signal.SIGTERM))
print(json.dumps([unchanged, "ray" in sys.modules, [run.manifest.performance.on_ray for run in runs]]))
"""


def test_the_api_runs_twice_and_leaves_the_callers_process_alone(tmp_path):
    done = subprocess.run([sys.executable, "-c", CALLER], cwd=lay_out(tmp_path), capture_output=True, text=True)
    assert json.loads(done.stdout) == [True, False, [True, True]], done.stderr


@pytest.mark.skipif(usable_cores() < 2, reason="needs two cores")
@pytest.mark.parametrize("second_copy", ["pass", "open('only-one', 'x')"])
def test_long_work_brings_in_ray_and_goes_on_without_it_if_it_must(project, second_copy):
    """Turns are slow until another copy of the agent has tried to start, however long Ray takes."""
    start = f"print('ready'); open('starts', 'a').write('.'); {second_copy}; self.fault = fault"
    pause = "time.sleep(0.02 if os.path.getsize('starts') < 3 else 0.001)"
    source = MOODY.read_text().replace("self.fault, self.pause = fault, pause", start)
    lay_out(project, sessions=500, agent=source.replace("time.sleep(self.pause)", pause))
    manifest = harness.run().manifest
    assert manifest.groups[0].played == 500 and manifest.printed_at_start == "ready"
    assert manifest.performance.on_ray == (second_copy == "pass")
    assert any("FileExistsError" in note for note in manifest.notes) == (second_copy != "pass")
