import pytest

import harness
from harness.analysis.statistics.paired import holm
from harness.store.finding import find_run
from tests.harness.trust.shop import make_project, product
from tests.support import footfall, footfall_json, write_lines


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = make_project(tmp_path_factory.mktemp("compare"))
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        for tag, option in {"good": {}, "bad": {"miss": 0.3, "salt": "abc"}}.items():
            harness.run(tag=tag, option=option, dataset="dev.jsonl", sessions=200)
    return folder


def compare(folder, *runs):
    return harness.compare(*runs, results=folder / "results").comparisons


def test_differences_are_those_of_the_runs_and_sources_stay_apart(played):
    good, bad = (find_run(tag, played / "results").manifest for tag in ("good", "bad"))
    found = compare(played, "good", "bad")
    assert [(entry.source, entry.sessions) for entry in found] == [("dataset", 60), ("generated", 200)]
    for entry, before, after in zip(found, good.groups, bad.groups, strict=True):
        assert entry.low < entry.delta == pytest.approx(after.score - before.score, abs=1e-5)
        assert (entry.verdict, entry.wins, entry.high < 0) == ("worse", 0, True)
        assert entry.losses == round(entry.sessions * (1 - after.metrics["hit_rate_at_10"]))
    assert sum(part.sessions for part in entry.slices) == 200
    assert [move.candidate_score for move in entry.moved] == [0] * 5
    assert entry.candidate_cost.tokens == after.metrics["reported_token_usage"]["total_tokens"] / 200
    assert "the option miss went from None to 0.3" in entry.changes


def test_several_comparisons_share_one_level(played):
    twice, once = compare(played, "bad", "good", "good"), compare(played, "bad", "good")
    assert twice[0].verdict == "better"
    assert twice[0].p_value == pytest.approx(holm([once[0].p_value] * 2)[0])


def test_the_command_says_what_it_could_have_detected(played):
    [_, same] = footfall_json("compare", "good", "good", cwd=played)["comparisons"]
    assert (same["verdict"], same["delta"], same["p_value"], same["ties"]) == ("not_detectable", 0, 1, 200)
    assert (
        f"not detectable ({same['detectable']:.3f} would be)" in footfall("compare", "good", "good", cwd=played).stdout
    )


def test_the_page_overwrites_no_file_of_the_users(played, tmp_path):
    page = tmp_path / "page.html"
    page.write_text("mine")
    with pytest.raises(harness.BadInput, match="--force"):
        harness.compare("good", "bad", results=played / "results", output=page)
    assert harness.compare("good", "bad", results=played / "results", output=page, force=True).report == str(page)
    assert "the option miss" in page.read_text()


def test_only_shared_sessions_with_the_same_script_are_paired(project):
    harness.run(tag="all", dataset="dev.jsonl")
    write_lines(
        "catalog.jsonl", [{**product(n), "features": ["Hard sole"]} if n == 7 else product(n) for n in range(1500)]
    )
    harness.run(tag="edited", dataset="dev.jsonl")
    [found] = compare(project, "all", "edited")
    assert 55 <= found.sessions < 60
    assert "scripts differ" in found.notes[0]
    assert "the catalog went from" in found.changes[0]
    harness.run(tag="few", dataset="dev.jsonl", limit=10)
    [found] = compare(project, "edited", "few")
    assert (found.sessions, found.notes[0][:11]) == (10, "50 sessions")


def test_other_sessions_or_another_simulator_are_refused(project):
    first, second = (harness.run(sessions=5, seed=seed).run for seed in (1, 2))
    with pytest.raises(harness.BadInput, match=r"no session in common.*seed 1.*seed 2"):
        compare(project, first.id, second.id)
    second.manifest.provenance.simulators["official"] = "f" * 64
    second.save()
    with pytest.raises(harness.BadInput, match=r"different simulators \(official is \w+ against f+\)"):
        compare(project, first.id, second.id)
    with pytest.raises(harness.BadInput, match="at least one other run"):
        compare(project, first.id)


def test_edited_code_data_and_variables_are_named(project, monkeypatch):
    for tag in ("before", "after"):
        (project / "weights.txt").write_text(tag)
        with (project / "dial.py").open("a") as source:
            source.write("# edited\n")
        monkeypatch.setenv("DIAL_MODE", tag)
        harness.run(tag=tag, sessions=5, option={"weights": "weights.txt"})
    assert compare(project, "before", "after")[0].changes == [
        "the file dial.py changed",
        "the data file weights.txt changed",
        "the variable DIAL_MODE changed",
    ]


def test_trials_pair_by_their_mean_and_show_the_noise(project):
    harness.run(tag="steady", dataset="dev.jsonl", trials=2)
    noisy = harness.run(tag="noisy", dataset="dev.jsonl", trials=8, option={"miss": 0.5, "noisy": True})
    [found] = compare(project, "steady", "noisy")
    assert (found.sessions, found.candidate_score) == (60, pytest.approx(noisy.score, abs=1e-5))
    assert (found.baseline_noise.flip_rate, found.baseline_noise.noise_floor) == (0, 0)
    assert found.candidate_noise.flip_rate == pytest.approx(0.5, abs=0.08)
    assert found.candidate_noise.noise_floor == pytest.approx(1.96 * (0.5 / 60) ** 0.5, rel=0.1)
