"""What the page's server answers and refuses."""

from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

import harness
from harness.jobs.chatting.app import MAX_BODY
from harness.jobs.chatting.server import listen, serving

HELLO = {"message": "hello"}


@pytest.fixture
def client(shop):
    with listen() as listener, harness.chat(max_calls=12) as talk, serving(talk, listener) as url:
        assert listener.getsockname()[0] == "127.0.0.1"
        with httpx.Client(base_url=url, trust_env=False, verify=False) as client:
            yield client


def test_only_the_page_itself_is_answered(client):
    port = client.base_url.port
    foreign = [
        *({"Host": host} for host in ("shop.example", f"shop.example:{port}", f"localhost.example:{port}")),
        *({"Origin": origin} for origin in ("http://shop.example", "null", f"http://127.0.0.1:{port + 1}")),
        {"Sec-Fetch-Site": "same-site"},
    ]
    for headers in foreign:
        assert client.post("api/say", json=HELLO, headers=headers).status_code == 403
        assert client.get("api/conversation", headers=headers).status_code == 403
    assert client.post("api/new", content="{}", headers={"Content-Type": "text/plain"}).status_code == 415
    assert client.get("api/conversation").json()["turns"] == []
    own = {"Host": f"localhost:{port}", "Origin": f"http://localhost:{port}"}
    assert client.post("api/say", json=HELLO, headers=own).json()["turn"]["message"] == "1: hello"
    assert "default-src 'none'" in client.get("").headers["Content-Security-Policy"]
    assert client.get("app.py").status_code == 404


def test_bad_bodies_reach_no_agent(client):
    def status(content):
        return client.post("api/say", content=content, headers={"Content-Type": "application/json"}).status_code

    bad = [b"", b"\xff", b"[]", b'{"message": 1}', b"[" * 100_000, b'{"message": "%s"}' % (b"x" * 20_001)]
    assert list(map(status, bad)) == [400] * len(bad)
    assert status(b" " * (MAX_BODY + 1)) == status(iter([b" " * MAX_BODY, b" "])) == 413
    assert status(b'{"message": "\\ud83d"}') == 200
    assert [turn["message"] for turn in client.get("api/conversation").json()["turns"]] == ["1: \ud83d"]


def test_of_tabs_that_speak_at_once_one_is_heard_and_the_cap_holds(client):
    def statuses(body, count):
        with ThreadPoolExecutor(4) as tabs:
            return sorted(tabs.map(lambda _: client.post("api/say", json=body).status_code, range(count)))

    assert statuses({**HELLO, "seen": client.get("api/conversation").json()["revision"]}, 4) == [200, 409, 409, 409]
    assert statuses(HELLO, 11) == [200] * 10 + [429]
    assert [turn["turn"] for turn in client.get("api/conversation").json()["turns"]] == list(range(1, 12))
