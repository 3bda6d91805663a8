"""An agent at a URL, against a loopback server."""

import json
import threading
import time
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import harness
from tests.harness.run.moody import Agent
from tests.harness.run.rig import MOODY, stored
from tests.support import EDGE_CATALOG, EDGE_SESSIONS

DATA = {"catalog": EDGE_CATALOG, "dataset": EDGE_SESSIONS, "limit": 12}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.answer(200 if self.server.version else 404, {"version": self.server.version})

    def do_POST(self):
        server, fields = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.requests += 1
        trouble = server.trouble(server.requests, self)
        if trouble == "drop":
            server.processed[fields["session_id"], fields.get("turn")] += 1
        elif trouble:
            self.answer(*trouble)
        else:
            server.processed[fields["session_id"], fields.get("turn")] += 1
            agent = server.agents.setdefault(fields["session_id"], Agent(EDGE_CATALOG))
            self.answer(200, getattr(agent, self.path.strip("/"))(**fields))

    def answer(self, status, body, headers=()):
        self.send_response(status)
        for header in headers:
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def service(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url, server.version = f"http://127.0.0.1:{server.server_port}", "v1"
        server.agents, server.processed, server.requests = {}, Counter(), 0
        server.trouble = lambda number, request: None
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def test_a_rate_limit_is_neither_a_fault_nor_latency(service):
    service.trouble = lambda number, _: number == 9 and (429, {}, [("Retry-After", "2")])
    began = time.monotonic()
    run = harness.run(agent=service.url, workers=4, turn_timeout=1.9, **DATA)
    assert time.monotonic() - began >= 2 and run.turns["latency_ms"].max() < 1900
    assert stored(run.path, "turns").equals(stored(harness.run(agent=MOODY, **DATA).path, "turns"))
    assert run.manifest.provenance.agent.declared_version == "v1"


@pytest.mark.parametrize("trouble", ["drop", (502, {})])
def test_an_outage_is_not_a_score_and_no_turn_is_sent_twice(service, trouble):
    service.trouble = lambda number, _: number > 40 and trouble
    with pytest.raises(harness.RunFailed, match=r"(?s)is down.*--resume"):
        harness.run(agent=service.url, **DATA)
    service.trouble, service.version = lambda number, _: None, "v2"
    with pytest.raises(harness.BadInput, match="version went from 'v1' to 'v2'"):
        harness.run(resume="last")
    service.version = "v1"
    run = harness.run(resume="last")
    assert run.metrics == harness.run(agent=MOODY, **DATA).metrics and not any(run.faults.values())
    assert max(service.processed.values()) == 1


def test_a_server_error_is_the_agents_fault(service):
    service.trouble = lambda number, _: number == 2 and (500, {"error": "oops"})
    run = harness.run(agent=service.url, workers=1, **DATA)
    assert run.faults["exception"] == 1 and "oops" in run.manifest.fault_groups[0].traceback


def test_calls_are_capped(service):
    assert harness.run(agent=service.url, dry_run=True, **DATA).cap == 10_000
    with pytest.raises(harness.RunFailed, match="--max-calls"):
        harness.run(agent=service.url, workers=4, max_calls=50, **DATA)
    assert 39 < service.requests <= 50


def test_keys_reach_the_service_and_nothing_else(service, monkeypatch, tmp_path):
    monkeypatch.setenv("SHOP_KEY", "canary-header")
    service.version = None
    service.trouble = lambda number, request: number == 2 and (500, dict(request.headers))
    url = service.url.replace("//", "//shop:canary-password@")
    run = harness.run(agent=url, header="X-Key=Bearer SHOP_KEY", workers=1, **DATA)
    traceback = run.manifest.fault_groups[0].traceback
    assert '"X-Key": "[redacted]"' in traceback and '"Authorization": "Basic [redacted]"' in traceback
    assert not any(b"canary" in path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert not run.manifest.provenance.agent.reusable
