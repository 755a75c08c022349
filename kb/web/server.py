"""Listening on loopback."""

import os
import socket
from contextlib import suppress

import uvicorn

from kb.errors import KbError
from kb.knowledge_base import KnowledgeBase
from kb.web.app import LOOPBACK, create_app


def run(base: KnowledgeBase, port: int) -> None:
    """Print the address once requests to it will be answered, then serve."""
    with _listen(port) as listener, suppress(KeyboardInterrupt):
        # asyncio does this only for sockets that it made; without it, each small reply waits 40 ms.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        base.query("sectors")  # with nothing to serve, fail here rather than in the browser
        url = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
        print(f"The explorer is at {url} and the API at {url}docs\nCtrl-C stops it.", flush=True)
        uvicorn.Server(uvicorn.Config(create_app(base), log_level="warning", ws="none")).run([listener])


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno else error
        raise KbError(f"Cannot listen on port {port}: {reason}. Choose another with --port.") from None
