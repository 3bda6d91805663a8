import fcntl
import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

import harness
from generators.family import in_reserve
from harness.store.finding import find_run, list_runs
from tests.harness.trust.shop import product, session
from tests.support import footfall, footfall_json, write_lines

LEDGER = "footfall-ledger"


def targets_of(run_id):
    return [script.target for _, script in find_run(run_id, "results", sealed=True).scripts()]


def test_a_confirmation_is_unseen_and_the_next_one_shares_nothing_with_it(project):
    development = harness.run(sessions=300, targets="uniform", option={"miss": 0.2})
    plan = harness.confirm(dry_run=True, option={"miss": 0.2})
    assert harness.ledger().events == {"run": 1}

    first = harness.confirm(option={"miss": 0.2})
    assert (first.exposure.status, first.exposure.seen_targets, first.strata) == ("unseen", 0, plan.strata)
    assert all(band.drawn == band.unseen // 2 for band in first.strata)
    assert first.uniform.low < 0.79 < first.uniform.high
    assert first.weighted.effective_sessions == pytest.approx(plan.weighted.effective_sessions)
    assert first.weighted.effective_sessions < first.uniform.effective_sessions
    assert first.uniform.high - first.uniform.low == pytest.approx(plan.uniform.high - plan.uniform.low, rel=0.3)
    [gap] = first.gaps
    assert (gap.against, gap.gap) == ("uniform", first.uniform.score - development.score)

    second = harness.confirm()
    assert [(entry.run_id, entry.uniform) for entry in second.earlier] == [(first.run_id, first.uniform)]
    families = [target.family for found in (first, second) for target in targets_of(found.run_id)]
    assert len(set(families)) == len(families)
    assert all(in_reserve(family, 1500) for family in families)
    with pytest.raises(harness.BadInput, match="fewer than 50 unseen targets"):
        harness.confirm(option={"miss": 0.1})


def test_stress_runs_leave_the_reserve_unseen(project):
    before = harness.ledger()
    for seed in range(2):
        harness.stress(seed=seed, sessions=600, persona="official", shrink=0)
    after = harness.ledger()
    assert (after.unseen_reserve, after.seen_targets > 600) == (before.unseen_reserve, True)


def test_the_answer_outlives_the_runs_and_holds_for_that_agent_alone(project, monkeypatch, tmp_path_factory):
    (project / "weights.txt").write_text("1")
    agent = {"option": {"weights": "weights.txt"}}
    assert not harness.verify_confirmation(**agent).verified
    first = harness.confirm(sessions=50, **agent)
    shutil.rmtree("results")
    clone = shutil.copytree(project, tmp_path_factory.mktemp("clone") / "project")
    monkeypatch.chdir(clone)
    again = harness.confirm(**agent)
    assert f"{first.uniform.score:.3f}" in Path(again.report).read_text()
    assert (again.stored, again.run_id, again.weighted) == (True, first.run_id, first.weighted)
    assert harness.verify_confirmation(**agent).verified
    assert all(str(project) not in path.read_text() for path in (clone / LEDGER).iterdir())

    (clone / "weights.txt").write_text("2")
    assert harness.verify_confirmation(**agent).differences == ["the data file weights.txt changed"]
    assert not harness.confirm(sessions=50, **agent).stored
    with (clone / "dial.py").open("a") as source:
        source.write("# edited\n")
    assert harness.verify_confirmation(**agent).differences == ["the file dial.py changed"]


def test_sealed_traces_show_nowhere_until_unsealed_on_the_record(project):
    harness.run(tag="open", sessions=5)
    done = footfall("confirm", "--option", "miss=0.2", cwd=project)
    [entry] = harness.ledger().confirmations
    run_id, folder = entry.run_id, project / "results" / entry.run_id
    assert done.stdout.splitlines()[-1].endswith(max(os.listdir(LEDGER)))
    pages = [path for path in project.rglob("*") if path.suffix in (".html", ".md") or LEDGER in path.parts[:-1]]
    shown = done.stdout + done.stderr + "".join(path.read_text() for path in pages)
    assert "reserve_" not in shown
    assert not [target for target in targets_of(run_id) if target.title in shown]

    count = "select count(distinct run_id) as runs from turns"
    assert footfall_json("sql", count, cwd=project)["rows"] == [{"runs": 1}]
    assert find_run("last", "results").manifest.tag == "open"
    for reference in (run_id, str(folder)):
        for peek in (
            lambda run: harness.compare("open", run),
            lambda run: harness.replay(run, "any"),
            lambda run: harness.write_report(run, output="page.html"),
            lambda run: harness.run(failed_in=run),
            lambda run: harness.stress(baseline=run),
            lambda run: harness.promote(run),
        ):
            with pytest.raises(harness.BadInput, match="sealed"):
                peek(reference)
        with pytest.raises(harness.BadInput, match="made by `footfall confirm`"):
            harness.run(resume=reference)

    footfall("confirm", "--unseal", run_id, cwd=project)
    assert harness.ledger().confirmations[0].unsealed
    assert find_run("last", "results").scan("turns").collect().height


def test_a_sealed_manifest_counts_faults_and_quotes_none(project):
    run_id = harness.confirm(option={"fails_after": 45}, sessions=50, workers=1).run_id
    manifest = project / "results" / run_id / "manifest.json"
    assert json.loads(manifest.read_text())["faults"]["exception"] and "cannot read" not in manifest.read_text()
    harness.unseal(run_id)
    assert "cannot read" in manifest.read_text()


@pytest.mark.parametrize("option", [{"fails_after": 0}, {"fails_after": 3}, {"weights": "absent.txt"}])
def test_a_broken_set_up_spends_nothing(project, option):
    before = harness.ledger().unseen_reserve
    with pytest.raises(harness.RunFailed, match="no unseen session was spent"):
        harness.confirm(option=option)
    assert (harness.ledger().unseen_reserve, list_runs("results", sealed=True)[0]) == (before, [])


def test_an_agent_that_reads_the_answers_is_stopped_in_rehearsal(project):
    with pytest.raises(harness.RunFailed, match=r"opened dev\.jsonl"):
        harness.confirm(dataset="dev.jsonl", option={"weights": "dev.jsonl"})
    assert harness.ledger(dataset="dev.jsonl").exposure.status == "fresh"


def test_a_failure_under_seal_quotes_no_session(project):
    with pytest.raises(harness.RunFailed, match="failed in each") as raised:
        harness.confirm(option={"fails_after": 20})
    assert "Kind" not in str(raised.value)
    [entry] = harness.ledger().confirmations
    assert entry.uniform is None
    harness.unseal(entry.run_id)
    with pytest.raises(harness.BadInput, match="has been unsealed"):
        harness.confirm(resume=entry.run_id)


def test_an_interrupted_confirmation_shows_no_score_and_resumes_to_the_same(project):
    class Impatient(harness.Listener):
        def progress(self, done, total, score):
            assert score is None
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt, match="confirm --resume"):
        harness.confirm(option={"miss": 0.2}, listener=Impatient())
    [entry] = harness.ledger().confirmations
    resumed = harness.confirm(option={"miss": 0.2})
    assert (resumed.run_id, resumed.earlier) == (entry.run_id, [])
    shutil.rmtree(LEDGER)
    unbroken = harness.confirm(option={"miss": 0.2}, results="elsewhere")
    assert (resumed.metrics, resumed.weighted) == (unbroken.metrics, unbroken.weighted)


