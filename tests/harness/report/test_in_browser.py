import re

import polars as pl
import pytest
from playwright.sync_api import expect

import harness
from harness.analysis.gates.results import stress_of
from harness.report import run_page
from tests.harness.report.stored import HOSTILE, nightly_copies

PAGES = {
    "run": lambda project: project.good.report,
    "stress": lambda project: project.night.report,
    "comparison": lambda project: project.comparison.report,
    "race": lambda project: project.race.report,
    "confirmation": lambda project: project.confirmation.report,
    "dashboard": lambda project: project.results / "index.html",
}
OPEN_ALL = """async () => {
  for (const row of [...document.querySelectorAll(".session")].slice(2)) row.remove();
  for (let depth = 0; depth < 3; depth++)
    for (const details of document.querySelectorAll("details")) { details.draw?.(); details.open = true; }
}"""


def matches(page):
    return int(re.match(r"\d*", page.inner_text("#matches"))[0] or 0)


@pytest.mark.parametrize("name", PAGES)
def test_a_page_fits_a_phone_keeps_text_as_text_and_has_no_dead_anchor(project, visit, name):
    page = visit(PAGES[name](project), width=375)
    page.evaluate(OPEN_ALL)
    text = page.inner_text("body")
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    assert page.locator("#planted, img, main script").count() == 0
    assert "1337" not in text.split() and not set("\x1b\u202e") & set(text)
    assert name == "confirmation" or "<b id=planted>bold</b></script>" in text
    anchors = page.eval_on_selector_all("a[href^='#']", "links => links.map(link => link.hash.slice(1))")
    ids = page.eval_on_selector_all("[id]", "nodes => nodes.map(node => node.id)")
    assert {anchor for anchor in anchors if "=" not in anchor} <= set(ids) and len(ids) == len(set(ids))
    assert page.locator("svg.chart:not([aria-label])").count() == 0 < page.locator("svg.chart").count()


def test_the_first_screen_has_the_verdict(project, visit):
    page, night = visit(project.night.report), project.night
    first = night.groups[0]
    for words in (
        "Failed",
        f"{first.low:.3f} to {first.high:.3f}",
        "Against the baseline",
        night.sources["agent"][:12],
    ):
        expect(page.get_by_text(words).first).to_be_in_viewport()
    expect(page.locator(".big")).to_have_text(f"{night.score:.3f}")
    expect(page.locator(".title .badge")).to_contain_text(night.exposure["status"])
    light = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.emulate_media(color_scheme="dark")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") != light


def test_filters_and_search_agree_with_the_stored_sessions(project, visit):
    page, sessions = visit(project.night.report), project.night.sessions
    assert matches(page) == len(sessions)
    assert list(map(float, page.locator(".worth").all_inner_texts())) == pytest.approx(
        sessions["score"].sort().head(10).to_list(), abs=1e-3
    )
    page.get_by_label("Outcome").select_option("miss")
    page.select_option("[name=persona]", "odd")
    assert 0 < matches(page) == len(sessions.filter(hit=False, persona="odd"))
    page.reload()
    assert matches(page) == len(sessions.filter(hit=False, persona="odd"))
    page.get_by_label("Outcome").select_option("")
    page.get_by_label("Search").fill(f"{sessions['sample_id'][5].upper()} try these")
    assert matches(page) == 1
    page.get_by_label("Search").fill("(no such words")
    expect(page.locator("#matches")).to_contain_text("No conversation")


def test_heat_map_causes_faults_and_cases_lead_to_their_conversations(project, visit):
    page, night = visit(project.night.report), project.night
    page.locator(".heat td a").first.click()
    cell = night.sessions.filter(source="generated", persona="official", scenario_type="boundary")
    expect(page.locator("#matches")).to_have_text(re.compile(f"^{len(cell)} conv"))
    expect(page.locator("#filters")).to_be_in_viewport()

    cause = page.locator("#causes .causes a").first
    count = cause.inner_text().split()[0]
    cause.click()
    expect(page.locator("#matches")).to_have_text(re.compile(f"^{count} conv"))

    page.locator("#faults a").first.click()
    expect(page.locator(".session[open] > summary")).to_contain_text(night.manifest.fault_groups[0].sample_id)
    expect(page.locator(".session[open] .reply pre").first).to_contain_text("ValueError: <b id=planted>")

    page.locator("#causes .causes a[href^='#case=']").first.click()
    expect(page.locator(".session[open] > summary")).to_contain_text("Shrunk case")
    assert any(case.sample_id in page.inner_text(".session[open]") for case in stress_of(night.manifest).cases)
    page.get_by_text("The conversation before shrinking").click()
    expect(page.locator(".session[open] > summary")).not_to_contain_text("Shrunk case")


