import gzip
import hashlib
import json
import os
import subprocess
import sys

import pytest

from generators.listing import listing_of
from harness.inputs import catalog as catalog_module
from harness.inputs.catalog import load_catalog
from protocol.errors import BadInput
from protocol.product import Product
from tests.support import EDGE_CATALOG, EDGE_SESSIONS, read_lines

CLEAN = EDGE_CATALOG.read_bytes()
ROWS = read_lines(EDGE_CATALOG)
LISTINGS = {str(row["parent_asin"]): listing_of(Product.from_row(row)) for row in ROWS}
HAT = '{"parent_asin": "A", "title": "Hat"}\n'


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("FOOTFALL_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "catalogs"


@pytest.mark.parametrize(
    ("content", "own"),
    [
        (CLEAN, True),
        (CLEAN.replace(b"\n", b"\r\n"), True),
        (CLEAN.rstrip(), True),
        (CLEAN.replace(b"\n", b"\n \n"), False),
        (b"\xef\xbb\xbf" + CLEAN, False),
        (gzip.compress(b"\xef\xbb\xbf" + CLEAN, mtime=0), False),
    ],
    ids=["clean", "crlf", "no last newline", "blank lines", "bom", "gzip"],
)
def test_packaging_changes_neither_digest_nor_listings(load, tmp_path, content, own):
    for catalog in (load(content, "c.jsonl"), load(content, "c.jsonl")):
        assert catalog.digest == hashlib.sha256(CLEAN).hexdigest()
        assert catalog.listings == LISTINGS
        assert (catalog.path == tmp_path / "c.jsonl") is own
        with catalog.path.open(encoding="utf-8") as lines:
            assert [json.loads(line) for line in lines] == ROWS


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(ROWS),
        json.dumps(ROWS, indent=2),
        json.dumps({"products": ROWS}, indent=1),
        "\n".join(json.dumps(row, indent=2) for row in ROWS),
    ],
    ids=["one line", "indented", "wrapped", "objects"],
)
def test_kit_rows_in_a_json_document_are_not_altered(load, text):
    catalog = load(text, "c.json")
    assert catalog.listings == LISTINGS
    assert read_lines(catalog.path) == ROWS


def test_values_keep_their_json_form_cold_and_warm(load):
    prices = ["19", "19.0", "NaN", "1" + "0" * 30]
    text = "".join(f'{{"parent_asin": {n}, "title": "\\ud83d", "price": {price}}}\n' for n, price in enumerate(prices))
    for catalog in (load(text, "c.jsonl"), load(text, "c.jsonl")):
        said = [listing.card.hard[0].removeprefix("budget around $") for listing in catalog.listings.values()]
        assert said == ["19", "19.0", "nan", prices[3]]
        assert catalog.listings["0"].title == "\ud83d"


def test_an_identical_repeat_is_accepted(load):
    assert list(load(HAT + '{"title":"Hat","parent_asin":"A"}', "c.jsonl").listings) == ["A"]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (HAT + "\n" + HAT.replace("Hat", "Cap"), "line 3: product A is also on line 1"),
        (HAT + '{"parent_asin": "B",\n', "line 2: broken JSON"),
        ('{"parent_asin": "B",\n' + HAT, "line 1: broken JSON"),
        (HAT + '{"title": "Cap"}', "line 2: parent_asin is missing"),
        (HAT + '{"parent_asin": null}', "line 2: parent_asin is None"),
        (HAT + "[1]", "line 2: .1. is not a JSON object"),
        (HAT + '{"parent_asin": "B", "categories": 5}', "line 2: categories is 5"),
        (f"[\n{HAT},\n{HAT}{HAT}]", "line 4: broken JSON"),
        (f"[\n{HAT}", "line 2: broken JSON"),
        (HAT.encode() + '{"parent_asin": "é"}'.encode("cp1252"), "line 2: this is not UTF-8.*0xE9"),
        (HAT.encode("utf-16"), "line 1: this is not UTF-8"),
        (gzip.compress(CLEAN, mtime=0)[:-30], "damaged or cut short"),
        (b"", "the file is empty"),
        (b" \n\n", "the file is empty"),
        (b"[]", "the file is empty"),
        (b"PK\x03\x04...", "workbook"),
        (EDGE_SESSIONS.read_bytes()[:2000], "holds sessions, not products"),
    ],
    ids=range(17),
)
def test_a_bad_file_is_refused_with_its_place(load, content, said):
    with pytest.raises(BadInput, match=rf"c\.jsonl.*{said}.*\n\w"):
        load(content, "c.jsonl")


