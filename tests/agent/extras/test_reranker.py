import json
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from agent import Agent
from protocol.errors import BadInput
from protocol.reply import contract_breaches
from tests.agent.strategies.market import FIVE, ROWS, Talk, catalog_of, shirts, talk

REQUEST = "I want a cotton shirt"
KEY = "made-up-key"


def completion(content, tokens=7):
    usage = {"prompt_tokens": 120, "completion_tokens": tokens}
    return json.dumps({"choices": [{"message": {"content": content}}], "usage": usage}).encode()


def ordered(*numbers):
    return completion(json.dumps({"order": numbers}))


class Handler(BaseHTTPRequestHandler):
    """Answers with the server's next scripted body, status or habit."""

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, self.headers, body))
        answer = self.server.script.pop(0) if self.server.script else ordered(3, 2, 1)
        with suppress(OSError):
            if answer == "silent":
                self.rfile.read(1)
            elif answer != "hang up":
                self._answer(answer)

    def _answer(self, answer):
        self.send_response(answer if isinstance(answer, int) else 200)
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        while answer == "drip":
            self.wfile.write(b" ")
            time.sleep(0.01)
        self.wfile.write(answer if isinstance(answer, bytes) else f"no such key: {KEY}".encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.script = [], []
        server.options = {"llm": f"http://127.0.0.1:{server.server_port}/v1", "llm_candidates": 3}
        threading.Thread(target=server.serve_forever, args=(0.005,)).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("strategy", ["default", "starter", *FIVE])
def test_a_permutation_reorders_any_strategy(catalog, server, strategy, capsys):
    plain = talk(catalog, strategy).say(REQUEST)
    shopper = talk(catalog, strategy, **server.options)
    assert shopper.say(REQUEST) == plain[2::-1] + plain[3:]
    assert shopper.reply["usage"] == {"prompt_tokens": 120, "completion_tokens": 7}
    assert contract_breaches(shopper.reply) == []
    assert capsys.readouterr().err == ""


def test_the_request_is_cold_structured_and_keyed_from_the_environment(catalog, server, monkeypatch):
    monkeypatch.setenv("SHOP_KEY", KEY)
    talk(catalog, "fusion", **server.options, llm_model="tiny", llm_key_env="SHOP_KEY").say(f"{REQUEST} \ud800")
    ((path, headers, body),) = server.requests
    assert (path, headers["Authorization"]) == ("/v1/chat/completions", f"Bearer {KEY}")
    assert (body["model"], body["temperature"]) == ("tiny", 0)
    assert body["response_format"]["json_schema"]["schema"]["properties"]["order"]["items"]["enum"] == [1, 2, 3]


FAILURES = {
    "short": (ordered(2, 1), "not a permutation"),
    "repeat": (ordered(2, 2, 1), "not a permutation"),
    "invented": (ordered(3, 2, 1, 4), "not a permutation"),
    "boolean": (ordered(3, 2, True), "not the JSON"),
    "prose": (completion("The third is best."), "not the JSON"),
    "cut short": (completion('{"order": [3, ', 88), "limit of 88 tokens"),
    "refusal": (completion(None), "not the JSON"),
    "no choice": (b'{"choices": []}', "not a chat completion"),
    "not text": (b'{"choices": [{"message": {"content": "\xff"}}]}', "not a chat completion"),
    "huge": (b" " * 2_000_000, "over 1,048,576 bytes"),
    "denied": (401, "HTTP 401"),
    "redirect": (307, "HTTP 307"),
    "hang up": ("hang up", "the request failed"),
    "silent": ("silent", "no answer within 0.1 s"),
    "drip": ("drip", "no answer within 0.1 s"),
}


@pytest.mark.parametrize("failure", FAILURES)
def test_anything_else_keeps_the_first_order_and_says_why(catalog, server, failure, capsys):
    answer, reason = FAILURES[failure]
    server.script = [answer]
    shopper = talk(catalog, "coverage", **server.options, llm_timeout=0.1 if "within" in reason else 30)
    assert shopper.say(REQUEST)[:3] == [f"cotton-white-{n}" for n in range(3)]
    (line,) = capsys.readouterr().err.splitlines()
    assert line.startswith("fallback:") and reason in line and KEY not in line
    assert shopper.notes["llm"] == line


def test_two_failures_in_a_row_open_the_breaker_of_that_session_alone(catalog, server):
    server.script = [500, ordered(1, 2, 3), 500, ordered(1, 1, 1)]
    shopper = talk(catalog, "coverage", **server.options)
    tokens = []
    for _ in range(6):
        shopper.say(REQUEST)
        tokens.append(shopper.reply["usage"]["prompt_tokens"])
    assert (len(server.requests), tokens) == (4, [0, 120, 0, 120, 0, 0])
    assert "circuit breaker" in shopper.notes["llm"]
    other = Talk(shopper.agent, session="other")
    other.say(REQUEST)
    assert other.notes["llm"] == "reranked"


def test_a_cut_off_turn_asks_no_model(tmp_path, server):
    shopper = talk(catalog_of(tmp_path, ROWS + shirts("wool", "gray", 80, 90)), "tracks", **server.options)
    shopper.say("I'm looking for a shirt")
    assert (server.requests, shopper.notes["llm"]) == ([], "skipped")


def test_the_model_is_not_offered_what_breaks_a_limit(catalog, server):
    talk(catalog, "default", **server.options | {"llm_candidates": 100}).say("a bag, but no leather")
    offered = json.loads(server.requests[0][2]["messages"][1]["content"])["products"]
    assert offered and not [each for each in offered if "Leather" in each["title"]]


@pytest.mark.parametrize(
    "change",
    [
        lambda url: {"llm": True},
        lambda url: {"llm": url.replace("//", f"//me:{KEY}@")},
        lambda url: {"llm": f"{url}?key={KEY}"},
        lambda url: {"llm_key_env": KEY},
        lambda url: {"llm_key": KEY},
        lambda url: {"llm_timeout": float("nan")},
        lambda url: {"llm_candidates": 1},
    ],
)
def test_a_bad_option_is_refused_without_repeating_a_key(catalog, server, change):
    with pytest.raises(BadInput) as refusal:
        Agent(catalog, **server.options | change(server.options["llm"]))
    assert KEY not in str(refusal.value)
