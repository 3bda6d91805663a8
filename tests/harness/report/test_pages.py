import json
import re
import shutil
import threading
from pathlib import Path

import polars as pl
import pytest
from markdown_it import MarkdownIt
from msgspec.structs import replace

import harness
from harness.analysis.slices import break_down, count_fallbacks
from harness.jobs import pages
from harness.report import run_page, transcripts
from harness.report.confirmation_page import confirmation_table
from harness.store.finding import find_run
from protocol.errors import BadInput
from tests.harness.report.stored import HOSTILE, multiply, nightly_copies
from tests.support import footfall, footfall_json


def words(page):
    """The text of a page as it is before its script runs."""
    body = re.search("<main.*</main>", Path(page).read_text(), re.DOTALL)[0]
    return " ".join(re.sub("<[^>]*>", " ", body).split())


def entries(page):
    return json.loads(re.search('id="transcripts">(.*?)</script>', page.read_text())[1])["entries"]


def test_the_command_writes_a_page_or_says_why_not(lone_run, tmp_path):
    assert footfall_json("report", "last", "--output", "a/b.html", cwd=tmp_path) == {
        "report": str(tmp_path / "a/b.html")
    }
    assert lone_run.id in words("a/b.html")
    assert "no run 'nope'" in footfall("report", "nope", cwd=tmp_path, code=2).stderr


def test_another_persons_file_is_kept_unless_forced(lone_run, caplog):
    theirs = Path("results/index.html")
    theirs.write_text("my site")
    pages.write_pages(lone_run, "results")
    assert "the dashboard was not written" in caplog.text
    with pytest.raises(BadInput, match="--force"):
        harness.write_report("last", theirs)
    assert theirs.read_text() == "my site"
    assert "1 run" in words(harness.write_report(force=True))


def test_a_failure_to_render_is_a_warning_and_spares_the_dashboard(lone_run, monkeypatch, caplog):
    monkeypatch.setattr(run_page, "break_down", lambda *_: 1 / 0)
    pages.write_pages(lone_run, "results")
    assert "ZeroDivisionError" in caplog.text and "1 run" in words("results/index.html")


def test_with_no_runs_the_dashboard_says_what_to_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert re.search("No runs yet.*footfall run", words(harness.write_report(output="all.html")))


def test_damaged_half_written_and_newer_runs_are_shown_as_such(lone_run):
    garbled, newer, cut, killed, odd, rotten = nightly_copies(lone_run, 6)
    del odd.manifest.groups[0].metrics["mrr"]
    odd.save()
    for path in rotten.shards("turns"):
        path.write_bytes(b"PAR1".rjust(path.stat().st_size))
    (garbled.folder / "manifest.json").write_text('{"format": 1, "run_')
    (newer.folder / "manifest.json").write_text('{"format": 99}')
    cut.shards("turns")[0].write_bytes(b"PAR1")
    killed.manifest.status, killed.manifest.groups, killed.manifest.table_bytes = "running", [], {}
    killed.save()
    for table in ("sessions", "turns"):
        shutil.rmtree(killed.folder / table)
    text = words(harness.write_report())
    assert re.search(f"Upgrade footfall to open it. {newer.id}.*are damaged.*{garbled.id}.*{odd.id}", text)
    assert re.search(f"{killed.id}.*interrupted, partial.*{cut.id}.*✕ damaged", text)
    assert re.search("Partial: 0 of 40.*No session was played", words(harness.write_report(killed.id)))
    for run, reason in ((cut, "damaged"), (rotten, "damaged"), (odd, "mrr"), (newer, "Upgrade")):
        with pytest.raises(BadInput, match=reason):
            harness.write_report(run.id)


def test_the_dashboard_of_a_year_reads_no_trace(lone_run):
    for table in ("scripts", "sessions", "turns", "products"):
        for path in lone_run.shards(table):
            path.write_bytes(bytes(path.stat().st_size))
    lone_run.report.unlink()
    nightly_copies(lone_run, 364)
    text = words(harness.write_report())
    assert text.count("365 runs") == 2 and "damaged" not in text


def test_a_slow_refresh_cannot_overwrite_a_later_one(lone_run, monkeypatch):
    render, rivals = pages.render_dashboard, []

    def overtaken(*arguments, **options):
        if not rivals:
            nightly_copies(lone_run, 1)
            rivals.append(threading.Thread(target=pages.write_dashboard, args=["results"]))
            rivals[0].start()
            rivals[0].join(0.3)
        return render(*arguments, **options)

    monkeypatch.setattr(pages, "render_dashboard", overtaken)
    pages.write_dashboard("results")
    rivals[0].join()
    assert "2 runs" in words("results/index.html")


