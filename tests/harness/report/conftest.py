import contextlib
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

import harness
from generators.catalog import generate_catalog
from harness.store.finding import find_run
from tests.browser import browser as browser
from tests.harness.report.stored import HOSTILE
from tests.support import write_lines


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    """A real history: two runs, a baseline and a night that fails, a comparison, a race and a confirmation."""
    folder = tmp_path_factory.mktemp("project")
    rows = list(generate_catalog(900, 1))
    for row in rows:
        row["title"] += f" {HOSTILE}"
        row["categories"][-1] += " <i>&amp;\x1b[0m"
    write_lines(folder / "catalog.jsonl", rows)
    shutil.copy(Path(__file__).with_name("shopkeeper.py"), folder)
    common = {"agent": "shopkeeper.py", "catalog": "catalog.jsonl", "workers": 1}
    motto, personas = {"motto": HOSTILE}, ["official", "odd"]
    with contextlib.chdir(folder):
        good = harness.run(sessions=40, option=motto, explain=True, **common)
        poor = harness.run(sessions=40, option={**motto, "forgetful": True}, **common)
        base = harness.stress(sessions=40, seed=1, persona=personas, shrink=0, **common)
        night = harness.stress(
            baseline=base.run_id, sessions=40, seed=2, persona=personas, option={**motto, "touchy": True}, **common
        )
        return SimpleNamespace(
            folder=folder,
            results=folder / "results",
            common=common,
            good=good,
            poor=poor,
            night=night,
            comparison=harness.compare(good.run_id, poor.run_id),
            race=harness.race(grid={"forgetful": [False, True]}, option=motto, sessions=100, **common),
            confirmation=harness.confirm(option=motto, **common),
        )


@pytest.fixture
def lone_run(project, tmp_path, monkeypatch):
    """A copy of one run, alone in the results folder of an empty working directory."""
    monkeypatch.chdir(tmp_path)
    shutil.copytree(project.good.path, tmp_path / "results" / project.good.run_id)
    return find_run("last", "results")


@pytest.fixture
def visit(browser):
    """Opens a page from its file. The test fails on any console message, dialog or request that is not for a page."""
    trouble = []
    with browser.new_context() as context:

        def open_page(path, fragment="", *, width=1280):
            page = context.new_page()
            page.set_default_timeout(5_000)
            page.set_viewport_size({"width": width, "height": 900})
            page.on("console", lambda message: trouble.append(message.text))
            page.on("pageerror", trouble.append)
            page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
            page.on("request", lambda request: _is_page(request) or trouble.append(request.url))
            page.goto(Path(path).absolute().as_uri() + fragment)
            return page

        yield open_page
    assert trouble == []


def _is_page(request):
    return request.is_navigation_request() and request.url.startswith("file:")