def test_a_conversation_has_its_own_link_and_works_by_keyboard(project, visit):
    best = project.good.sessions.sort("score", "position").row(-1, named=True)
    last = project.good.turns.filter(position=best["position"]).row(-1, named=True)
    page = visit(project.good.report, f"#session={best['position']}&persona=official&trial=0")
    opened = page.locator(".session[open]")
    expect(opened.locator("> summary")).to_be_focused()
    expect(opened.locator(".said").last).to_contain_text(last["user_message"][:20])
    expect(opened.locator(".slate").last.locator("li").nth(best["best_rank"] - 1)).to_contain_text("◉ Target")
    expect(opened.locator(".reply").last).to_contain_text("asks about other")
    assert opened.get_by_text("Link to this conversation").evaluate("link => link.href") == page.url
    opened.get_by_text("Its explanation").last.press("Enter")
    expect(opened.locator(".reply .tree").first).to_contain_text("{{ 7 * 191 }}")
    opened.locator("> summary").press("Enter")
    expect(opened).to_have_count(0)


def test_a_link_to_a_conversation_that_was_left_out_says_so(lone_run, visit, monkeypatch):
    monkeypatch.setattr(run_page, "MAX_CONVERSATIONS", 1)
    best = lone_run.scan("sessions").select(pl.col("position").sort_by("score").last()).collect().item()
    page = visit(harness.write_report("last"), f"#session={best}&persona=official")
    expect(page.locator("#matches")).to_contain_text("left out")


def test_a_comparison_sets_conversations_side_by_side_from_where_they_part(project, visit):
    (found,) = project.comparison.comparisons
    page = visit(project.comparison.report)
    expect(page.locator("main")).to_contain_text("▼ worse")
    expect(page.locator(".changes").first).to_contain_text("option forgetful")
    expect(page.locator(".session")).to_have_count(len(found.moved))
    page.locator(".session > summary").last.click()
    address = page.locator(".session").last.get_by_text("Link to this pair").get_attribute("href")
    pair = visit(project.comparison.report, address).locator(".session").last
    expect(pair).to_contain_text(found.moved[-1].sample_id)
    expect(pair).to_contain_text("they part at turn 2")
    expect(pair.locator(".side-by-side .reply").nth(0)).to_contain_text("Try these.")
    expect(pair.locator(".side-by-side .reply").nth(1)).to_contain_text("I forget.")


def test_a_race_names_its_winner(project, visit):
    page = visit(project.race.report)
    expect(page.locator("h1")).to_have_text(f"{project.race.winner} wins")
    page.locator("nav a").last.click()
    expect(page.get_by_text("By how much?")).to_be_in_viewport()


def test_a_confirmation_prints_on_one_page(project, visit):
    page, found = visit(project.confirmation.report), project.confirmation
    assert page.locator(".big").all_inner_texts() == [f"{found.uniform.score:.3f}", f"{found.weighted.score:.3f}"]
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1


def test_the_dashboard_searches_and_leads_to_a_run_and_back(lone_run, visit):
    def tag(night, manifest):
        manifest.tag = f"night-{night}-{HOSTILE}"

    nights = nightly_copies(lone_run, 24, tag)
    harness.write_report(nights[3].id)
    page = visit(harness.write_report())
    rows = page.locator("#runs tbody tr:visible")
    expect(rows).to_have_count(20)
    page.get_by_text("Show all").click()
    expect(rows).to_have_count(25)
    page.get_by_label("Search").fill("night-3-")
    rows.locator("a").click()
    expect(page).to_have_title(re.compile(nights[3].id))
    page.get_by_text("All runs").click()
    expect(page.locator("h1")).to_have_text("25 runs")
