import json
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from threading import Barrier, Thread

import pytest

from generators.persona import load_persona
from protocol.errors import BadInput, RunFailed
from tests.generators.conversations import BOOTS, converse, script_of

OPENING = "I'm looking for Boots Ankle & Bootie. A key requirement is: leather."


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, self.headers["Authorization"], body))
        answer = self.server.answer(body["messages"][1]["content"])
        self.send_response(answer if isinstance(answer, int) else 200)
        self.send_header("Retry-After", "0")
        self.end_headers()
        completion = {"choices": [{"message": {"content": answer}}]}
        self.wfile.write(answer if isinstance(answer, bytes) else json.dumps(completion).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    """A mock endpoint on loopback. `voice()` writes a voice file for it."""
    monkeypatch.setenv("FOOTFALL_CACHE", str(tmp_path / "cache"))
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.requests, server.answer = [], lambda text: f"Well, {text}"

    def voice(more="", user=""):
        url = f"http://{user}127.0.0.1:{server.server_port}/v1"
        (tmp_path / "voice.toml").write_text(f'url = "{url}"\nmodel = "tiny"\n{more}')
        return str(tmp_path / "voice.toml")

    server.voice = voice
    Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


def opening(name):
    return converse(script_of(), name, [])[1][0]


def test_the_model_sees_only_the_message_and_a_second_run_asks_nothing(server):
    assert opening(server.voice()) == opening(server.voice()) == f"Well, {OPENING}"
    [(path, _, body)] = server.requests
    assert (path, body["model"], body["messages"][1]["content"]) == ("/v1/chat/completions", "tiny", OPENING)
    assert "Harrowgate" not in json.dumps(body)
    assert BOOTS["parent_asin"] not in json.dumps(body)


def test_it_rewords_before_the_keyboard_slips(server):
    converse(script_of(), f"typos+{server.voice()}", [])
    assert server.requests[0][2]["messages"][1]["content"] == OPENING


def test_workers_that_race_agree_on_one_wording(server):
    together, marks = Barrier(3, timeout=20), count(1)
    server.answer = lambda text: (together.wait(), "Boots" + "!" * next(marks))[1]
    with ThreadPoolExecutor(3) as pool:
        assert len(set(pool.map(opening, [server.voice()] * 3))) == 1
    assert len(server.requests) == 3


@pytest.mark.parametrize(
    "answer",
    [
        "I want b0boots001.",
        "The harrowgate FELLWALKER-ankle one.",
        "Red leather boots.",
        "Size 9 boots.",
        "boots " * 99,
    ],
)
def test_an_answer_that_leaks_or_invents_is_never_said(server, answer):
    server.answer = lambda text: answer
    customer, messages = converse(script_of(), server.voice(), [])
    assert (messages, customer.edits, len(server.requests)) == ([OPENING], [], 3)


def test_an_answer_that_loses_an_exclusion_is_never_said(server):
    server.answer = lambda text: "Some boots."
    customer, messages = converse(script_of(), f"negating+{server.voice()}", [])
    assert customer.excluded
    assert messages == converse(script_of(), "negating", [])[1]


def test_a_rate_limit_is_waited_out_and_reasoning_is_cut(server):
    answers = iter([429, "<think>Red?</think> Short boots in hide \ud83d"])
    server.answer = lambda text: next(answers)
    assert opening(server.voice()) == "Short boots in hide \ud83d"


@pytest.mark.parametrize(
    ("answer", "complaint"), [(500, "HTTP 500"), (429, "HTTP 429"), (b"<html>", "no chat"), (None, "no chat")]
)
def test_a_broken_endpoint_fails_the_run_and_caches_nothing(server, answer, complaint):
    server.answer = lambda text: answer
    with pytest.raises(RunFailed, match=complaint):
        opening(server.voice())
    server.answer = lambda text: "Boots."
    assert opening(server.voice()) == "Boots."


def test_a_dropped_connection_fails_the_run_without_showing_the_password(server):
    server.handle_error = lambda *_: None
    server.answer = lambda text: 1 / 0
    with pytest.raises(RunFailed, match="could not be reached") as failure:
        opening(server.voice(user="me:canary@"))
    assert "canary" not in str(failure.value)


def test_no_credential_reaches_the_digest_or_the_cache(server, tmp_path, monkeypatch):
    assert load_persona(server.voice(user="me:canary@")).digest == load_persona(server.voice()).digest
    assert load_persona(server.voice('style = "a poet"')).digest != load_persona(server.voice()).digest
    with pytest.raises(RunFailed, match="VOICE_KEY is not set"):
        opening(server.voice('key_env = "VOICE_KEY"'))
    monkeypatch.setenv("VOICE_KEY", "canary")
    opening(server.voice('key_env = "VOICE_KEY"'))
    opening(server.voice('style = "a poet"', user="me:canary@"))
    assert [authorization[:6] for _, authorization, _ in server.requests] == ["Bearer", "Basic "]
    assert not any(b"canary" in path.read_bytes() for path in (tmp_path / "cache").iterdir())


def test_a_damaged_cache_is_named(server, tmp_path):
    (tmp_path / "cache").mkdir()
    (tmp_path / "cache" / "voices.sqlite").write_text("not a database" * 99)
    with pytest.raises(RunFailed, match=r"voices.sqlite: .*\nDelete it"):
        opening(server.voice())


@pytest.mark.parametrize(
    ("more", "user", "complaint"),
    [
        ('key = "canary"', "", "unknown field `key`"),
        ('key_env = "sk-canary"', "", "names an environment variable"),
        ("timeout = canary", "", "line 3"),
        ("", "me:1/canary@", "no http"),
    ],
)
def test_a_bad_voice_file_is_refused_without_quoting_a_secret(server, more, user, complaint):
    with pytest.raises(BadInput, match=complaint) as refusal:
        load_persona(server.voice(more, user))
    assert "canary" not in str(refusal.value).partition("voice.toml")[2]
