"""Headless Chromium. A folder's conftest.py takes the fixture with `from tests.browser import browser as browser`."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

_OFFLINE = ("gpu", "quic", "background-networking", "component-update", "sync")


# Playwright keeps an event loop running in this thread, so it must not outlast the module that uses it.
@pytest.fixture(scope="module")
def browser():
    flags = ["--no-first-run", *(f"--disable-{name}" for name in _OFFLINE)]
    with sync_playwright() as playwright:
        names = ("chromium", "chromium-browser", playwright.chromium.executable_path)
        path = next(filter(None, map(shutil.which, names)), None)
        if path is None:
            pytest.skip("there is no Chromium, on PATH or Playwright's own")
        with playwright.chromium.launch(executable_path=path, args=flags) as chromium:
            yield chromium
