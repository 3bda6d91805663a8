"""Whatever a file holds, it is read or refused; and what is read gives the agent a file that reads the same."""

import csv
import io
import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generators.script import ScriptWriter
from harness.inputs.catalog import load_catalog
from harness.inputs.dataset import load_dataset
from harness.inputs.shop.columns import FIELDS
from protocol.errors import BadInput
from tests.support import EDGE_CATALOG, EDGE_SESSIONS, read_lines

PIECES = [
    *"\"',;|:>\t\n\r [](){}<&#=.-$€²٣\\",
    "1",
    "007",
    "1.234",
    "E+12",
    "<li>",
    "&#x",
    "true",
    "nan",
    "Red hat",
    "9" * 4400,
]
TEXT = st.lists(st.sampled_from(PIECES) | st.characters(codec="utf-8"), max_size=5).map("".join)
KEYS = st.sampled_from(
    ["name", "values", "sku", "price", "amount", "override", "old_value", "turn", "hard_constraints"]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXT | st.just("\ud83d"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS | st.just("\ud83d"), inner, max_size=3),
    max_leaves=5,
)
COLUMNS = st.sampled_from([*FIELDS, "parent_asin", "skus", "Option1 Name", "Option1 Value", "Handle"])
SAMPLES = [
    EDGE_CATALOG.read_bytes()[:900].rpartition(b"\n")[0],
    b'[{"id": 1, "name": "Hat", "price": "9,99"},\n{"id": 2, "name": "Cap", "tags": ["a"]}]',
    b'Handle,Title,Body (HTML),Variant Price\nhat,Hat,"<p>Soft</p>",9.99\nhat,,,8.00\n',
]


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz") / "file"


def check_catalog(path, content):
    path.write_bytes(content)
    try:
        catalog = load_catalog(path)
    except BadInput as error:
        assert str(error).encode().startswith(bytes(path))
        return
    again = load_catalog(catalog.path)
    assert (again.listings, again.aliases, again.digest) == (catalog.listings, catalog.aliases, catalog.digest)
    assert "".join(catalog.notes).isprintable()


@given(st.sampled_from(["id", "parent_asin"]), st.lists(st.dictionaries(COLUMNS, VALUES, max_size=3), max_size=3))
def test_json_rows(path, key, rows):
    lines = [json.dumps({key: number, "title": "Hat", **row}) for number, row in enumerate(rows)]
    check_catalog(path, "\n".join(lines).encode())


@given(st.lists(COLUMNS, max_size=3), st.lists(st.lists(TEXT | VALUES.map(ascii), max_size=3), max_size=3))
def test_csv_rows(path, columns, rows):
    sheet = io.StringIO()
    csv.writer(sheet).writerows([["id", "name", *columns], *([number, "Hat", *row] for number, row in enumerate(rows))])
    check_catalog(path, sheet.getvalue().encode())


@given(st.sampled_from(SAMPLES), st.floats(0, 1), st.integers(0, 9), st.binary(max_size=3) | TEXT.map(str.encode))
def test_damaged_files(path, sample, where, cut, patch):
    place = int(where * len(sample))
    check_catalog(path, sample[:place] + patch + sample[place + cut :])


SESSION = read_lines(EDGE_SESSIONS)[167]


@given(st.dictionaries(st.sampled_from([*SESSION, "case"]), VALUES, max_size=2))
def test_sessions(path, changes):
    catalog = load_catalog(EDGE_CATALOG)
    path.write_text(json.dumps(SESSION | changes))
    with suppress(BadInput):
        (session,) = load_dataset(path, catalog)
        assert 2 <= ScriptWriter(catalog.listings).script(session).override.turn <= 10
