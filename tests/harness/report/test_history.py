from xml.etree import ElementTree

from hypothesis import given
from hypothesis import strategies as st

import harness
from harness.analysis.history import leaderboards, previous_like, trends
from harness.report import charts, formats
from tests.harness.report.stored import nightly_copies


def eventful(night, manifest):
    """Night 1 has a new agent, 3 new data, 5 a new simulator; 7 is partial, and 8 is another agent's."""
    manifest.sources.agent = "first" if night < 1 else "second"
    manifest.parts[0].digest = "old" if night < 3 else "new"
    manifest.sources.simulator = manifest.provenance.simulators["official"] = "old" if night < 5 else "new"
    manifest.groups[0].metrics["recommended_technical_score"] = night / 10
    if night == 7:
        manifest.status = "interrupted"
    if night == 8:
        manifest.agent = manifest.sources.agent = "other.py"


def test_a_trend_marks_each_change_and_joins_only_like_runs(lone_run):
    nights = nightly_copies(lone_run, 9, eventful)
    (points,) = trends(nights)
    assert [point.changed for point in points] == [(), ("agent",), (), ("data",), (), ("simulator",), ()]
    assert [point.joins for point in points] == [False, True, True, False, True, False, True]
    assert [previous_like(nights[night], nights) for night in (1, 3, 5, 7, 8)] == [
        nights[0],
        None,
        None,
        None,
        nights[6],
    ]

    (lone_run.folder / "manifest.json").unlink()
    page = harness.write_report().read_text()
    chart = ElementTree.fromstring(page[page.index("<svg") : page.index("</svg>") + 6])
    lines = chart.findall(".//g[@class='series estimate']/path")
    assert [len(line.get("d").split()) // 2 for line in lines] == [3, 2, 2]
    assert len(chart.findall(".//g[@class='series ring']//circle")) == 1


def test_runs_that_have_no_like_share_a_chart_and_no_line(lone_run):
    nights = nightly_copies(lone_run, 3, lambda night, manifest: setattr(manifest, "agent", f"v{night}.py"))
    assert [[point.joins for point in points] for points in trends(nights)] == [[False] * 3]


def test_a_leaderboard_has_one_test_and_the_latest_run_of_each_version(lone_run):
    nights = nightly_copies(lone_run, 9, eventful)
    boards = [[nights.index(standing.run) for standing in board] for board in leaderboards(nights)]
    assert boards == [[8, 6], [2, 0], [4]]


@given(st.lists(st.floats(-1, 1), min_size=2, max_size=2).map(sorted))
def test_ticks_enclose_any_range(ends):
    marks = charts.ticks(*ends)
    assert marks == sorted(set(marks)) and 2 <= len(marks) <= 9
    assert marks[0] - 1e-6 <= ends[0] and ends[1] <= marks[-1] + 1e-6


@given(st.text(st.characters(), min_size=1), st.floats(0, 1))
def test_any_label_stays_text_in_a_chart(label, value):
    chart = ElementTree.fromstring(str(charts.intervals(label, [charts.Span(label, value, value, value)])))
    assert {node.tag for node in chart.iter()} <= {"svg", "g", "path", "text", "title", "circle"}
    assert len(chart.findall(".//circle")) == 1


def test_figures_never_round_to_something_false():
    assert [formats.percent(share) for share in (0, 1e-5, 0.5, 0.99999, 1)] == ["0%", "<0.1%", "50%", ">99.9%", "100%"]
    assert [formats.signed(delta) for delta in (-0.0004, -1e-9, 0.25)] == ["−0.0004", "0.000", "+0.250"]
    assert [formats.duration(ms) for ms in (0.0812, 999.7, 600_000)] == ["0.081 ms", "1 s", "10 min"]
