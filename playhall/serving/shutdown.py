"""Stops the production server, closing each client in a way that makes it reconnect."""

import time
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import eventlet
import orjson

from playhall.lifecycle import Lifecycle
from playhall.refusals import Code
from playhall.serving.listener import Listener
from playhall.sockets.upgrade import OPEN_WEBSOCKETS
from playhall.sockets.websocket import RESTARTING, WebSocket

_GRACE_SECONDS = 3.0
_POLL_SECONDS = 0.02
_REFUSAL = orjson.dumps({"code": Code.UNAVAILABLE, "message": RESTARTING[1]})


class GracefulShutdown:
    """The WSGI application that the server calls."""

    def __init__(self, app: WSGIApplication, lifecycle: Lifecycle) -> None:
        """Pass requests on to ``app``, until ``run``."""
        self._app = app
        self._lifecycle = lifecycle
        self._websockets: set[WebSocket] = set()
        self._is_closing = False

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        """Once closing, refuse a request that was already on its way."""
        if self._is_closing:
            headers = {"Content-Type": "application/json", "Access-Control-Allow-Origin": "*"}
            start_response("503 Service Unavailable", list(headers.items()))
            return [_REFUSAL]
        environ[OPEN_WEBSOCKETS] = self._websockets
        return self._app(environ, start_response)

    def run(self, server: Any, listener: Listener) -> None:
        """Stop accepting, end every socket, and give running requests a moment to finish."""
        self._is_closing = True
        server.kill()  # it closes idle connections, and lives until the others have ended
        listener.close()
        deadline = time.monotonic() + _GRACE_SECONDS
        # Repeatedly, since a running request may yet become a socket.
        while True:
            for websocket in list(self._websockets):
                websocket.close(*RESTARTING)
            self._lifecycle.stop()
            eventlet.sleep(_POLL_SECONDS)
            if (server.dead and not self._websockets) or time.monotonic() > deadline:
                return
