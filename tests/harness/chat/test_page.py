"""Conversations on the page, in Chromium."""

import json
from contextlib import contextmanager

from playwright.sync_api import expect

import harness
from harness.jobs.chatting.server import listen, serving
from tests.support import EDGE_CATALOG

SIDEWAYS = "['html', '#scroll', '#panel'].map(s => document.querySelector(s)).some(e => e.scrollWidth > e.clientWidth)"


@contextmanager
def opened(chromium, width=1280, **options):
    """The page, which must log no error and ask no other origin for anything."""
    with (
        listen() as listener,
        harness.chat(**options) as talk,
        serving(talk, listener) as url,
        chromium.new_context(viewport={"width": width, "height": 800}) as context,
    ):
        errors, requests = [], []
        context.on("request", lambda request: requests.append(request.url))
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("console", lambda line: "status of 429" in line.text or errors.append(line.text))
        page = context.new_page()
        page.goto(url)
        page.locator("#welcome").wait_for()
        yield page
        assert errors == []
        assert all(request.startswith(url) for request in requests)


def say(page, message):
    """By keyboard alone. Returns the exchange."""
    count = page.locator(".exchange").count()
    page.keyboard.insert_text(message)
    page.keyboard.press("Enter")
    exchange = page.locator(".exchange").nth(count)
    exchange.locator(".byline").wait_for()
    return exchange


def test_a_conversation_with_the_bundled_agent(browser, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with opened(browser, catalog=EDGE_CATALOG) as page:
        first = say(page, "something in cotton")
        expect(first.locator(".product .reason").first).to_contain_text("cotton")
        say(page, "not blue")
        expect(page.locator("#panel")).to_contain_text("Turn 2")
        expect(page.locator("#panel table", has_text="blue")).to_be_visible()
        first.get_by_role("button", name="Why?").click()
        expect(page.locator("#panel table", has_text="blue")).to_have_count(0)

        other = page.context.new_page()
        other.goto(page.url)
        expect(other.locator(".exchange")).to_have_count(2)
        other.get_by_role("button", name="New conversation").click()
        expect(page.locator(".exchange")).to_have_count(0)


def test_hostile_text_and_any_explanation_fit_a_phone(browser, shop):
    shapes = {
        "<i>text</i>": "<i>text</i>",
        "0.123": 0.12345,
        "Linen Shirt": [["P1", 2], None, {"constructor": "toString"}],
        "Show more (470 left)": {"__proto__": list(range(500))},
        "W" * 200: [{"W" * 200: 1}, {"b": float("nan")}],
        "1\xa0item": {"a": {"b": {"c": {"d": {"e": {"f": {"g": 1}}}}}}},
    }
    with opened(browser, width=340) as page:
        expect(say(page, "<script>alert(1)</script>").locator(".theirs")).to_contain_text("<script>alert(1)</script>")
        expect(page.locator(".product").last).to_contain_text("<img src=x onerror=alert(1)>")
        expect(say(page, "raise").locator(".fault")).to_contain_text("ValueError: <b>bad</b>")
        assert not page.evaluate(SIDEWAYS)
        for shown, shape in shapes.items():
            say(page, f"={json.dumps(shape)}")
            page.locator("#toggle").dispatch_event("click")
            assert shown in page.locator("#reasons:visible").text_content()
            assert not page.evaluate(SIDEWAYS)
            page.keyboard.press("Escape")
        assert page.locator("main img, main script, #panel i").count() == 0


def test_no_panel_without_explain_and_a_refused_message_is_kept(browser, shop):
    with opened(browser, agent="parrot.py:Plain", max_calls=2) as page:
        expect(say(page, "crash")).to_contain_text("has lost this conversation")
        expect(page.locator("#panel")).to_be_hidden()
        page.keyboard.insert_text("one more")
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_contain_text("Raise --max-calls")
        expect(page.get_by_label("Your message")).to_have_value("one more")
