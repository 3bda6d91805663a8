import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

import harness
from generators.persona import BUILT_IN
from generators.sessions import make_sessions, session_line
from harness.analysis.gates.results import stress_of
from harness.jobs.promote import pinned_id
from protocol.errors import BadInput, RunFailed
from tests.support import ROOT, footfall, footfall_json, read_lines, write_lines

pytestmark = pytest.mark.usefixtures("shop", "no_pages")

CAPITALS = "^[^a-z]*[A-Z]{3}[^a-z]*$"
DEAD = """
class Agent:
    def __init__(self, catalog_path): ...
    def reset(self, session_id, user_profile): ...
    def respond(self, session_id, user_message, turn, top_k):
        return {"message": ""}
"""
SMALL = {"sessions": 20, "persona": ["odd"], "shrink": 0}


def said(result, source="generated"):
    positions = result.sessions.filter(source=source)["position"]
    turns = result.turns.filter(result.turns["position"].is_in(positions.implode()))
    return turns.select("sample_id", "persona", "user_message").rows()


def sizes(result):
    return {part.source: part.count for part in result.manifest.parts}


def failed(result):
    return [gate.name for gate in result.gates if not gate.passed]


def test_defaults_are_every_persona_on_a_thousand_generated_sessions(shop_rows):
    Path("data").mkdir()
    sessions = make_sessions([row["parent_asin"] for row in shop_rows[:7]], "public")
    Path("data/public_set.jsonl").write_bytes(b"".join(map(session_line, sessions)))
    assert harness.stress(dry_run=True, shrink=0).sessions == 12 * 1000
    assert not Path("results").exists()
    result = harness.stress(sessions=3, dataset="data/public_set.jsonl", shrink=0)
    assert [(group.source, group.persona) for group in result.groups] == [
        (source, persona) for source in ("dataset", "generated") for persona in BUILT_IN
    ]
    assert [drop.sessions for drop in result.stress.from_official] == [7] * 11 + [3] * 11
    assert "uniform" in result.manifest.parts[1].name


def test_each_night_is_new_and_its_seed_repeats_it():
    first, second = harness.stress(**SMALL), harness.stress(**SMALL)
    assert said(first) != said(second)
    assert said(harness.stress(**SMALL, seed=first.stress.seed)) == said(first)
    assert f"--seed {first.stress.seed}" in first.manifest.provenance.command


def test_the_baseline_is_replayed_word_for_word_and_promotion_does_not_grow_it():
    first = harness.stress(**SMALL, seed=5)
    harness.promote("last")
    second = harness.stress(**SMALL, seed=5)
    assert second.passed
    assert [(drop.persona, drop.ties) for drop in second.stress.baseline.drops] == [("official", 20), ("odd", 20)]
    assert not {id for id, _, _ in said(second, "exploring")} & {id for id, _, _ in said(first)}
    assert pinned_id("results") == first.run_id
    harness.promote(second.run_id)
    third = harness.stress(**SMALL)
    assert sizes(third) == sizes(second) == {"generated": 20, "exploring": 20}
    assert said(third) == said(second) == said(first)
    assert said(third, "exploring") != said(second, "exploring")
    assert said(harness.stress(**SMALL, seed=third.stress.seed), "exploring") == said(third, "exploring")


