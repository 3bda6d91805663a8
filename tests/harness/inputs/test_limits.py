import gzip
import subprocess
import sys

import polars as pl
import pytest

from harness.inputs import limits
from protocol.errors import BadInput

ROW = b'{"parent_asin": "A", "title": "Hat"}\n'
CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (2**29, 2**29))
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
from harness.inputs.catalog import load_catalog
from protocol.errors import BadInput
try:
    print(len(load_catalog(sys.argv[1]).listings), "read")
except BadInput as error:
    print(error)
"""

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the caps on memory and time are Linux's")


def capped(path):
    done = subprocess.run([sys.executable, "-c", CAPPED, path], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def bomb(start, filler):
    """Four gigabytes, as a gzip file of many members."""
    return gzip.compress(start) + gzip.compress(filler * (limits.MIB // len(filler))) * 4096


def nested(depth):
    return b'{"parent_asin": "B", "details": ' + b"[" * (depth - 1) + b"]" * (depth - 1) + b"}"


CASES = {
    "endless line": (lambda: bomb(ROW, b"a"), "line 2: the line is longer than 16 MiB"),
    "endless cell": (lambda: bomb(b'id,title\nA,"', b"a" * 999 + b"\n"), "line 2: a quoted value is broken"),
    "blank lines": (lambda: bomb(ROW, b"\n"), "unpacks to more than 250 times"),
    "blank rows": (lambda: bomb(b"id,title\n", b"\n"), "unpacks to more than 250 times"),
    "endless array": (lambda: bomb(b"[", b" "), "unpacks to more than 250 times"),
    "deep line": (lambda: ROW + nested(10**6), "line 2: the JSON is nested more than 64"),
    "deep array": (lambda: b"[" * 10**6, "line 1: the JSON is nested more than 64"),
    "wide header": (lambda: b"id,title" + b",x" * 10**6, "16,384 columns"),
    "unclosed tags": (lambda: b"id,description\nA," + b"<a <!-- &#1" * 10**5, "1 read"),
    "long title": (lambda: b"id,title,tags\nA," + b"a ( " * 10**5 + b"," + b"ab|" * 10**5, "1 read"),
}


@pytest.mark.parametrize("case", CASES)
def test_a_monstrous_file_ends_within_the_caps(tmp_path, case):
    content, said = CASES[case]
    (tmp_path / "catalog").write_bytes(content())
    assert said in capped(tmp_path / "catalog")


def test_a_parquet_file_that_repeats_one_long_value(tmp_path):
    titles = pl.repeat("hat " * 2500, 20_000, dtype=pl.Categorical)
    pl.select(id=pl.int_range(20_000) % 2, title=titles).write_parquet(tmp_path / "catalog")
    assert "unpacks to more than 250 times" in capped(tmp_path / "catalog")


def test_the_limits_are_where_they_are_said_to_be(load, monkeypatch):
    assert "B" in load(nested(limits.MAX_NESTING), "c.jsonl").listings
    with pytest.raises(BadInput, match="nested more than"):
        load(nested(limits.MAX_NESTING + 1), "c.jsonl")
    monkeypatch.setattr(limits, "MAX_CONTENT", limits.MIB)
    with pytest.raises(BadInput, match="holds more than 1 MiB"):
        load(ROW + b"\n" * limits.MIB, "c.jsonl")
