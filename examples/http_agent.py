"""The minimal agent as a service, with the standard library alone. Keep minimal_agent.py beside this file.

    footfall generate catalog --output catalog.jsonl
    python examples/http_agent.py catalog.jsonl --port 8000
    footfall run --agent http://127.0.0.1:8000 --catalog catalog.jsonl --workers 8

If AGENT_KEY is set, it asks for that key: add `--header 'Authorization=Bearer AGENT_KEY'`.
"""

import argparse
import hmac
import json
import os
import traceback
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from minimal_agent import Agent

VERSION = "minimal-1"
"""footfall takes this as the agent's identity. Change it whenever the replies may change."""


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True  # Or the headers and the body, written apart, cost 40 ms a call.

    def do_GET(self):
        self.answer(*((200, {"version": VERSION}) if self.path == "/version" else (404, {"error": "no such path"})))

    def do_POST(self):
        body, key = self.rfile.read(int(self.headers.get("Content-Length", 0))), os.environ.get("AGENT_KEY")
        if key and not hmac.compare_digest(self.headers.get("Authorization", "").encode(), f"Bearer {key}".encode()):
            return self.answer(401, {"error": "wrong key"})
        if self.path not in ("/reset", "/respond"):
            return self.answer(404, {"error": "no such path"})
        try:
            result = getattr(self.server.agent, self.path[1:])(**json.loads(body))
        except Exception:
            # A 500 is scored as the agent's fault. A dropped connection would be an outage, and stop the run.
            return self.answer(500, {"error": traceback.format_exc()})
        return self.answer(200, result or {})

    def answer(self, status, value):
        body = json.dumps(value).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_request(self, *arguments):
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 128  # All workers connect at once.

    def __init__(self, agent, port):
        super().__init__(("127.0.0.1", port), Handler)
        self.agent = agent


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("catalog")
    parser.add_argument("--port", type=int, default=8000, help="0 takes any free port")
    arguments = parser.parse_args()
    with Server(Agent(arguments.catalog), arguments.port) as server:
        print(f"http://127.0.0.1:{server.server_port}", flush=True)
        server.serve_forever()