def test_the_command_fails_on_a_regression_and_hands_over_a_case(shop):
    harness.stress(sessions=60, persona=["odd", "typos"], seed=1, shrink=0, tag="good")
    flags = ("--persona", "odd", "--persona", "typos", "--sessions", 2, "--option", f"deaf_to={CAPITALS}")
    flags += ("--baseline", "good", "--junit", "out/j.xml", "--markdown", "out/s.md")
    result = footfall_json("stress", *flags, cwd=shop, code=1)
    assert result.keys() >= {"run_id", "path", "report", "metrics", "faults", "sources", "exposure", "groups"}
    assert Path(result["report"]).exists()
    assert [gate["name"] for gate in result["gates"] if not gate["passed"]] == ["drop: odd, generated"]
    assert "the option deaf_to" in " ".join(result["baseline"]["changes"])
    suite = ElementTree.parse("out/j.xml").find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("4", "1")
    assert "| odd (failed) |" in Path("out/s.md").read_text()

    cases = [case for case in result["cases"] if case["persona"] == "odd"]
    assert len(cases) == 3
    for case in cases:
        assert [edit.partition("@")[0] for edit in case["edits"]] == ["odd.capitals"]
        assert case["minimal"] and case["messages"][0].isupper()
    assert max(case["edits_before"] for case in cases) > 1
    shown = harness.replay(result["run_id"], cases[0]["sample_id"], shrunk=True)
    assert [turn.user_message.isupper() for turn in shown.turns].count(True) == 1

    assert {row["case"]["seed"] for row in read_lines(result["cases_file"])} == {1}
    again = harness.run(dataset=result["cases_file"], option={"deaf_to": CAPITALS})
    assert not again.sessions["hit"].any()
    assert again.turns.filter(sample_id=cases[0]["sample_id"])["user_message"].to_list() == [
        turn.user_message for turn in shown.turns
    ]
    assert harness.run(dataset=result["cases_file"]).sessions.filter(persona="odd")["hit"].all()


def test_faults_fail_by_default_and_shrink_to_the_edit_that_brings_them():
    result = harness.stress(**SMALL | {"shrink": 1}, seed=1, option={"raises_on": "[“«‘]"}, junit="j.xml")
    assert failed(result) == ["faults"] and result.gates[0].persona == "odd"
    (case,) = result.stress.cases
    assert case.fault.startswith("ValueError") and [edit[:10] for edit in case.edits] == ["odd.quotes"]
    assert "]]> <b>" in ElementTree.parse("j.xml").find(".//failure").text
    assert stress_of(harness.open_run("last").manifest) == result.stress
    allowed = result.faults["exception"]
    assert harness.stress(**SMALL, seed=1, option={"raises_on": "[“«‘]"}, max_faults=allowed, junit="j.xml").passed


def test_score_and_latency_gates():
    options = SMALL | {"persona": ["terse"], "option": {"deaf_to": "^.{0,30}$"}}
    result = harness.stress(**options, seed=1, min_score=0.6, max_latency=1e-6)
    assert failed(result) == ["latency", "score: terse, generated"]


def test_a_failure_that_does_not_recur_makes_no_case():
    options = {"sessions": 60, "persona": ["reworded"], "seed": 1, "option": {"slips": 0.5}, "shrink": 12}
    once, often = harness.stress(**options), harness.stress(**options | {"sessions": 10}, trials=16)
    assert any("did not recur" in note for note in once.stress.notes)
    assert often.stress.cases == [] and often.groups[0].flip_rate > 0.2


def test_a_changed_catalog_pairs_what_is_unchanged(shop_rows):
    baseline = harness.stress(**SMALL, seed=1)
    gone, edited = baseline.sessions["target"].unique(maintain_order=True)[:2]
    rows = [row | {"features": ["New"]} if row["parent_asin"] == edited else row for row in shop_rows]
    write_lines("catalog.jsonl", [row for row in rows if row["parent_asin"] != gone])
    result = harness.stress(**SMALL, baseline=baseline.run_id)
    against = result.stress.baseline
    assert 2 <= against.sessions_left_out < 8 and against.sessions + against.sessions_left_out == 20
    assert sizes(result)["generated"] == 20 and f"{against.sessions_left_out} of" in result.stress.notes[0]

    write_lines("catalog.jsonl", [row | {"title": "Renamed " + row["title"]} for row in shop_rows])
    with pytest.raises(BadInput, match="nothing can be paired"):
        harness.stress(**SMALL, baseline=baseline.run_id)
    assert harness.open_run("last").run_id == result.run_id


