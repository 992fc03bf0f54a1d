"""One client's HTTP connection on eventlet."""

import contextlib
import socket
from typing import Any

import eventlet.wsgi

from playhall.serving.streaming import linger
from playhall.serving.upgrade import DROP_BUFFERS

_LINGER_SECONDS = 2.0


class Line(eventlet.wsgi.HttpProtocol):  # type: ignore[misc]
    """eventlet's own, made lighter under a WebSocket and more careful in closing."""

    _body: eventlet.wsgi.Input | None = None

    def get_environ(self) -> dict[str, Any]:
        """For each request."""
        environ: dict[str, Any] = super().get_environ()
        environ[DROP_BUFFERS], self._body = self._drop_buffers, environ["eventlet.input"]
        return environ

    def finish(self) -> None:
        """A client that is refused while still sending must get to read why."""
        body = self._body
        if body and (body.chunked_input or body.position < (body.content_length or 0)):
            with contextlib.suppress(OSError):
                self.connection.shutdown(socket.SHUT_WR)
                linger(self.connection, _LINGER_SECONDS)
        super().finish()

    def _drop_buffers(self) -> None:
        """They would be a quarter of what an idle WebSocket costs."""
        self.rfile.close()
        self.wfile.close()
        self.headers: object = {}  # the environ has them all
