"""How much 32 workers gain on a service that takes 200 ms a turn. The side with one worker takes ten minutes.

Run as `python -m benchmarks.http_workers [SESSIONS]`.
"""

import sys
import threading
import time

from benchmarks.measure import footfall, hardware, scratch
from harness.cli.terminal import print_table
from tests.support import ROOT

TURN_SECONDS = 0.2
SESSIONS = 1800
WORKERS = 32
REPEATS = 3


def start_service(catalog):
    """The HTTP example, showing one product a turn, so that sessions differ in length."""
    sys.path.insert(0, str(ROOT / "examples"))
    from http_agent import Agent, Server

    class Waiting(Agent):
        def respond(self, session_id, user_message, turn, top_k):
            due = time.monotonic() + TURN_SECONDS
            reply = super().respond(session_id, user_message, turn, 1)
            time.sleep(max(0, due - time.monotonic()))
            return reply

    server = Server(Waiting(catalog), 0)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}"


def main():
    sessions = int(sys.argv[1]) if sys.argv[1:] else SESSIONS
    with scratch():
        footfall("generate", "catalog", "--count", 200, "--output", "catalog.jsonl")
        run = ("run", "--agent", start_service("catalog.jsonl"), "--catalog", "catalog.jsonl", "--sessions", sessions)
        many = footfall(*run, "--workers", WORKERS, repeats=REPEATS)
        one = footfall(*run, "--workers", 1)
    if one.json["metrics"] != many.json["metrics"]:
        sys.exit("The two sides gave different results.")
    turns = one.json["performance"]["turns"]
    print(f"{sessions:,} sessions, {turns:,} turns; the quickest of {REPEATS} runs on {WORKERS} workers; {hardware()}")
    rows = [(n, f"{side.seconds:.1f}", f"{one.seconds / side.seconds:.1f}") for n, side in ((1, one), (WORKERS, many))]
    print_table(("Workers", "Seconds, whole command", "Speed-up"), rows)


if __name__ == "__main__":
    main()
