import re
import shutil
from pathlib import Path

import pytest

import harness
from harness.store.finding import find_run
from tests.support import footfall_json

GRID = {"miss": [0.6, 0.0, 0.1]}


def test_losers_are_dropped_in_turn_and_every_entrant_leaves_a_run(project):
    race = footfall_json(
        "race", "--option", "miss=0.6,0", "--option", "miss=0.1", "--option", 'salt="a,b"', cwd=project
    )
    names, sessions, runs = ([entry[key] for entry in race["entrants"]] for key in ("name", "sessions", "run_id"))
    assert names == ["dial.py miss=0", "dial.py miss=0.1", "dial.py miss=0.6"]
    assert (race["winner"], race["agent_sessions"]) == (names[0], sum(sessions))
    assert sessions[2] == 25 < sessions[1] == sessions[0] < 200
    assert (race["exposure"]["status"], race["exposure"]["targets"]) == ("fresh", sessions[0])
    assert find_run(runs[0], "results").manifest.provenance.agent.options == {"miss": 0, "salt": "a,b"}
    assert [found.sessions for found in harness.compare(*runs).comparisons] == sessions[1:]
    assert harness.ledger().seen_targets == 250
    assert names[2] in Path(race["report"]).read_text()


def test_equal_agents_use_up_the_budget_on_fresh_targets_first(project):
    played = harness.run(sessions=1100, targets="uniform")
    race = harness.race(agent=["dial.py", "dial.py"], sessions=300)
    assert (race.winner, race.sessions) == (None, 300)
    assert {(entry.name, entry.status) for entry in race.entrants} == {
        ("dial.py", "undecided"),
        ("dial.py #2", "undecided"),
    }
    targets = [script.target.id for _, script in find_run(race.entrants[0].run_id, "results").scripts()]
    seen = [target in set(played.sessions["target"]) for target in targets]
    assert (len(set(targets)), seen) == (300, sorted(seen))
    assert 0 < sum(seen) == race.exposure.seen_targets < 300


def test_an_interrupted_race_resumes_to_the_same_end(project):
    with pytest.raises(harness.RunFailed, match="cap of 700 calls") as raised:
        harness.race(grid=GRID, sessions=400, max_calls=700)
    [run_id] = re.findall(r"race --resume (\S+)", str(raised.value))
    resumed = harness.race(resume=run_id, max_calls=10**6)
    shutil.rmtree("footfall-ledger")
    unbroken = harness.race(grid=GRID, sessions=400)
    for ours, theirs in zip(resumed.entrants, unbroken.entrants, strict=True):
        assert (ours.name, ours.history, ours.evidence) == (theirs.name, theirs.history, theirs.evidence)
    assert resumed.exposure == unbroken.exposure


def test_an_entrant_that_cannot_start_is_named_and_leaves_nothing_behind(project):
    with pytest.raises(harness.RunFailed, match=r"dial\.py weights=absent\.txt"):
        harness.race(grid={"weights": [None, "absent.txt"]}, sessions=50)
    assert (harness.ledger().events, list((project / "results").iterdir())) == ({}, [])


@pytest.mark.parametrize(
    ("options", "message"),
    [({}, "2 to 64 entrants"), ({"grid": {"miss": "01"}}, "list of values"), ({"grid": GRID, "limit": 5}, "Leave out")],
)
def test_bad_fields_are_refused(project, options, message):
    with pytest.raises(harness.BadInput, match=message):
        harness.race(**options)


def test_a_users_agent_needs_a_catalog_even_behind_the_bundled_one(project):
    (project / "footfall.toml").unlink()
    with pytest.raises(harness.BadInput, match="there is no catalog"):
        harness.race(agent=["bundled", "dial.py"])
