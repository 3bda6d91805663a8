from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.defects import failing_nights
from harness.analysis.gates.failures import Failure
from harness.analysis.gates.results import Drop
from harness.analysis.gates.verdicts import drop_gate
from harness.jobs.stressing.shrink import MAX_ATTEMPTS, Search
from harness.report.stress_markdown import stress_markdown
from harness.report.stress_summary import Section, Summary


def test_an_equally_good_but_noisy_agent_rarely_fails_and_a_worse_one_does():
    assert failing_nights(50, sessions=300) <= 0.02
    assert failing_nights(3, drop=0.06) == 1


@pytest.mark.parametrize(
    ("delta", "verdict", "passed"),
    [(-0.01, "worse", False), (-0.0099, "worse", True), (-0.5, "not_detectable", True)],
)
def test_a_drop_must_be_significant_and_reach_the_limit(delta, verdict, passed):
    figures = dict.fromkeys(Drop.__struct_fields__, 0) | {"delta": delta, "verdict": verdict, "cause": None}
    figures |= {"baseline_score": 0.9, "detectable": 0.6}
    assert drop_gate(Drop(**figures), 0.01).passed is passed


@given(st.integers(0, 40), st.sets(st.integers(0, 39), max_size=3))
def test_shrinking_finds_exactly_the_edits_that_are_needed(count, needed):
    edits = tuple(map(str, range(count)))
    needed = {str(edit) for edit in needed if edit < count}
    search = Search(Failure(0, "s", "generated", "odd", "outranked", None, 1.0, list(edits)), None, 0, edits)
    for _ in range(MAX_ATTEMPTS):
        if (attempt := search.attempt()) is not None:
            search.learn(attempt, [(SimpleNamespace(hit=not needed <= set(attempt), faults=0, edits=attempt), [])])
    assert set(search.edits) == needed and search.attempt() is None


@given(st.text(st.characters(exclude_categories=()) | st.sampled_from("|<[`\n\\"), max_size=20))
def test_no_text_becomes_markup(text):
    section = Section(text, [text], ["a", "b"], [[text, text]])
    lines = stress_markdown(Summary(Section("Passed"), [section])).encode().decode().splitlines()
    assert len(lines) == 9
    bare = [line.replace("\\\\", "").replace("\\|", "").replace("\\<", "").replace("\\[", "") for line in lines]
    assert [line.count("|") for line in bare] == [0, 0, 0, 0, 3, 3, 3, 0, 0]
    assert not set("<[") & set("".join(bare))
