"""An agent that is a service: the two methods are `POST /reset` and `POST /respond`."""

import json
import threading
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from time import monotonic

import httpx

from harness.hosting.child.host import MAX_ANSWER_BYTES
from harness.hosting.credentials import Redactor
from harness.hosting.link import Answer
from harness.hosting.spec import AgentSpec
from protocol import jsontext
from protocol.errors import RunFailed
from protocol.reply import TOP_K, contract_breaches, read_reply

MAX_WAIT = 600.0
"""Seconds that one call may spend waiting out rate limits."""

_CONNECT_TRIES = 4
_CONNECT_SECONDS = 10.0
_GATEWAY_ERRORS = (502, 503, 504)
_SET_UP_ERRORS = (401, 403, 405, 407)
_TLS = httpx.create_ssl_context()  # Loading the certificates takes 20 ms, so all workers share one context.


class Outage(RunFailed):
    """The service cannot be reached. That is never a score."""


class AgentService:
    """An `AgentLink`. A request is sent again only when the service has said that it did not process it."""

    def __init__(self, spec: AgentSpec, turn_seconds: float) -> None:
        self.printed = bytearray()
        self.touched: list[tuple[str, str]] = []
        self.explains = False
        self.printed_at_start = ""
        self.variables: dict[str, str] = {}
        self.redact = Redactor(spec.secrets)
        self._spec, self._seconds = spec, turn_seconds
        self._url = httpx.URL(spec.url or "")
        self._closed = threading.Event()
        self._client = httpx.Client(
            headers={"Content-Type": "application/json", "Accept-Encoding": "identity", **spec.headers},
            timeout=httpx.Timeout(turn_seconds, connect=_CONNECT_SECONDS),
            # Servers drop idle connections after a few seconds, and a request that meets that cannot be repeated.
            limits=httpx.Limits(keepalive_expiry=1),
            verify=_TLS,
            trust_env=self._url.host not in ("localhost", "127.0.0.1", "::1"),
        )

    def version(self) -> str | None:
        """What `GET /version` declares, as `{"version": ...}`. None if it declares nothing."""
        try:
            response, body, _ = self._request("GET", "version", None)
            declared = jsontext.loads(body).get("version") if response.is_success else None
        except (ValueError, AttributeError, RecursionError, httpx.TimeoutException):
            return None
        return self.redact(str(declared))[:200] if declared else None

    def call(self, method: str, *arguments: object) -> Answer:
        if method == "reset":
            fields = {"session_id": arguments[0], "user_profile": jsontext.loads(str(arguments[1]))}
        else:
            fields = dict(zip(("session_id", "user_message", "turn", "top_k"), (*arguments, TOP_K), strict=True))
        try:
            response, body, seconds = self._request("POST", method, json.dumps(fields).encode())
        except httpx.TimeoutException:
            self._confirm_alive()
            return "timeout", f"no answer within {self._seconds:g} s", self._seconds
        status = response.status_code
        if status in _GATEWAY_ERRORS:
            raise self._outage(f"/{method} answered {status}")
        if status in _SET_UP_ERRORS or response.is_redirect or (status == 404 and method == "reset"):
            raise RunFailed(f"{self._spec.label} answered {status} to POST /{method}. Check the URL and --header.")
        if not response.is_success:
            return "exception", f"{body.decode(errors='replace')}\nHTTP {status} from /{method}", seconds
        return ("ok", None, seconds) if method == "reset" else (*self._read(body), seconds)

    def start(self) -> None:
        """A service is started by its owner."""

    def stop(self) -> None:
        """A service keeps its own state."""

    def close(self, *, wait: bool = False) -> None:
        self._closed.set()
        self._client.close()

    def memory(self) -> int:
        return 0

    def share_core(self, together: bool, core: int | None) -> None:
        """A service has no process here."""

    def _read(self, body: bytes) -> tuple[str, object]:
        if len(body) > MAX_ANSWER_BYTES:
            return "invalid_reply", f"the reply is over the limit of {MAX_ANSWER_BYTES >> 20} MiB"
        try:
            raw = jsontext.loads(body)
            reply = read_reply(raw)
        except (ValueError, RecursionError):
            return "invalid_reply", "the reply is not JSON"
        if self._spec.strict:
            self.touched += [("contract", breach) for breach in contract_breaches(raw)]
        return ("ok", reply) if reply is not None else ("invalid_reply", contract_breaches(raw)[0])

    def _request(self, verb: str, path: str, content: bytes | None) -> tuple[httpx.Response, bytes, float]:
        """Waiting for a rate limit or a connection counts as neither latency nor time-out."""
        waited, tries = 0.0, 0
        while True:
            pause = min(0.25 * 2**tries, 30)
            tries += 1
            try:
                response, body, seconds = self._exchange(verb, path, content)
            except (httpx.ConnectError, httpx.ConnectTimeout) as error:
                if tries >= _CONNECT_TRIES:
                    raise self._outage(str(error)) from None
            except httpx.TimeoutException:
                raise
            except httpx.HTTPError as error:
                raise self._outage(str(error) or type(error).__name__) from None
            else:
                asked = _retry_after(response)
                if response.status_code != 429 and (response.status_code != 503 or asked is None):
                    return response, body, seconds
                pause = max(asked, 0.05) if asked is not None else pause
            waited += pause
            if waited > MAX_WAIT:
                raise self._outage(f"it asks for a wait of more than {MAX_WAIT:g} s")
            if self._closed.wait(pause):
                raise RunFailed("the run was stopped.")

    def _exchange(self, verb: str, path: str, content: bytes | None) -> tuple[httpx.Response, bytes, float]:
        url = self._url.copy_with(path=f"{self._url.path.rstrip('/')}/{path}")
        began, body = monotonic(), bytearray()
        with self._client.stream(verb, url, content=content) as response:
            for chunk in response.iter_bytes():
                body += chunk
                if monotonic() - began > self._seconds:
                    raise httpx.ReadTimeout("the reply trickles")
                if len(body) > MAX_ANSWER_BYTES:
                    break
        return response, bytes(body), monotonic() - began

    def _confirm_alive(self) -> None:
        """One slow turn is the agent's fault. A service that answers nothing at all is down."""
        try:
            self._client.get(
                self._url.copy_with(path=f"{self._url.path.rstrip('/')}/version"), timeout=_CONNECT_SECONDS
            )
        except httpx.HTTPError:
            raise self._outage("it has stopped answering") from None

    def _outage(self, cause: str) -> Outage:
        return Outage(self.redact(f"the service at {self._spec.label} is down: {cause}. An outage is not scored."))


def _retry_after(response: httpx.Response) -> float | None:
    text = response.headers.get("Retry-After", "")
    if text.replace(".", "", 1).isdecimal():
        return float(text)
    try:
        return (parsedate_to_datetime(text) - datetime.now(UTC)).total_seconds()
    except (ValueError, TypeError):
        return None
