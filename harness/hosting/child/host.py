"""Hosts one agent: reads calls from one pipe, makes them on the main thread, and answers on another.

Each message is four bytes of length and a `marshal` value. An answer is `(status, value, seconds, news)`.
"""

from __future__ import annotations

import importlib
import importlib.util
import json
import marshal
import os
import signal
import sys
import traceback
from time import perf_counter
from typing import TYPE_CHECKING, Any

MARSHAL_VERSION = 4
MAX_ANSWER_BYTES = 16 * 2**20
_IMPORTS_VARIABLE = "FOOTFALL_IMPORTS"


def _load(*path: str) -> Any:
    """Load one of footfall's files without taking a module name that the user may need."""
    file = os.path.normpath(os.path.join(os.path.dirname(os.path.abspath(__file__)), *path))
    spec: Any = importlib.util.spec_from_file_location("_footfall_" + path[-1][:-3], file)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


if TYPE_CHECKING:
    from harness.hosting.child import imports, watch
    from protocol import reply
elif __name__ in ("__main__", "__mp_main__"):
    imports, watch, reply = _load("imports.py"), _load("watch.py"), _load("..", "..", "..", "protocol", "reply.py")


class Host:
    """Each public method is a call that the worker can make. It returns a status and a value."""

    def __init__(self) -> None:
        self._loop: Any = None
        self.seconds = 0.0

    def start(self, setup: dict[str, Any]) -> tuple[str, object]:
        if setup["cores"] and sys.platform == "linux":
            os.sched_setaffinity(0, setup["cores"])
        self._strict = setup["strict"]
        os.environ[_IMPORTS_VARIABLE] = json.dumps([setup["module"], setup["roots"]])
        imports.prepare(setup["module"], setup["roots"])
        sys.argv[:] = [setup["module"]]
        watch.start()
        module = importlib.import_module(setup["module"])
        if not hasattr(module, setup["class"]):
            return "no_class", [name for name, value in vars(module).items() if hasattr(value, "respond")]
        try:
            self._agent = getattr(module, setup["class"])(setup["catalog"], **setup["options"])
        except (ValueError, TypeError) as error:
            is_unknown_option = any(f"unexpected keyword argument {key!r}" in str(error) for key in setup["options"])
            if getattr(error, "exit_code", None) != 2 and not is_unknown_option:
                raise
            return "bad_input", str(error)
        return "ok", callable(getattr(self._agent, "explain", None))

    def reset(self, session_id: str, profile: str) -> tuple[str, object]:
        self._result(self._agent.reset(session_id, json.loads(profile)))
        return "ok", None

    def respond(self, session_id: str, message: str, turn: int) -> tuple[str, object]:
        began = perf_counter()
        raw = self._agent.respond(session_id, message, turn, reply.TOP_K)
        if type(raw) is not dict:
            raw = self._result(raw)
        self.seconds = perf_counter() - began
        if self._strict:
            watch.news.extend(("contract", breach) for breach in reply.contract_breaches(raw))
        plain = reply.read_reply(raw)
        return ("ok", plain) if plain is not None else ("invalid_reply", reply.contract_breaches(raw)[0])

    def explain(self, session_id: str) -> tuple[str, object]:
        return "ok", json.dumps(self._result(self._agent.explain(session_id)), default=_plain, skipkeys=True)

    def _result(self, value: Any) -> Any:
        if not hasattr(type(value), "__await__"):
            return value
        self._loop = self._loop or _event_loop()
        return self._loop.run_until_complete(value)


def _event_loop() -> Any:
    """The loop that the agent's constructor may have tied its queues and clients to, or else a new one."""
    import asyncio
    import warnings

    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)
        try:
            return asyncio.get_event_loop()
        except RuntimeError:
            loop = asyncio.new_event_loop()
            asyncio.set_event_loop(loop)
            return loop


def _plain(value: Any) -> object:
    if isinstance(value, (set, frozenset)):
        return sorted(value, key=str)
    return value.tolist() if hasattr(value, "tolist") else str(value)


def _traceback(error: BaseException) -> str:
    """The agent's own frames, without the host's."""
    frames = error.__traceback__
    while frames and (
        frames.tb_frame.f_code.co_filename == __file__ or "importlib" in frames.tb_frame.f_code.co_filename
    ):
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames))


def serve(calls: int, answers: int) -> None:
    """Answer calls until the worker closes the pipe."""
    host, own_pid, news = Host(), os.getpid(), watch.news
    reader = os.fdopen(calls, "rb", closefd=False)
    while header := reader.read(4):
        method, arguments = marshal.loads(reader.read(int.from_bytes(header, "little")))
        began, host.seconds = perf_counter(), 0.0
        try:
            status, value = getattr(host, method)(*arguments)
        except Exception as error:
            status, value = "exception", _traceback(error)
        except BaseException as error:
            if os.getpid() != own_pid:
                raise
            status, value = "crash", _traceback(error)
        if os.getpid() != own_pid:
            os._exit(0)  # A fork that the agent let return would answer a second time.
        seconds = host.seconds or perf_counter() - began
        fresh = None
        if news:
            fresh = news[:]
            del news[: len(fresh)]
        body = marshal.dumps((status, value, seconds, fresh), MARSHAL_VERSION)
        if len(body) > MAX_ANSWER_BYTES:
            status = "invalid_reply" if status == "ok" else status
            value = f"the reply is over the limit of {MAX_ANSWER_BYTES >> 20} MiB"
            body = marshal.dumps((status, value, seconds, fresh), MARSHAL_VERSION)
        data = len(body).to_bytes(4, "little") + body
        while data:
            data = data[os.write(answers, data) :]


def main() -> None:
    calls, answers = map(int, sys.argv[1:])
    os.set_inheritable(calls, False)
    os.set_inheritable(answers, False)
    # A Ray worker blocks SIGINT, and its children inherit that.
    signal.pthread_sigmask(signal.SIG_SETMASK, ())
    signal.signal(signal.SIGINT, signal.default_int_handler)
    serve(calls, answers)


if __name__ == "__main__":
    main()
elif __name__ == "__mp_main__":
    # A process that the agent starts with `multiprocessing`'s spawn must find the agent's modules too.
    imports.prepare(*json.loads(os.environ[_IMPORTS_VARIABLE]))
