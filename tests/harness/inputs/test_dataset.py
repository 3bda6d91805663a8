import gzip
import hashlib
import json
import tracemalloc

import pytest

from harness.inputs import dataset as dataset_module
from harness.inputs.catalog import load_catalog
from harness.inputs.dataset import load_dataset
from protocol import sentences
from protocol.card import Card
from protocol.errors import BadInput
from protocol.session import Case, Override
from tests.support import EDGE_CATALOG, EDGE_SESSIONS, write_lines

CARD = {"hard_constraints": ["wool"], "soft_preferences": []}


@pytest.fixture
def shop(load):
    return load("id,title,sku,published\nA,Hat,A-S,true\nB,Cap,B-S,false\n")


def session(sample_id="s1", target="A", **more):
    row = {"sample_id": sample_id, "scenario_type": "buying", "ground_truth": {"parent_asin": target}}
    return {**row, "user_profile": {}, **more}


def overriding(**override):
    return session(scenario_type="intent_override", intent_card=CARD, behavior={"override": override})


def test_packaging_changes_neither_digest_nor_sessions(tmp_path):
    catalog, clean = load_catalog(EDGE_CATALOG), EDGE_SESSIONS.read_bytes()
    (tmp_path / "s.gz").write_bytes(gzip.compress(b"\xef\xbb\xbf" + clean.replace(b"\n", b"\r\n\r\n")))
    plain, packed = load_dataset(EDGE_SESSIONS, catalog), load_dataset(tmp_path / "s.gz", catalog)
    assert plain.digest == packed.digest == hashlib.sha256(clean).hexdigest()
    assert list(plain) == list(packed)
    assert plain.count == len(list(plain)) == 174


def test_optional_keys(tmp_path, shop):
    rows = [
        overriding(old_value="red"),
        session(2, intent_card=CARD),
        session("s3", intent_card=CARD, behavior={}),
        session("s4", "A-S", case={"persona": "typos", "seed": 3, "edits": ["a"]}, user_profile={"x": float("nan")}),
    ]
    changing, card_alone, carded, pinned = load_dataset(write_lines(tmp_path / "s.jsonl", rows), shop)
    assert changing.override == Override(3, "red", "", sentences.OVERRIDE_UNSTATED)
    assert (card_alone.sample_id, card_alone.card) == ("2", None)
    assert carded.card == Card(("wool",), ())
    assert (pinned.target, pinned.case, pinned.profile) == ("A", Case("typos", 3, ("a",)), '{"x": NaN}')


@pytest.mark.parametrize(
    ("row", "said"),
    [
        (session("s0"), "sample_id s0 is also on line 1"),
        (session(""), "sample_id is ''"),
        (session("\ud83d"), "half a character"),
        (session(target="Z"), "target Z is not in the catalog"),
        (session(target="B-S"), "target B-S is unpublished"),
        (session(scenario_type="Buying"), "Did you mean buying?"),
        (session(ground_truth="A"), "ground_truth.parent_asin is missing"),
        (session(user_profile=None), "user_profile is missing"),
        (session(user_profile="tall"), "not an object"),
        (session(intent_card={"hard_constraints": "wool"}, behavior={}), "intent_card.hard_constraints"),
        (session(scenario_type="intent_override", intent_card=CARD, behavior={}), "`override`"),
        (session(case={"persona": "typos"}), "case is malformed"),
        (overriding(new_value="red"), "`old_value`"),
        (overriding(old_value="red", turn=1), "from 2 to 10"),
        (overriding(old_value="red", turn=11), "from 2 to 10"),
        ({"parent_asin": "A"}, "a product, not a session"),
    ],
)
def test_a_bad_session_is_refused_with_its_line(tmp_path, shop, row, said):
    with pytest.raises(BadInput, match=r"s\.jsonl, line 2: ") as error:
        load_dataset(write_lines(tmp_path / "s.jsonl", [session("s0"), row]), shop)
    assert said in str(error.value)


def test_an_empty_file_is_refused(tmp_path, shop):
    with pytest.raises(BadInput, match="holds no sessions"):
        load_dataset(write_lines(tmp_path / "s.jsonl", []), shop)


def test_a_large_file_is_read_again_and_must_not_have_changed(tmp_path, shop, monkeypatch):
    monkeypatch.setattr(dataset_module, "_KEPT_IN_MEMORY", 1)
    path = write_lines(tmp_path / "s.jsonl", [session("s1"), session("s2")])
    dataset = load_dataset(path, shop)
    assert [played.sample_id for played in [*dataset, *dataset]] == ["s1", "s2", "s1", "s2"]
    write_lines(path, [session("s1")])
    with pytest.raises(BadInput, match="changed while it was in use"):
        list(dataset)


def test_memory_grows_by_a_few_bytes_a_session(tmp_path, shop, monkeypatch):
    monkeypatch.setattr(dataset_module, "_KEPT_IN_MEMORY", 1)
    peaks = []
    for count in (5000, 15000):
        (tmp_path / "s.jsonl").write_text("\n".join(json.dumps(session(f"s{n:05}")) for n in range(count)))
        tracemalloc.start()
        load_dataset(tmp_path / "s.jsonl", shop)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert (peaks[1] - peaks[0]) / 10000 < 30
