import json

import pytest

from tests.harness.run.rig import stored
from tests.support import DATA, EDGE_CATALOG, EDGE_SESSIONS, footfall_json, read_lines, shared


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize("name", ["edge", "public"])
def test_messages_and_results_equal_the_kits(tmp_path, name, workers):
    catalog, sessions, golden = EDGE_CATALOG, EDGE_SESSIONS, DATA
    if name == "public":
        catalog, sessions, golden = map(shared, ("kit/real_products.jsonl", "kit/public_set.jsonl", "kit/golden"))
    inputs = ("--agent", DATA / "unruly.py", "--catalog", catalog, "--dataset", sessions)
    run = footfall_json("run", *inputs, "--workers", workers, "--output", "results.json", cwd=tmp_path)

    expected = (golden / f"{name}_results.json").read_text()
    assert (tmp_path / "results.json").read_text() == expected
    assert run["metrics"] == {key: value for key, value in json.loads(expected).items() if key != "sessions"}
    said = stored(run["path"], "turns").group_by("sample_id", maintain_order=True).agg(messages="user_message")
    assert said.to_dicts() == read_lines(golden / f"{name}_messages.jsonl")
    assert (run["performance"]["workers"], run["performance"]["on_ray"]) == (workers, workers > 1)
    assert all(digest in (tmp_path / run["report"]).read_text() for digest in run["sources"].values())
