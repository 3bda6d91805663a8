"""The example agents and the score gate, used as their docstrings and the manual say."""

import json
import os
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import harness
from examples.chat_api_agent import asked_about
from examples.minimal_agent import Agent
from harness.analysis.checks.examination import NEED_A_PROCESS
from tests.harness.run.rig import stored
from tests.support import EDGE_CATALOG, EDGE_SESSIONS, ROOT

EXAMPLES = ROOT / "examples"
DATA = {"catalog": EDGE_CATALOG, "dataset": EDGE_SESSIONS, "limit": 12}


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def minimal():
    return harness.run(agent=EXAMPLES / "minimal_agent.py", workers=1, **DATA)


def test_the_minimal_agent_is_short_and_sound(minimal):
    assert len((EXAMPLES / "minimal_agent.py").read_text().splitlines()) <= 30
    assert minimal.score > 0.7
    assert harness.check(agent=EXAMPLES / "minimal_agent.py", **DATA).passed


def test_the_http_agent_replies_as_the_minimal_one(minimal, monkeypatch):
    monkeypatch.setenv("AGENT_KEY", "canary-key")
    command = [sys.executable, "-B", EXAMPLES / "http_agent.py", EDGE_CATALOG, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            options = {"agent": server.stdout.readline().strip(), **DATA}
            run = harness.run(header="Authorization=Bearer AGENT_KEY", workers=4, **options)
            checked = harness.check(header="Authorization=Bearer AGENT_KEY", **options)
            with pytest.raises(harness.RunFailed, match="answered 401"):
                harness.run(**options)
        finally:
            server.terminate()
    assert stored(run.path, "turns").equals(stored(minimal.path, "turns"))
    assert run.manifest.provenance.agent.declared_version == "minimal-1"
    assert checked.passed and set(checked.unchecked) == set(NEED_A_PROCESS)


class ChatApi(BaseHTTPRequestHandler):
    """The minimal agent, speaking prose. It turns its first request away."""

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, self.headers["Authorization"], request["model"]))
        if len(self.server.requests) == 1:
            self.send_response(429)
            self.send_header("Retry-After", "0")
            self.end_headers()
            return
        agent = self.server.agent
        agent.reset("s", {})
        for turn, message in enumerate(request["messages"][1::2], 1):
            reply = agent.respond("s", message["content"], turn, 10)
        text = f"Try {', '.join(item['parent_asin'] for item in reply['recommendations'])}. What else matters?"
        self.send_response(200)
        self.end_headers()
        usage = {"prompt_tokens": 7, "completion_tokens": 3, "total_tokens": 10}
        self.wfile.write(json.dumps({"choices": [{"message": {"content": text}}], "usage": usage}).encode())


def test_the_adapter_reads_a_chat_api(minimal, monkeypatch):
    monkeypatch.setenv("CHAT_API_KEY", "canary-key")
    with ThreadingHTTPServer(("127.0.0.1", 0), ChatApi) as server:
        server.agent, server.requests = Agent(EDGE_CATALOG), []
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            option = {"url": f"http://127.0.0.1:{server.server_port}/v1", "model": "shop"}
            env = ["CHAT_API_KEY", "no_proxy=127.0.0.1"]
            run = harness.run(agent=EXAMPLES / "chat_api_agent.py", option=option, env=env, workers=1, **DATA)
        finally:
            server.shutdown()
    assert run.score == minimal.score and not any(run.faults.values())
    assert set(server.requests) == {("/v1/chat/completions", "Bearer canary-key", "shop")}
    assert run.turns["prompt_tokens"].sum() == 7 * run.turns.height


@pytest.mark.parametrize(
    ("text", "attribute"),
    [("It comes in every size. Which colour?", "color"), ("Anything else?", "other"), ("A fine fabric.", None)],
)
def test_the_adapter_reads_the_question(text, attribute):
    assert asked_about(text) == attribute


def test_the_score_gate_passes_a_good_agent_and_fails_a_bad_one(tmp_path):
    gate = (EXAMPLES / "test_score.py").read_text()
    assert f"```python\n{gate}```" in (ROOT / "docs" / "your-agent.md").read_text()
    shutil.copy(EXAMPLES / "minimal_agent.py", tmp_path)
    (tmp_path / "mute_agent.py").write_text((EXAMPLES / "minimal_agent.py").read_text().replace("[:top_k]", "[:0]"))
    (tmp_path / "test_good.py").write_text(gate)
    (tmp_path / "test_bad.py").write_text(gate.replace("minimal_agent", "mute_agent").replace("=50", "=2"))
    environment = {**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    done = subprocess.run([sys.executable, "-m", "pytest", "-q"], env=environment, capture_output=True, text=True)
    assert "1 failed, 1 passed" in done.stdout and "FAILED test_bad.py::test_score - AssertionError: see" in done.stdout
