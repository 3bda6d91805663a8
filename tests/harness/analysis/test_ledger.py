import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generators.family import in_reserve
from generators.listing import listing_of
from generators.public_set import PUBLIC_SHARES
from harness.analysis.exposure import reserve
from harness.analysis.exposure.ledger import FOLDER, WRITE_OFF, Ledger
from harness.analysis.exposure.targets import Targets
from harness.inputs.catalog import load_catalog
from protocol.errors import BadInput
from protocol.product import Product
from tests.harness.trust.shop import word
from tests.support import read_lines, shared


def listings(numbers, product_id="P{}", title="Acme {} Sandal", ratings=lambda number: 0):
    return [
        listing_of(Product(product_id.format(number), title.format(word(number)), rating_number=ratings(number)))
        for number in numbers
    ]


def targets(numbers, **naming):
    return Targets.of(listings(numbers, **naming))


@pytest.fixture
def ledger(tmp_path):
    ledger = Ledger(tmp_path / FOLDER)
    ledger.record("run", [targets(range(100))], agent="a", run_id="first")
    return ledger


def test_new_targets_are_fresh_and_one_seen_target_exposes_them(ledger):
    assert ledger.exposure(targets(range(100, 200))).status == "fresh"
    found = ledger.exposure(targets(range(99, 200)))
    assert (found.status, found.seen_targets, found.targets, found.looks) == ("exposed", 1, 101, 0)


@pytest.mark.parametrize(
    "disguise",
    [
        {"product_id": "NEW-{}"},
        {"title": "A wholly new name {}"},
        {"product_id": "NEW-{}", "title": "sandal, {} ACME - Navy, Size 9 Wide"},
    ],
)
def test_new_ids_titles_and_near_duplicates_launder_nothing(ledger, disguise):
    found = Ledger(ledger.folder).exposure(targets(reversed(range(100)), **disguise))
    assert (found.status, found.seen_targets, found.looks) == ("exposed", 100, 1)


def test_the_near_duplicate_of_a_retitled_product_is_seen(ledger):
    catalog = listings([1], title="Renamed {}") + listings([1], product_id="TWIN{}", title="Renamed {} red")
    assert ledger.seen(Targets.of(catalog)).all()


def test_the_public_set_is_public_in_an_empty_ledger_and_when_padded(tmp_path):
    catalog = load_catalog(shared("kit/real_products.jsonl")).listings
    public = [catalog[row["ground_truth"]["parent_asin"]] for row in read_lines(shared("kit/public_set.jsonl"))]
    found = Ledger(tmp_path).exposure(Targets.of(public + listings(range(20))))
    assert (found.status, found.seen_targets) == ("public", 200)
    assert Ledger(tmp_path).exposure(Targets.of(public[:1] + listings(range(20)))).status == "exposed"


def test_looks_count_subsets_and_supersets_but_not_resumes_or_other_data(ledger):
    ledger.record("run", [targets(range(100))], run_id="first")
    ledger.record("run", [targets(range(20))], run_id="subset")
    ledger.record("run", [targets(range(500, 600)), targets(range(300))], run_id="superset")
    ledger.record("run", [targets(range(95, 200))], run_id="other")
    found = ledger.exposure(targets(range(100)))
    assert found.looks == 3
    assert "look 4" in found.describe()


def test_an_event_holds_only_digests_of_what_is_new(ledger):
    path = ledger.record("run", [targets(range(110))], run_id="second")
    assert len(ledger.events()[path].new_ids) == 10 * 8
    assert b"Sandal" not in path.read_bytes()


def test_branches_merge_and_commands_write_at_once(ledger, tmp_path):
    branch = Ledger(shutil.copytree(ledger.folder, tmp_path / "branch"))
    branch.record("run", [targets(range(100, 200))])
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda n: Ledger(ledger.folder).record("run", [targets([n])]), range(200, 220)))
    shutil.copytree(branch.folder, ledger.folder, dirs_exist_ok=True)
    assert ledger.seen(targets(range(220))).all()
    assert (len(ledger.events()), ledger.missing()) == (22, [])


def test_checkouts_formatters_and_stray_files_do_no_harm(ledger):
    [path] = ledger.events()
    path.write_text(
        json.dumps(json.loads(path.read_bytes()), indent=2, sort_keys=True), encoding="utf-8-sig", newline="\r\n"
    )
    shutil.copy(path, path.with_name(f"{path.stem} copy.json"))
    for name in ("README.md", "._event.json"):
        (ledger.folder / name).write_text("notes")
    found = Ledger(ledger.folder).exposure(targets(range(100)))
    assert (found.seen_targets, found.looks) == (100, 1)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: "", "Restore the file"),
        (lambda text: text[:-40], "Restore the file"),
        (lambda text: "[" * 100_000, "Restore the file"),
        (lambda text: json.dumps({**json.loads(text), "new_ids": ""}), "Restore the file"),
        (lambda text: '{"format": 2}', "Upgrade footfall"),
    ],
)
def test_a_damaged_event_is_an_error(ledger, damage, message):
    [path] = ledger.events()
    path.write_text(damage(path.read_text()))
    with pytest.raises(BadInput, match=message) as raised:
        Ledger(ledger.folder).exposure(targets(range(100)))
    assert path.name in str(raised.value)


def test_an_event_left_out_of_a_commit_shows_even_once_written_off(ledger):
    [first] = ledger.events()
    ledger.record("run", [targets(range(110))])
    first.unlink()
    after = Ledger(ledger.folder)
    [lost] = after.missing()
    assert lost in first.name
    after.record(WRITE_OFF, details={"lost": [lost]})
    assert after.missing() == []
    assert "lacks 1" in after.exposure(targets(range(100))).describe()


def test_a_sub_folder_uses_the_projects_ledger_and_the_demo_its_own(tmp_path, monkeypatch):
    (tmp_path / ".git").mkdir()
    (tmp_path / "team" / "notebooks").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "team" / "notebooks")
    assert Ledger.find(results="elsewhere", demo=False).folder == tmp_path / FOLDER
    (tmp_path / "team" / FOLDER).mkdir()
    assert Ledger.find(results="elsewhere", demo=False).folder == tmp_path / "team" / FOLDER
    assert Ledger.find(results=tmp_path / "runs", demo=True).folder == tmp_path / "runs" / FOLDER


CATALOG = listings(range(4000), ratings=lambda number: 60_000 // (1 + number))


def test_the_unseen_reserve_leaves_out_the_ledger(ledger):
    unseen = reserve.unseen_reserve(CATALOG, ledger)
    assert set(unseen) == {listing for listing in CATALOG[100:] if in_reserve(listing.family, 4000)}


@given(st.integers(2, 4000), st.integers(1, 800))
def test_a_split_takes_at_most_half_of_a_stratum_and_weights_back_to_the_shares(size, count):
    unseen = CATALOG[:size]
    drawn = reserve.draw_split(unseen, reserve.stratum_shares(CATALOG), count=count, seed="seed")
    halves = [left // 2 for left in reserve.stratum_counts(unseen)]
    assert len(set(drawn)) == len(drawn) == min(count, sum(halves))
    assert all(taken <= half for taken, half in zip(reserve.stratum_counts(drawn), halves, strict=True))
    assert reserve.stratum_weights(drawn, PUBLIC_SHARES).sum() == pytest.approx(1)
