"""An agent in its own process, driven over a pipe."""

import contextlib
import marshal
import math
import os
import select
import signal
import subprocess
import sys
import threading
from collections.abc import Mapping
from pathlib import Path
from time import monotonic
from typing import Any

import msgspec
import psutil

from harness.hosting.child import host
from harness.hosting.credentials import Redactor
from harness.hosting.environment import agent_environment
from harness.hosting.group import ProcessGroup
from harness.hosting.link import FATAL, MAX_PRINTED, Answer, take_printed
from harness.hosting.machine import allowed_cores, memory_for_agents
from harness.hosting.spec import AgentSpec
from protocol.errors import BadInput, RunFailed

_TICK_MS = 50
_READ_SIZE = 65536
_EXIT_GRACE = 3.0


class Limits(msgspec.Struct, frozen=True, kw_only=True):
    """What one agent process may take."""

    turn_seconds: float = 60
    start_seconds: float = 900
    memory: int | None = None
    """Bytes. By default, most of the memory that is free."""
    threads: int = 1


class _Ended(Exception):
    """The agent gave no answer. The arguments are the status and the cause."""


class AgentProcess:
    """An `AgentLink`. An `attached` agent keeps the terminal and has no time limit, so a debugger can stop in it."""

    def __init__(
        self, spec: AgentSpec, catalog: Path, limits: Limits, environ: Mapping[str, str], *, attached: bool = False
    ) -> None:
        self.printed = bytearray()
        self.touched: list[tuple[str, str]] = []
        self.explains = False
        self.printed_at_start = ""
        self.variables, self._held_back = agent_environment(spec, environ, limits.threads)
        self.redact = Redactor([*spec.secrets, *(self.variables.get(name, "") for name in spec.passed)])
        self._spec, self._catalog, self._attached = spec, catalog, attached
        self._cores = allowed_cores()
        self._group: ProcessGroup | None = None
        self._closed = False
        self._lock = threading.Lock()
        self._children_checked = 0.0
        self._limits = limits
        self._seconds = math.inf if attached else limits.turn_seconds
        self._memory_limit = limits.memory or memory_for_agents()

    def start(self) -> None:
        if self._group is not None and (monotonic() < self._next_check or self._group.main.poll() is None):
            return
        status, value, _ = self._start_once()
        if status == "crash" and "SIGKILL" in value:
            status, value, _ = self._start_once()  # Killed from outside, which says nothing about the agent.
        output = take_printed(self)
        if status == "ok":
            self.explains, self.printed_at_start = value, output
            return
        self.stop()
        label = self._spec.label
        if status == "bad_input":
            raise BadInput(self.redact(f"--agent {label}: {value}"))
        if status == "no_class":
            remedy = f"Try --agent {label.partition(':')[0]}:{value[0]}." if value else "Name it as FILE.py:Class."
            raise RunFailed(f"the agent cannot start: {label} has no class {self._spec.class_name}. {remedy}")
        raise RunFailed(self.redact(f"the agent {label} cannot start.\n{output}{value}".rstrip()))

    def call(self, method: str, *arguments: Any) -> Answer:
        body = marshal.dumps((method, arguments), host.MARSHAL_VERSION)
        seconds = max(self._seconds, self._limits.start_seconds) if method == "start" else self._seconds
        began = monotonic()
        try:
            self._send(len(body).to_bytes(4, "little") + body, began, seconds)
            status, value, spent, news = self._receive(began, seconds)
        except _Ended as ended:
            self.stop()
            return ended.args[0], ended.args[1], monotonic() - began
        if news:
            self._note(news)
        if status in FATAL:
            self.stop()
        return status, value, spent

    def stop(self, grace: float = 0) -> None:
        with self._lock:
            group, self._group = self._group, None
            if group is not None:
                os.close(self._calls)
                group.kill(grace)
                self._drain()
                os.close(self._answers)
                os.close(self._output)

    def close(self, *, wait: bool = False) -> None:
        self._closed = True
        if wait:
            self.stop(_EXIT_GRACE)
            return
        # Another thread may be in a call. It will see the process gone, and close the pipes that it is using.
        with self._lock:
            if self._group is not None:
                self._group.kill()

    def memory(self) -> int:
        return self._group.memory() if self._group else 0

    def share_core(self, together: bool, core: int | None) -> None:
        if sys.platform == "linux" and self._group is not None:
            with contextlib.suppress(OSError, psutil.Error):
                cores = self._cores
                if together:
                    cores = [
                        psutil.Process(threading.get_native_id()).cpu_num()
                        if core is None
                        else cores[core % len(cores)]
                    ]
                os.sched_setaffinity(0, cores)
                os.sched_setaffinity(self._group.main.pid, cores)

    def _start_once(self) -> Answer:
        self.stop()
        with self._lock:
            if self._closed:
                raise RunFailed("the run was stopped.")
            self._spawn()
        spec = self._spec
        setup = {"module": spec.module, "class": spec.class_name, "roots": list(spec.roots), "options": spec.options}
        return self.call("start", {**setup, "catalog": str(self._catalog), "strict": spec.strict, "cores": self._cores})

    def _spawn(self) -> None:
        (calls, self._calls), (self._answers, answers), (self._output, output) = os.pipe(), os.pipe(), os.pipe()
        # Standard output is kept for results, so an attached agent prints to standard error.
        streams = {"stdout": 2} if self._attached else {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output}
        command = [self._spec.python, "-u", "-X", "faulthandler", host.__file__, str(calls), str(answers)]
        try:
            self._group = ProcessGroup(
                command,
                attached=self._attached,
                cwd=self._spec.folder,
                env=self.variables,
                pass_fds=(calls, answers),
                **streams,
            )
        except OSError as error:
            raise RunFailed(f"cannot start {self._spec.python}: {error.strerror}. Check --python.") from None
        finally:
            for descriptor in (calls, answers, output):
                os.close(descriptor)
        os.set_blocking(self._calls, False)
        os.set_blocking(self._output, False)
        self._poll = select.poll()
        self._poll.register(self._answers, select.POLLIN)
        self._poll.register(self._output, select.POLLIN)
        self._next_check = monotonic()

    def _send(self, data: bytes, began: float, seconds: float) -> None:
        while data:
            try:
                data = data[os.write(self._calls, data) :]
            except BlockingIOError:
                writable = select.poll()
                writable.register(self._calls, select.POLLOUT)
                writable.poll(_TICK_MS)
                self._drain()
                self._check(began, seconds)
            except BrokenPipeError:
                raise self._crash() from None

    def _receive(self, began: float, seconds: float) -> tuple[str, object, float, list[tuple[str, str]] | None]:
        data = bytearray()
        if began > self._next_check:
            self._check_memory()
        while True:
            ready = False
            # The agent prints before it answers, so one poll that shows the answer shows its output too.
            for descriptor, _ in self._poll.poll(_TICK_MS):
                if descriptor == self._answers:
                    ready = True
                elif not self._drain():
                    self._poll.unregister(descriptor)
            if not ready:
                self._check(began, seconds)
            elif not (chunk := os.read(self._answers, _READ_SIZE)):
                raise self._crash()
            else:
                data += chunk
                size = int.from_bytes(data[:4], "little")
                if len(data) >= size + 4 or size > 2 * host.MAX_ANSWER_BYTES:
                    try:
                        status, value, spent, news = marshal.loads(data[4:])
                    except (ValueError, EOFError, TypeError):
                        raise _Ended("crash", "the agent wrote to a file descriptor that is not its own") from None
                    return status, value, spent, news

    def _drain(self) -> bool:
        """Take one pipeful of what the agent has printed. False once nothing more can come."""
        try:
            chunk = os.read(self._output, _READ_SIZE)
        except BlockingIOError:
            return True
        # A secret that straddles the limit must be whole when it is redacted.
        self.printed += chunk[: max(0, MAX_PRINTED + self.redact.longest - len(self.printed))]
        return bool(chunk)

    def _check(self, began: float, seconds: float) -> None:
        # The pipe alone cannot tell of a crash: a fork of the agent may be holding it open.
        if self._group is None or (self._group.main.poll() is not None and not self._answer_waits()):
            raise self._crash()
        now = monotonic()
        if now - began > seconds:
            raise _Ended("timeout", f"no answer within {seconds:g} s")
        if now > self._next_check:
            self._check_memory()

    def _answer_waits(self) -> bool:
        return any(fd == self._answers and event & select.POLLIN for fd, event in self._poll.poll(0))

    def _check_memory(self) -> None:
        now = monotonic()
        self._next_check = now + _TICK_MS / 1000
        with_children = now > self._children_checked + 1
        if with_children:
            self._children_checked = now
        if (
            self._group is not None
            and self._group.memory(own_only=True, with_children=with_children) > self._memory_limit
        ):
            raise _Ended("memory", f"the agent took more than {self._memory_limit >> 20} MB (see --max-memory)")

    def _crash(self) -> _Ended:
        code = None
        with contextlib.suppress(subprocess.TimeoutExpired):
            code = self._group.main.wait(1) if self._group else None
        if code is None:
            return _Ended("crash", "the agent closed its pipe")
        if -code in signal.Signals.__members__.values():
            return _Ended("crash", f"the agent's process was killed by {signal.Signals(-code).name}")
        return _Ended("crash", f"the agent's process exited with code {code}")

    def _note(self, news: list[tuple[str, str]]) -> None:
        self.touched += news
        for kind, name in news:
            if kind == "variable" and name in self._held_back:
                raise RunFailed(
                    f"the agent asked for {name}, which looks like a credential and was held back.\n"
                    f"Pass it on with --env {name}, or run without it with --env {name}=."
                )
