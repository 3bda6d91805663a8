import errno
import os

import pytest

from harness.jobs.writing.output import output_file
from protocol.errors import BadInput, RunFailed


def write(path, content, **options):
    with output_file(path, **options) as file:
        file.write(content)


def test_our_own_file_is_replaced_until_someone_edits_it(tmp_path):
    path = tmp_path / "new" / "out.jsonl"
    write(path, b"one")
    write(path, b"two")
    assert path.read_bytes() == b"two"
    path.write_bytes(b"edited")
    with pytest.raises(BadInput, match="--force"):
        write(path, b"three")
    assert path.read_bytes() == b"edited"
    write(path, b"three", force=True)
    assert path.read_bytes() == b"three"


def test_a_file_that_appears_meanwhile_is_kept(tmp_path):
    with pytest.raises(BadInput, match="--force"), output_file(tmp_path / "out"):
        (tmp_path / "out").write_text("theirs")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["theirs"]


@pytest.mark.parametrize(
    ("fault", "seen"), [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(errno.ENOSPC, "No space"), RunFailed)]
)
def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path, fault, seen):
    write(tmp_path / "out", b"old")
    with pytest.raises(seen), output_file(tmp_path / "out") as file:
        file.write(b"half")
        raise fault
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


def test_a_link_stays_a_link(tmp_path):
    (tmp_path / "link").symlink_to("real")
    write(tmp_path / "link", b"new")
    assert (tmp_path / "link").is_symlink() and (tmp_path / "real").read_bytes() == b"new"


@pytest.mark.parametrize("name", [".", "pipe", "file/below", "x" * 300])
def test_a_place_that_cannot_hold_a_file_is_refused_even_by_force(tmp_path, name):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "file").touch()
    with pytest.raises(BadInput, match="--output"):
        write(tmp_path / name, b"", force=True)