def test_only_a_file_will_do(tmp_path):
    with pytest.raises(BadInput, match="no such file"):
        load_catalog(tmp_path / "absent.jsonl")
    with pytest.raises(BadInput, match="is a folder"):
        load_catalog(tmp_path)
    with pytest.raises(BadInput, match="a pipe or a device"):
        load_catalog(os.devnull)


def test_an_edit_that_keeps_size_and_time_is_seen(load, tmp_path):
    load(HAT, "c.jsonl")
    path = tmp_path / "c.jsonl"
    before = path.stat()
    path.write_text(HAT.replace("Hat", "Cap"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert load_catalog(path).listings["A"].title == "Cap"


def test_the_cache_serves_until_the_code_changes(load, cache, monkeypatch):
    load(HAT, "c.jsonl")
    monkeypatch.setattr("harness.inputs.kit_rows.listing_of", lambda *_, **__: LISTINGS["EDGE000001"])
    assert list(load(HAT, "c.jsonl").listings) == ["A"]
    monkeypatch.setattr(catalog_module, "_code_digest", lambda: b"other")
    assert list(load(HAT, "c.jsonl").listings) == ["EDGE000001"]


@pytest.mark.parametrize("victim", ["*.listings", "*/catalog.jsonl"])
@pytest.mark.parametrize("damage", [lambda data: data[:-9], lambda data: data.replace(b"Red scarf", b"Rod scarf")])
def test_a_damaged_cache_is_rebuilt(load, cache, victim, damage):
    packed = gzip.compress(CLEAN)
    load(packed, "c.gz")
    (path,) = cache.glob(victim)
    path.write_bytes(damage(path.read_bytes()))
    os.utime(path, (0, 0))
    catalog = load(packed, "c.gz")
    assert (catalog.listings, catalog.path.read_bytes()) == (LISTINGS, CLEAN)


def test_a_cache_that_cannot_be_written_is_done_without(load, cache):
    cache.parent.write_text("a file where the folder should be")
    assert load(gzip.compress(CLEAN), "c.gz").path.read_bytes() == CLEAN


def test_what_went_unused_for_a_month_is_dropped(load, cache):
    old = load(gzip.compress(CLEAN), "c.gz").path
    for path in cache.iterdir():
        os.utime(path, (0, 0))
    load(HAT, "c.jsonl")
    assert not old.exists()
    assert len(list(cache.iterdir())) == 1


def test_commands_that_start_cold_together_agree_and_import_nothing_heavy(tmp_path, cache):
    (tmp_path / "c.gz").write_bytes(gzip.compress(CLEAN))
    code = (
        "import sys; from harness.inputs.catalog import load_catalog; c = load_catalog(sys.argv[1]);"
        "print(len(c.listings), c.path.stat().st_size, {'polars', 'faker', 'duckdb', 'numpy'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", code, tmp_path / "c.gz"]
    children = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(3)]
    assert {child.communicate()[0] for child in children} == {f"{len(ROWS)} {len(CLEAN)} set()\n"}
    assert len(list(cache.iterdir())) == 2


def test_the_demo_is_a_kit_file_like_any_other():
    demo = load_catalog("demo")
    assert (demo.name, demo.is_demo, len(demo.listings)) == ("the embedded demo", True, 5000)
    assert hashlib.sha256(demo.path.read_bytes()).hexdigest() == demo.digest


def test_the_agent_gets_a_copy_of_a_file_with_lone_carriage_returns(tmp_path):
    (tmp_path / "old-mac.jsonl").write_bytes(EDGE_CATALOG.read_bytes().replace(b"\n", b"\r"))
    assert load_catalog(tmp_path / "old-mac.jsonl").path.read_bytes() == EDGE_CATALOG.read_bytes()
