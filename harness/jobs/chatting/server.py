"""Serves a chat's page from a thread, on loopback."""

import os
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn

from harness.jobs.chat import Chat
from harness.jobs.chatting.app import build_app
from protocol.errors import BadInput

_LOOPBACK = "127.0.0.1"
_STOP_SECONDS = 2


def listen(port: int = 0) -> socket.socket:
    """A socket for `serving`. Port 0 is any free one."""
    try:
        return socket.create_server((_LOOPBACK, port))
    except OSError as error:
        cause = os.strerror(error.errno or 0).lower()
        raise BadInput(f"--port {port} cannot be used: {cause}. Choose another, or leave it out.") from None


@contextmanager
def serving(chat: Chat, listener: socket.socket) -> Iterator[str]:
    """The page's URL, which answers until the block ends. That closes the chat too."""
    port = listener.getsockname()[1]
    config = uvicorn.Config(
        build_app(chat, port), log_config=None, lifespan="off", ws="none", proxy_headers=False, server_header=False
    )
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=([listener],), name="footfall-chat", daemon=True)
    thread.start()
    try:
        yield f"http://{_LOOPBACK}:{port}/"
    finally:
        server.should_exit = True
        chat.close()  # The server waits for a turn that is under way, and this ends it.
        thread.join(_STOP_SECONDS)