def test_nothing_launders_a_played_dataset(project):
    assert harness.run(dataset="dev.jsonl").exposure["status"] == "fresh"
    shutil.rmtree("results")
    numbers, catalog = range(60, 0, -1), range(1500)
    disguises = {
        "renamed, reordered and relabelled": ({}, {"sample_id": "new{}", "scenario": "browsing"}),
        "new titles": ({"title": "Other {} Boot"}, {}),
        "new ids": ({"product_id": "N{}"}, {"product_id": "N{}"}),
        "near-duplicates": ({"product_id": "N{}", "title": "ACME {} sandal, Red, Size 9"}, {"product_id": "N{}"}),
    }
    for products, sessions in disguises.values():
        write_lines("v2.jsonl", [product(number, **products) for number in catalog])
        write_lines("holdout.jsonl", [session(number, **sessions) for number in numbers])
        with pytest.raises(harness.BadInput, match="60 of 60 targets were seen"):
            harness.confirm(catalog="v2.jsonl", dataset="holdout.jsonl", results="other")
    exposure = harness.run(catalog="v2.jsonl", dataset="holdout.jsonl", results="other").exposure
    assert (exposure["status"], exposure["looks"]) == ("exposed", 1)


def test_an_unseen_dataset_confirms_one_agent_and_declared_data_none(project):
    found = harness.confirm(dataset="dev.jsonl", option={"miss": 0.2})
    assert found.uniform.score == pytest.approx(found.metrics["recommended_technical_score"], abs=1e-5)
    with pytest.raises(harness.BadInput, match="exposed"):
        harness.confirm(dataset="dev.jsonl")
    write_lines("old.jsonl", map(session, range(100, 160)))
    footfall("ledger", "--declare", "old.jsonl", "--reason", "a notebook", cwd=project)
    with pytest.raises(harness.BadInput, match="exposed"):
        harness.confirm(dataset="old.jsonl")
    write_lines("few.jsonl", [session(200 + number % 49) | {"sample_id": str(number)} for number in range(100)])
    with pytest.raises(harness.BadInput, match="49 unseen targets"):
        harness.confirm(dataset="few.jsonl")


def test_the_development_dataset_of_the_settings_is_not_taken_for_the_split(project):
    with (project / "footfall.toml").open("a") as settings:
        settings.write('dataset = "dev.jsonl"\nlimit = 5\npersona = ["typos"]\n')
    found = harness.confirm(sessions=50)
    assert (found.data, found.metrics["sample_count"], len(found.groups)) == ("drawn from the reserve", 50, 1)


@pytest.mark.skipif(not shutil.which("git"), reason="git is absent")
@pytest.mark.parametrize("rule", [f"{LEDGER}/", "*.json"])
def test_a_ledger_that_git_ignores_is_refused(project, rule):
    subprocess.run(["git", "init", "-q"], check=True)
    (project / ".gitignore").write_text(f"{rule}\n")
    with pytest.raises(harness.BadInput, match=r"git ignores.*\.gitignore:1"):
        harness.confirm()
    (project / ".gitignore").write_text(f"*.json\n!{LEDGER}/*.json\n")
    assert harness.confirm(dry_run=True).sessions


def test_a_ledger_with_a_gap_is_refused_until_that_is_written_off(project):
    [first] = harness.ledger(declare="dev.jsonl").written
    harness.ledger(declare="dev.jsonl")
    os.remove(first)
    with pytest.raises(harness.BadInput, match="--write-off"):
        harness.confirm()
    harness.ledger(write_off=True)
    assert harness.confirm(sessions=50).exposure.missing_events == 1


def test_two_confirmations_do_not_run_at_once(project):
    os.mkdir(LEDGER)
    descriptor = os.open(LEDGER, os.O_RDONLY)
    fcntl.flock(descriptor, fcntl.LOCK_EX)
    with pytest.raises(harness.BadInput, match="another confirmation"):
        harness.confirm()
    os.close(descriptor)