def test_a_changed_persona_is_left_out():
    shutil.copy(ROOT / "examples" / "persona.py", "mine.py")
    options = SMALL | {"persona": ["mine.py"], "sessions": 4}
    alone = harness.run(sessions=4, persona="mine.py")
    harness.stress(**options, tag="before")
    Path("mine.py").write_text(Path("mine.py").read_text() + "\nCHANGED = True\n")
    result = harness.stress(**options, baseline="before", junit="j.xml")
    assert result.stress.baseline.personas_left_out == ["mine.py"]
    assert [drop.persona for drop in result.stress.baseline.drops] == ["official"]
    assert ElementTree.parse("j.xml").find(".//skipped") is not None
    with pytest.raises(BadInput, match=r"simulator has changed for mine\.py"):
        harness.stress(**options, baseline=alone.run_id)


def test_a_capped_run_resumes_against_the_baseline_that_it_began_with():
    options = SMALL | {"seed": 2, "shrink": 2, "option": {"deaf_to": CAPITALS}}
    first = harness.stress(**SMALL, seed=1)
    harness.promote("last")
    whole = harness.stress(**options)
    with pytest.raises(RunFailed, match="footfall stress --resume"):
        harness.stress(**options, max_calls=100)
    with pytest.raises(BadInput, match="only a complete run"):
        harness.promote("last")
    harness.promote(whole.run_id)
    resumed = harness.stress(resume="last", seed=2, max_calls=10_000)
    assert resumed.stress == whole.stress and resumed.stress.baseline.run_id == first.run_id
    assert resumed.stress.cases and said(resumed) == said(whole)


def test_the_cap_covers_shrinking_and_leaves_the_verdict():
    options = SMALL | {"seed": 1, "shrink": 3, "option": {"deaf_to": CAPITALS}}
    assert harness.stress(**options, dry_run=True).sessions == 40 + 3 + 3 * 60
    played = harness.stress(**options | {"shrink": 0}).sessions
    result = harness.stress(**options, max_calls=played["turns"].sum() + len(played) + 25)
    assert result.passed and "Shrinking stopped early" in result.stress.notes[1]
    assert result.stress.cases and len([case for case in result.stress.cases if case.minimal]) < 3


def test_a_time_budget_gates_on_whole_pairs():
    harness.stress(**SMALL | {"sessions": 100}, tag="before")
    result = harness.stress(**SMALL, baseline="before", option={"pause": 0.005}, time_budget=0.1)
    (count,) = {group.played for group in result.groups} | {group.planned for group in result.groups}
    assert 0 < count < 100 and result.stress.baseline.sessions == count and result.passed
    assert result.manifest.caveats()[0].startswith("Cut short")


def test_a_budget_too_short_for_a_test_does_not_pass_a_dead_agent(shop):
    harness.stress(**SMALL, tag="before")
    (shop / "dead.py").write_text(DEAD)
    assert not harness.stress(**SMALL | {"agent": "dead.py"}, baseline="before", time_budget=1e-6).passed


def test_promote_copies_a_run_from_elsewhere_and_a_lost_baseline_is_an_error(shop):
    elsewhere = harness.stress(**SMALL, results="elsewhere")
    footfall("promote", elsewhere.path, cwd=shop)
    shutil.rmtree("elsewhere")
    assert harness.stress(**SMALL).stress.baseline.run_id == elsewhere.run_id
    shutil.rmtree(f"results/{elsewhere.run_id}")
    with pytest.raises(BadInput, match="--baseline none"):
        harness.stress(**SMALL)
    assert harness.stress(**SMALL, baseline="none", dry_run=True).sessions == 40


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"persona": "grumpy"}, "The known ones are official"),
        ({"junit": "plain.py"}, "Name another --junit"),
        ({"junit": "a.txt", "markdown": "./a.txt"}, "both name"),
        ({"baseline": "nothing"}, "no run 'nothing'"),
    ],
)
def test_bad_input_is_refused_before_play(options, message):
    with pytest.raises(BadInput, match=message):
        harness.stress(**options)
    assert not Path("results").exists()
