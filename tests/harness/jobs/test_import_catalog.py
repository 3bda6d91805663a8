import json

import pytest

from harness.inputs.catalog import load_catalog
from harness.jobs.import_catalog import import_catalog
from protocol.errors import BadInput
from tests.support import footfall, read_lines


@pytest.fixture
def shop(tmp_path):
    (tmp_path / "shop.csv").write_text("Nr;Name;SKU;Status\n007;Wool Hat;H-S;active\n007;;H-M;\n8;Cap;C-S;draft\n")
    return tmp_path / "shop.csv"


@pytest.mark.parametrize("name", ["kit.jsonl", "kit.jsonl.gz"])
def test_the_imported_file_plays_like_the_original(shop, tmp_path, name):
    imported = import_catalog(shop, tmp_path / name, mapping={"id": "Nr"})
    original, copy = load_catalog(shop, mapping={"id": "Nr"}), load_catalog(tmp_path / name)
    assert (imported.products, imported.unpublished, imported.skus) == (2, 1, 3)
    assert (copy.listings, copy.aliases) == (original.listings, original.aliases)
    assert copy.digest == original.digest == imported.sha256


def test_the_original_is_never_replaced(shop):
    with pytest.raises(BadInput, match="the catalog itself"):
        import_catalog(shop, shop, mapping={"id": "Nr"}, force=True)


def test_the_command_says_what_it_mapped_and_spares_other_files(shop, tmp_path):
    (tmp_path / "footfall.toml").write_text("[map]\nid = 'Nr'\n")
    (tmp_path / "kit.jsonl").write_text("mine")
    command = ("import", shop, "--output", "kit.jsonl", "--map", "status=")
    assert "--force" in footfall(*command, cwd=tmp_path, code=2).stderr
    done = footfall(*command, "--force", "--json", cwd=tmp_path)
    assert "Mapped: id=Nr, sku=SKU, title=Name." in done.stderr
    assert json.loads(done.stdout)["unpublished"] == 0
    assert [row["parent_asin"] for row in read_lines(tmp_path / "kit.jsonl")] == ["007", "8"]
