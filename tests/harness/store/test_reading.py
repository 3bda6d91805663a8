"""`runs`, `sql` and `replay` over stored runs, sound and damaged."""

import json
import re
import shutil

import polars as pl
import pytest

import harness
from tests.harness.run.rig import MOODY, lay_out
from tests.support import ROOT, footfall, footfall_json

HOSTILE = "=cmd() \x1b[2J<b>{{ 7 * 7 }}"
MANUAL = (ROOT / "docs" / "data.md").read_text()


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = lay_out(
        tmp_path_factory.mktemp("played"), marked=[2], agent=MOODY.read_text().replace('"Try these."', repr(HOSTILE))
    )
    footfall(
        "run", "--option", "fault=raises", "--persona", "official", "--persona", "terse", "--tag", "first", cwd=folder
    )
    footfall("run", "--limit", 5, cwd=folder)
    return folder


@pytest.fixture
def project(played, tmp_path, monkeypatch):
    folder = shutil.copytree(played, tmp_path / "it's [a] copy*")
    monkeypatch.chdir(folder)
    return folder


def test_the_manuals_queries_and_code_run(project):
    queries = re.search(r"```sql\n(.*?)```", MANUAL, re.DOTALL)[1].split(";")[:-1]
    assert [len(harness.sql(query)) > 0 for query in queries] == [True] * 10
    exec(re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1], {})


@pytest.mark.parametrize("view", ["runs", "groups", "scripts", "sessions", "turns", "products"])
def test_the_manual_names_every_column_and_an_empty_folder_has_them_too(project, view):
    columns = harness.sql(f"FROM {view}").columns
    row = next(line for line in MANUAL.splitlines() if line.startswith(f"| `{view}` |"))
    assert set(re.findall(r"`(\w+)`", row.split("|")[2])) == set(columns) - {"run_id"}
    assert harness.sql(f"FROM {view}", results="nothing").columns == columns


def test_text_stays_text_in_tables_csv_and_replays(project):
    query = "SELECT message, recommendations FROM turns LIMIT 1"
    assert footfall_json("sql", query, cwd=project)["rows"][0]["message"] == HOSTILE
    outputs = [
        footfall(*words, cwd=project).stdout
        for words in (("sql", query), ("sql", query, "--csv"), ("replay", "first", "s2"))
    ]
    assert all("\\x1b[2J<b>{{ 7 * 7 }}" in output and "\x1b" not in output for output in outputs)
    assert outputs[1].splitlines()[1].startswith("'=cmd()")
    assert "ZeroDivisionError" in outputs[2]


def test_sql_writes_parquet_and_overwrites_nothing_of_the_users(project):
    rows = harness.sql("SELECT persona, sum(turns) AS turns FROM sessions GROUP BY ALL", output="out.parquet")
    assert pl.read_parquet("out.parquet").equals(rows) and rows["turns"].dtype == pl.Int64
    (project / "mine.csv").write_text("mine")
    for query, output in (("SELECT 1", "mine.csv"), ("COPY runs TO 'mine.csv'", None), ("SELEC", None), ("", None)):
        with pytest.raises(harness.BadInput):
            harness.sql(query, output=output)
    assert (project / "mine.csv").read_text() == "mine"


def newer(run):
    manifest = json.loads((run / "manifest.json").read_text())
    (run / "manifest.json").write_text(json.dumps({**manifest, "format": 2}))


@pytest.mark.parametrize(
    ("damage", "status", "remedy"),
    [
        (lambda run: (run / "manifest.json").write_text("{"), "damaged", "Restore"),
        (lambda run: (run / "manifest.json").unlink(), "damaged", "Restore"),
        (lambda run: (run / "turns/000000.parquet").write_bytes(b"PAR1 cut"), "damaged", "Restore"),
        (lambda run: (run / "sessions/000000.parquet").unlink(), "damaged", "Restore"),
        (newer, "newer_format", "Upgrade"),
    ],
)
def test_a_damaged_run_is_shown_as_such_and_takes_nothing_down(project, damage, status, remedy):
    first = harness.open_run("first")
    damage(first.path)
    assert dict(harness.runs().select("run_id", "status").rows())[first.run_id] == status
    assert harness.sql("SELECT count(*) FROM sessions").item() == 5
    with pytest.raises(harness.BadInput, match=remedy):
        harness.replay(first.run_id, "s2")


def test_a_run_folder_is_read_anywhere_without_its_catalog(project, tmp_path):
    copy = shutil.copytree(harness.open_run("first").path, tmp_path / "elsewhere")
    shutil.rmtree(project / "data")
    found = footfall_json("replay", copy, "s3", "--persona", "terse", cwd=tmp_path)
    assert found["persona"] == "terse" and found["turns"][0]["recommendations"][0] in found["products"]


def test_a_live_replay_says_the_same_and_a_debugger_stops_in_it(project):
    source = (project / "starter/agent.py").read_text()
    (project / "debug.py").write_text(source.replace("time.sleep(self.pause)", "turn == 2 and breakpoint()"))
    live = footfall(
        "replay",
        "first",
        "s3",
        "--persona",
        "terse",
        "--agent",
        "debug.py",
        "--json",
        cwd=project,
        stdin="p turn * 1111\nc\n",
    )
    assert "2222" in live.stderr
    said = [turn.user_message for turn in harness.replay("first", "s3", persona="terse").turns]
    assert [turn["user_message"] for turn in json.loads(live.stdout)["turns"]] == said
