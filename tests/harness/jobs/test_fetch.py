import gzip
import hashlib
import importlib
import socket
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from harness.jobs.fetch import KitFile, fetch
from protocol.errors import BadInput, RunFailed
from tests.support import EDGE_CATALOG, EDGE_SESSIONS, footfall, shared

CATALOG, SESSIONS = EDGE_CATALOG.read_bytes(), EDGE_SESSIONS.read_bytes()
PACKED = gzip.compress(CATALOG)


def sha(content):
    return hashlib.sha256(content).hexdigest()


@pytest.fixture
def served(tmp_path, monkeypatch):
    """A loopback server of a folder with two downloads, and the URL of that folder."""
    folder = tmp_path / "served"
    folder.mkdir()
    (folder / "catalog.jsonl.gz").write_bytes(PACKED)
    (folder / "public_set.jsonl").write_bytes(SESSIONS)
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.chdir(tmp_path)
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield folder, f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def kit(served, monkeypatch):
    """The served folder, with its files standing for the kit's."""
    folder, url = served
    files = (
        KitFile("catalog.jsonl", sha(CATALOG), f"{url}/catalog.jsonl.gz", sha(PACKED)),
        KitFile("public_set.jsonl", sha(SESSIONS), f"{url}/public_set.jsonl", sha(SESSIONS)),
    )
    monkeypatch.setattr(importlib.import_module("harness.jobs.fetch"), "KIT_FILES", files)
    return folder


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_downloads_once_to_where_run_looks(kit, tmp_path):
    assert [file.downloaded for file in fetch()] == [True, True]
    assert contents(tmp_path / "data") == {"catalog.jsonl": CATALOG, "public_set.jsonl": SESSIONS}
    assert [file.downloaded for file in fetch()] == [False, False]


def test_a_download_with_another_hash_is_not_kept(kit, tmp_path):
    (kit / "catalog.jsonl.gz").write_bytes(gzip.compress(CATALOG + b"{}"))
    with pytest.raises(RunFailed, match="another SHA256"):
        fetch()
    assert contents(tmp_path / "data") == {"public_set.jsonl": SESSIONS}


def test_files_placed_by_hand_are_verified_and_unpacked(kit, tmp_path):
    data = kit.rename(tmp_path / "data")
    (data / "public_set.jsonl").write_bytes(SESSIONS.replace(b"\n", b"\r\n"))
    assert [file.downloaded for file in fetch()] == [False, False]
    assert (data / "catalog.jsonl").read_bytes() == CATALOG


def test_the_users_own_file_is_replaced_only_by_force(kit, tmp_path):
    own = tmp_path / "data" / "catalog.jsonl"
    own.parent.mkdir()
    own.write_text("mine")
    with pytest.raises(BadInput, match="--force"):
        fetch()
    assert own.read_text() == "mine"
    fetch(force=True)
    assert own.read_bytes() == CATALOG


def test_offline_it_says_where_to_put_the_files(kit):
    with socket.socket() as closed, pytest.raises(RunFailed) as error:
        closed.bind(("127.0.0.1", 0))
        fetch(mirror=f"http://me:secret@127.0.0.1:{closed.getsockname()[1]}/")
    assert "cannot be reached" in str(error.value) and "secret" not in str(error.value)
    assert "save as data/catalog.jsonl.gz" in str(error.value) and "save as data/public_set.jsonl" in str(error.value)


def test_the_command_holds_a_mirror_to_the_published_hashes(served, tmp_path):
    folder, url = served
    (folder / "public_set.jsonl").unlink()
    said = footfall("fetch", "--mirror", url, cwd=tmp_path, code=3).stderr
    assert "another SHA256" in said and "answered 404" in said and "07fd142631fd6b03" in said
    assert not (tmp_path / "data").exists()


def test_the_published_hash_is_the_public_sets(served, tmp_path):
    folder, url = served
    public = shared("kit/public_set.jsonl").read_bytes()
    (folder / "public_set.jsonl").write_bytes(public)
    with pytest.raises(RunFailed, match=r"catalog\.jsonl\.gz could not"):
        fetch(mirror=url)
    assert contents(tmp_path / "data") == {"public_set.jsonl": public}