def test_a_sealed_run_is_on_no_page_but_its_totals_are(project, monkeypatch):
    monkeypatch.chdir(project.folder)
    found = project.confirmation
    sealed = find_run(found.run_id, "results", sealed=True)
    pages.write_pages(sealed, "results")
    with pytest.raises(BadInput, match="sealed"):
        harness.write_report(found.run_id)
    dashboard = Path("results/index.html")
    assert not sealed.report.exists() and found.run_id not in dashboard.read_text()
    assert re.search(f"Development against confirmed.*{found.uniform.score:.3f}", words(dashboard))
    assert f"Left in the reserve: {sum(stratum.left for stratum in found.strata)} targets" in words(dashboard)
    assert not any(id in Path(found.report).read_text() for id in sealed.scan("sessions").collect()["target"])


def test_a_damaged_ledger_does_not_take_the_dashboard_down(lone_run):
    Path("footfall-ledger").mkdir()
    Path("footfall-ledger/event.json").write_text("{")
    assert re.search("1 run.*Confirmations are not shown", words(harness.write_report()))


def test_caveats_and_a_declared_version_come_before_the_causes(lone_run):
    manifest = lone_run.manifest
    manifest.edited_during_run, manifest.provenance.agent_data.labels = ["ranker.py"], {"answers.jsonl"}
    manifest.provenance.agent = replace(manifest.provenance.agent, declared_version="v7")
    lone_run.save()
    first_screen = words(harness.write_report("last")).partition("Where the score is lost")[0]
    assert re.search("Mixed: ranker.py.*Not evidence.*answers.jsonl.*declares version v7", first_screen)


def test_fallbacks_are_counted_beside_tokens(project):
    turns = project.night.turns
    assert count_fallbacks(project.night.run) == len(turns.filter(turn=2)) > 0
    tokens = 10 * len(turns.filter(pl.col("fault").is_null()))
    assert re.search(f"Tokens {tokens:,} .* Fallbacks {len(turns.filter(turn=2))} ", words(project.night.report))


def test_each_kind_of_slice_adds_up_to_the_run(project):
    run = project.good
    found = break_down(run.run, "generated")
    for slices in (found.popularity, found.ambiguity):
        assert sum(each.sessions * each.score for each in slices) == pytest.approx(run.sessions["score"].sum())
    assert found.outcomes.total() == 40 and found.outcomes[None] == len(run.sessions.filter(hit=False))
    rare = run.run.scan("scripts").filter(pl.col("popularity").is_between(10, 99)).collect()
    assert {each.name: each.sessions for each in found.popularity}["10 to 99"] == len(rare)


def test_a_large_run_keeps_its_worst_within_the_bytes_and_counts_the_rest(lone_run, monkeypatch):
    run = multiply(lone_run, 6)
    misses = len(run.scan("sessions").filter(hit=False).collect())
    whole = harness.write_report("last", "whole.html")
    assert len(entries(whole)) == 240 and "All 240 are here" in words(whole)
    monkeypatch.setattr(transcripts, "MAX_BYTES", whole.stat().st_size // 4)
    page = harness.write_report("last")
    kept = entries(page)
    kept_misses = sum(entry["end"] != "hit" for entry in kept)
    assert page.stat().st_size < transcripts.MAX_BYTES + 200_000
    assert f"Left out: {misses - kept_misses} misses and {240 - misses - len(kept) + kept_misses} hits" in words(page)
    cells = [{(entry["scenario"], entry["cause"]) for entry in shown} for shown in (kept, entries(whole))]
    assert cells[0] == cells[1] and kept_misses / len(kept) > misses / 240


def test_the_markdown_table_keeps_text_as_text(project):
    found = replace(project.confirmation, agent=HOSTILE, data="a | b\n# c")
    html = MarkdownIt("commonmark").enable("table").render(confirmation_table(found))
    assert set(re.findall(r"<(\w+)", html)) == {"table", "thead", "tbody", "tr", "th", "td", "p", "code"}
    assert f">{found.uniform.score:.3f}</td>" in html and "\x1b" not in html
    assert Path(found.report).with_suffix(".md").read_text() == confirmation_table(project.confirmation)


def test_explanations_give_way_to_conversations(lone_run, monkeypatch):
    monkeypatch.setattr(transcripts, "MAX_EXPLAINED_BYTES", 1)
    first, *rest = entries(harness.write_report("last"))
    assert all("explain" in turn for turn in first["turns"]) and len(rest) == 39
    assert all(entry["unexplained"] and "explain" not in entry["turns"][0] for entry in rest)
