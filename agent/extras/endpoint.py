"""One structured question to an OpenAI-compatible chat endpoint, such as Ollama's or llama.cpp's."""

import os
import time
from typing import Annotated, Any

import httpx
import msgspec

from protocol.errors import BadInput
from protocol.jsontext import dumps

MAX_ANSWER_BYTES = 1 << 20
MAX_TIMEOUT = 3600

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_Count = Annotated[int, msgspec.Meta(ge=0)]


class Unanswered(Exception):
    """Why there is no usable answer. The text never quotes the server, which may echo the key."""


class Usage(msgspec.Struct):
    prompt_tokens: _Count = 0
    completion_tokens: _Count = 0


class _Message(msgspec.Struct):
    content: str | None = None


class _Choice(msgspec.Struct):
    message: _Message


class _Completion(msgspec.Struct):
    choices: Annotated[list[_Choice], msgspec.Meta(min_length=1)]
    usage: Usage | None = None


class Endpoint:
    """Raises `BadInput` for a bad option. It follows no redirect, so the key goes to this address alone."""

    def __init__(self, url: str, *, model: str, key_variable: str | None, timeout: float) -> None:
        if type(timeout) not in (int, float) or not 0 < timeout <= MAX_TIMEOUT:
            raise BadInput(f"llm_timeout must be a number of seconds above 0 and up to {MAX_TIMEOUT}.")
        self._url = _completions_url(url)
        self._model = str(model)
        self._timeout = timeout
        headers = {"Content-Type": "application/json", **_authorization(key_variable)}
        self._client = httpx.Client(headers=headers, timeout=timeout, trust_env=self._url.host not in _LOOPBACK)

    def ask(self, instruction: str, question: str, schema: dict[str, Any], max_tokens: int) -> tuple[str, Usage]:
        """The model's text at temperature 0, and what it cost. Raises `Unanswered`."""
        body = {
            "model": self._model,
            "messages": [{"role": "system", "content": instruction}, {"role": "user", "content": question}],
            "temperature": 0,
            "max_tokens": max_tokens,
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "answer", "strict": True, "schema": schema},
            },
        }
        try:
            completion = msgspec.json.decode(self._post(dumps(body)), type=_Completion)
        except httpx.TimeoutException:
            raise Unanswered(f"no answer within {self._timeout:g} s") from None
        except httpx.HTTPError as error:
            raise Unanswered(f"the request failed ({type(error).__name__})") from None
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            raise Unanswered("the answer is not a chat completion") from None
        return completion.choices[0].message.content or "", completion.usage or Usage()

    def _post(self, body: bytes) -> bytearray:
        deadline = time.monotonic() + self._timeout
        answer = bytearray()
        with self._client.stream("POST", self._url, content=body) as response:
            if response.status_code != httpx.codes.OK:
                raise Unanswered(f"the server answered HTTP {response.status_code}")
            for piece in response.iter_bytes():
                answer += piece
                # The client's own time-out starts again with every byte.
                if time.monotonic() > deadline:
                    raise httpx.ReadTimeout("too slow")
                if len(answer) > MAX_ANSWER_BYTES:
                    raise Unanswered(f"the answer is over {MAX_ANSWER_BYTES:,} bytes")
        return answer


def _completions_url(given: str) -> httpx.URL:
    try:
        url = httpx.URL(str(given))
    except (httpx.InvalidURL, UnicodeError):
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.host:
        raise BadInput("llm must be the base URL of an OpenAI-compatible server, such as http://127.0.0.1:11434/v1.")
    if url.userinfo or url.query:
        raise BadInput("llm must hold no password or query. Put the key in a variable, and name it in llm_key_env.")
    base = url.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
    return url.copy_with(path=f"{base}/chat/completions")


def _authorization(variable: str | None) -> dict[str, str]:
    if variable is None:
        return {}
    # Neither message repeats the option, in case it was given the key itself.
    key = os.environ.get(variable, "").strip() if isinstance(variable, str) and variable.isidentifier() else ""
    if not key:
        raise BadInput("llm_key_env must be the name of a variable that holds the key. Set it, and pass --env NAME.")
    if not (key.isascii() and key.isprintable()):
        raise BadInput("The variable that llm_key_env names holds characters that no key has. Check its value.")
    return {"Authorization": f"Bearer {key}"}
