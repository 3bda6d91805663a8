import pytest

from harness.inputs.catalog import load_catalog
from harness.jobs.import_catalog import import_catalog
from protocol.errors import BadInput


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
