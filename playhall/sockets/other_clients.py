"""What clients written for a Node server expect under ``/socket.io/``, besides the protocol."""

import logging
import time
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Response

log = logging.getLogger(__name__)

_PREFIX = "/socket.io/"
_FILES = ("socket.io.js", "socket.io.min.js", "socket.io.esm.min.js")
_QUIET_SECONDS = 600  # such a client tries again every few seconds


class OtherClients:
    """Serves the browser client, and says why an old one is turned away."""

    def __init__(self, app: Flask, flask_app: WSGIApplication) -> None:
        """``app`` has Socket.IO around it by now, and ``flask_app`` is what that wraps."""
        self._with_sockets = app.wsgi_app
        self._flask_app = flask_app
        self._quiet_until = 0.0

        def send(name: str) -> Response:
            return app.send_static_file(f"vendor/{name}")

        names = ", ".join(f'"{name}"' for name in _FILES)
        app.add_url_rule(f"{_PREFIX}<any({names}):name>", "socketio_client", send)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        """See WSGI."""
        path = environ.get("PATH_INFO", "")
        if path.startswith(_PREFIX):
            if path.removeprefix(_PREFIX) in _FILES:
                return self._flask_app(environ, start_response)
            if "EIO=3" in environ.get("QUERY_STRING", "").split("&"):
                self._warn()
        return self._with_sockets(environ, start_response)

    def _warn(self) -> None:
        if time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + _QUIET_SECONDS
            log.warning(
                "A Socket.IO 2 client (Engine.IO protocol 3) was turned away. It needs "
                "socket.io-client 3 or later, or python-socketio 5; a page can load "
                "/socket.io/socket.io.js from this server."
            )
