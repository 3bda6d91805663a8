"""The real command."""

import json
import signal
import threading

import httpx

from harness.jobs.chatting.server import listen
from tests.harness.run.rig import launch, leftovers, wait_for
from tests.support import footfall, footfall_json


def test_piped_lines_are_a_conversation_and_hostile_text_stays_text(shop):
    lines = "\ufeffhello\r\n\r\n/why\nodd\nraise\n/new\nagain\n/quit\nunheard\n"
    shown = footfall("chat", cwd=shop, stdin=lines).stdout
    said = [line.split(maxsplit=1)[1] for line in shown.splitlines() if line.startswith("You")]
    assert said == ["hello", "odd", "raise", "again"]
    for part in ("1: hello", "1. Linen Shirt", "$19.50", "best: P1 (Linen Shirt)", "ValueError", "1: again"):
        assert part in shown
    assert "\\x1b[2J\\ud83d" in shown
    assert "\x1b" not in shown


def test_json_keeps_the_turns_before_a_cap(shop):
    found = footfall_json("chat", "--explain", "--max-calls", 3, cwd=shop, stdin="a\nodd\nc\n", code=3)
    assert [turn["user_message"] for turn in found["turns"]] == ["a", "odd"]
    assert found["turns"][1]["explain"]["heard"] == ["a", "odd"]
    assert (found["calls"], found["tokens"], found["exit_code"]) == (3, 10, 3)


def test_a_line_that_is_too_long_is_refused_whole(shop):
    found = footfall_json("chat", cwd=shop, stdin=f"{'x' * 20_000}\n{'x ' * 20_000}\n", code=2)
    assert len(found["turns"]) == 1
    assert "20,000 characters" in found["error"]


def test_a_port_in_use_is_bad_input(shop):
    with listen() as taken:
        assert "already in use" in footfall("chat", "--web", "--port", taken.getsockname()[1], cwd=shop, code=2).stderr


def test_ctrl_c_in_the_middle_of_a_turn_leaves_no_process(shop):
    with launch(shop, "chat", "--web", "--json") as server:
        try:
            url = json.loads(server.stdout.readline())["url"]
            request = {"json": {"message": "hang"}, "trust_env": False, "timeout": 60}
            threading.Thread(target=httpx.post, args=(f"{url}api/say",), kwargs=request, daemon=True).start()
            assert wait_for((shop / "hanging").exists)
        finally:
            server.send_signal(signal.SIGINT)
        output, errors = server.communicate(timeout=30)
    assert (server.returncode, output) == (130, "")
    assert "Traceback" not in errors
    assert leftovers(shop) == []
