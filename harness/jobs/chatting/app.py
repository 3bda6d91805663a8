"""What the page can ask for. An agent plays one session at a time, so every tab shows the same conversation."""

import os
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from harness.jobs.chat import MAX_MESSAGE, Chat
from harness.jobs.chatting.guard import Guard
from harness.jobs.chatting.turn import Turn, layout_of, offer_of, texts_in
from harness.play.budget import CapReached
from protocol import jsontext
from protocol.errors import BadInput, FootfallError

MAX_BODY = 256 * 1024
"""Bytes: the longest message, with every character escaped."""

_STATIC = Path(__file__).with_name("static")
_FILES = {
    "/": (_STATIC / "chat.html", "text/html"),
    "/icon.svg": (_STATIC / "icon.svg", "image/svg+xml"),
    "/frame.css": (Path(__file__).parents[2] / "report" / "static" / "frame.css", "text/css"),
    **{f"/{path.name}": (path, "text/css") for path in _STATIC.glob("*.css")},
    **{f"/{path.name}": (path, "text/javascript") for path in _STATIC.glob("*.js")},
}


class _Said(msgspec.Struct):
    message: str
    seen: str | None = None
    """The `revision` that the tab shows."""


class _Room:
    """The chat as the tabs share it. A tab that is behind may not speak: it would be answering something else."""

    def __init__(self, chat: Chat) -> None:
        self._chat, self._lock, self._token = chat, threading.Lock(), os.urandom(4).hex()

    def show(self, body: bytes) -> Response:
        with self._lock:
            return self._state()

    def new(self, body: bytes) -> Response:
        with self._lock:
            self._chat.new()
            return self._state()

    def say(self, body: bytes) -> Response:
        try:
            said = msgspec.convert(jsontext.loads(body), _Said)
        except (ValueError, RecursionError):
            return PlainTextResponse('Send {"message": "..."}.', 400)
        with self._lock:
            if said.seen not in (None, self._revision()):
                return PlainTextResponse("The conversation has moved on in another tab. Read it, and send again.", 409)
            try:
                turn = self._chat.say(said.message)
            except FootfallError as error:
                status = 400 if isinstance(error, BadInput) else 429 if isinstance(error, CapReached) else 502
                return PlainTextResponse(_sentence(str(error)).encode(errors="backslashreplace"), status)
            self._chat.explain()
            return _json(revision=self._revision(), turn=self._shown(turn))

    def _revision(self) -> str:
        return f"{self._token}.{self._chat.conversation}.{len(self._chat.turns)}"

    def _state(self) -> Response:
        chat = self._chat
        return _json(
            agent=chat.agent,
            catalog=chat.catalog.name,
            products=len(chat.catalog.listings),
            explains=chat.explains or any(turn.explain for turn in chat.turns),
            max_message=MAX_MESSAGE,
            revision=self._revision(),
            turns=list(map(self._shown, chat.turns)),
        )

    def _shown(self, turn: Turn) -> dict[str, Any]:
        listings = self._chat.catalog.listings
        titles = [(id, offer_of(listings[id]).title) for id in listings.keys() & texts_in(turn.explain)]
        return {**msgspec.structs.asdict(turn), "layout": layout_of(turn), "titles": titles}


def build_app(chat: Chat, port: int) -> ASGIApp:
    """The page, its files and its three calls, for requests addressed to this loopback port."""
    room = _Room(chat)
    routes = [
        *(Route(address, _file) for address in _FILES),
        _route("GET", "/api/conversation", room.show),
        _route("POST", "/api/say", room.say),
        _route("POST", "/api/new", room.new),
    ]
    return Guard(Starlette(routes=routes, max_body_size=MAX_BODY), port)


def _route(method: str, address: str, answer: Callable[[bytes], Response]) -> Route:
    async def endpoint(request: Request) -> Response:
        try:
            return await run_in_threadpool(answer, await request.body())
        except ClientDisconnect:
            return Response(status_code=400)

    return Route(address, endpoint, methods=[method])


async def _file(request: Request) -> Response:
    path, kind = _FILES[request.scope["path"]]
    return Response(path.read_bytes(), media_type=kind)


def _json(**fields: object) -> Response:
    return Response(jsontext.dumps(fields), media_type="application/json")


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
