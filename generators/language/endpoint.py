"""Completions from an OpenAI-compatible endpoint, kept on disk so that runs repeat."""

import json
import os
import sqlite3
import time
from contextlib import closing
from functools import cache
from hashlib import sha256
from typing import TYPE_CHECKING, Annotated
from urllib.parse import urlsplit

import msgspec

from protocol.cache import cache_folder
from protocol.errors import RunFailed

if TYPE_CHECKING:
    import httpx

MAX_TOKENS = 1024

_BUSY = (429, 503)
_TRIES = 4
_LONGEST_WAIT = 30
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class Endpoint(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A voice file's settings. `url` may hold a password: show and hash only `address`."""

    url: str
    model: Annotated[str, msgspec.Meta(min_length=1)]
    key_env: str = ""
    """The name of the environment variable that holds the API key."""
    style: str = "an ordinary shopper typing in a chat"
    timeout: Annotated[float, msgspec.Meta(gt=0, le=3600)] = 120

    @property
    def address(self) -> str:
        """The URL without user, password and query."""
        parts = urlsplit(self.url)
        return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path.rstrip('/')}"

    def complete(self, instruction: str, text: str, seed: int) -> str:
        """The first answer that any worker stored for this request. Raises `RunFailed`."""
        messages = [{"role": "system", "content": instruction}, {"role": "user", "content": text}]
        body = json.dumps(
            {"model": self.model, "messages": messages, "temperature": 0.8, "seed": seed, "max_tokens": MAX_TOKENS}
        )
        key = sha256(f"{self.address}\0{body}".encode(errors="surrogatepass")).hexdigest()
        path = cache_folder() / "voices.sqlite"
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(path, timeout=60, isolation_level=None)) as store:
                store.execute("CREATE TABLE IF NOT EXISTS answers (key TEXT PRIMARY KEY, answer TEXT NOT NULL)")
                while not (rows := store.execute("SELECT answer FROM answers WHERE key = ?", (key,)).fetchall()):
                    store.execute("INSERT OR IGNORE INTO answers VALUES (?, ?)", (key, json.dumps(self._ask(body))))
        except (OSError, sqlite3.Error) as error:
            remedy = "Delete it if it is damaged, or set FOOTFALL_CACHE to a folder that can be written."
            raise RunFailed(f"{path}: the voice's cache cannot be used ({error}).\n{remedy}") from None
        return str(json.loads(rows[0][0]))

    def _ask(self, body: str) -> str:
        response = self._post(body)
        if response.status_code != 200:
            raise self._failure(f"answered HTTP {response.status_code}")
        try:
            answer = response.json()["choices"][0]["message"]["content"]
        except (ValueError, LookupError, TypeError, RecursionError):
            answer = None
        if not (isinstance(answer, str) and answer.strip()):
            raise self._failure("sent no chat completion")
        return answer

    def _post(self, body: str) -> "httpx.Response":
        """Waits out a rate limit. An error's own text is never shown, since it can quote the URL or the key."""
        import httpx

        headers = {"Content-Type": "application/json"}
        if self.key_env:
            if not (key := os.environ.get(self.key_env, "").strip()):
                raise self._failure(f"needs a key, and the variable {self.key_env} is not set")
            headers["Authorization"] = f"Bearer {key}"
        parts = urlsplit(self.url)
        url = parts._replace(path=f"{parts.path.rstrip('/').removesuffix('/chat/completions')}/chat/completions")
        client = _client(proxied=parts.hostname not in _LOOPBACK)
        for attempt in range(1, _TRIES + 1):
            try:
                response = client.post(url.geturl(), content=body, headers=headers, timeout=self.timeout)
            except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
                raise self._failure(f"could not be reached ({type(error).__name__})") from None
            if response.status_code not in _BUSY or attempt == _TRIES:
                break
            wait = response.headers.get("Retry-After", "")
            time.sleep(min(float(wait) if wait.isdecimal() else 2**attempt, _LONGEST_WAIT))
        return response

    def _failure(self, what: str) -> RunFailed:
        return RunFailed(
            f"the voice {self.model} at {self.address} {what}.\n"
            "Check the server and the voice file, then resume the run. The wordings so far are cached."
        )


@cache
def _client(*, proxied: bool) -> "httpx.Client":
    import httpx

    return httpx.Client(trust_env=proxied)
