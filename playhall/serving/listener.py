"""The listening socket, on eventlet."""

import errno
import logging
import math
import socket
import sys
import time
from typing import Any

import eventlet

from playhall.serving.pacing import share_after
from playhall.settings import StartupError

log = logging.getLogger(__name__)

_BACKLOG = 4096
_AIRPLAY_PORTS = {5000, 7000}
_RETRY_SECONDS = 0.05
_LOG_SECONDS = 10.0
# These concern one client, so the next need not wait.
_CLIENT_LEFT = {errno.ECONNABORTED, errno.ECONNRESET, errno.ENOTCONN}


class Listener:
    """What eventlet's server needs of a socket. It would stop for good at ``accept``'s error."""

    def __init__(self, host: str, port: int) -> None:
        """Listen, or stop the start."""
        self.family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            self._socket: socket.socket = eventlet.listen(
                (host, port), self.family, backlog=_BACKLOG, reuse_port=False
            )
        except OSError as error:
            raise StartupError(
                f"Cannot listen on {host}:{port}: {error.strerror}. {_advice(error, port)}"
            ) from error
        self.getsockname = self._socket.getsockname
        self.close = self._socket.close
        self._logged_at = -math.inf
        self._share = 0

    def accept(self) -> tuple[socket.socket, Any]:
        """The next client, however many tries that takes. Most of a crowd waits in the backlog."""
        if not self._share:
            paused_at = time.monotonic()
            eventlet.sleep(0)
            self._share = share_after(time.monotonic() - paused_at)
        self._share -= 1
        while True:
            try:
                return self._socket.accept()
            except OSError as error:
                if self._socket.fileno() < 0:
                    raise
                if time.monotonic() - self._logged_at >= _LOG_SECONDS:
                    self._logged_at = time.monotonic()
                    log.warning("Could not accept a connection, and will try again: %s", error)
                eventlet.sleep(0 if error.errno in _CLIENT_LEFT else _RETRY_SECONDS)


def _advice(error: OSError, port: int) -> str:
    if error.errno not in {errno.EADDRINUSE, errno.EACCES}:
        return "Choose another host, as in `--host 0.0.0.0` or `make run HOST=0.0.0.0`."
    other = 8001 if port == 8000 else 8000
    advice = f"Choose another port, as in `--port {other}` or `make run PORT={other}`."
    is_airplay = sys.platform == "darwin" and port in _AIRPLAY_PORTS
    return f"On macOS, AirPlay Receiver holds this port. {advice}" if is_airplay else advice
