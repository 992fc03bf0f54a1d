"""Plain WebSockets for Flask routes, for a game that has a wire protocol of its own."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Response, request
from prometheus_client import Histogram
from wsproto.frame_protocol import CloseReason

from playhall.cluster.bus import Bus
from playhall.limits import Limits
from playhall.metrics import Metrics
from playhall.refusals import Refusal
from playhall.sockets.heartbeat import start_heartbeat, wants_heartbeat
from playhall.sockets.open_connections import (
    OpenConnection,
    OpenConnections,
    account_ids_of,
    user_of,
)
from playhall.sockets.upgrade import serve_websocket
from playhall.sockets.websocket import PINGS_PER_TIMEOUT, SocketLimits, WebSocket
from playhall.tasks import Tasks

_PING_SECONDS = 20.0


class WebSocketSession:
    """The request's own thread iterates over the messages. Any thread may send or close.

    ``say_why`` may be set, to tell a client in its own protocol why the server is sending it away.
    """

    def __init__(self, websocket: WebSocket, seconds: Histogram, bus: Bus) -> None:
        """Made by ``WebSockets``."""
        self.say_why: Callable[[Refusal], None] = lambda _: None
        self._websocket = websocket
        self._seconds = seconds
        self._bus = bus
        self._is_closed = False

    def __iter__(self) -> Iterator[str | bytes]:
        """Whole messages, until either side closes, or the client falls silent or behind."""
        while not self._is_closed:
            message = self._websocket.receive()
            if message is None or self._is_closed:
                return
            began = time.perf_counter()
            self._bus.catch_up()
            if self._is_closed:  # by what another process has done
                return
            yield message
            self._bus.flush()
            self._seconds.observe(time.perf_counter() - began)

    def send(self, message: str | bytes) -> None:
        """Queue a text or binary message. It never waits or calls back, so hold any lock you like.

        A client that is too far behind is dropped. Once closed, this does nothing.
        """
        self._websocket.send(message)

    def close(self, code: int = CloseReason.NORMAL_CLOSURE, reason: str = "") -> None:
        """Close after what is queued. It never waits, and the first call counts."""
        self._is_closed = True
        self._websocket.close(code, reason)

    def _dismiss(self, reason: Refusal) -> None:
        try:
            self.say_why(reason)
        finally:
            self.close(CloseReason.POLICY_VIOLATION, str(reason.message))

    def _send_heartbeat(self) -> bool:
        self.send(b"")  # a page cannot see the WebSocket's own pings
        return not self._is_closed


class WebSockets:
    """Accepts the plain WebSockets of one app."""

    def __init__(
        self, limits: Limits, tasks: Tasks, metrics: Metrics, bus: Bus, connections: OpenConnections
    ) -> None:
        """``limits`` apply to each socket."""
        self._limits = limits
        self._tasks = tasks
        self._metrics = metrics
        self._connections = connections
        self._bus = bus

    def accept(
        self,
        handler: Callable[[WebSocketSession], None],
        *,
        subprotocols: Sequence[str] = (),
        ping_seconds: float = _PING_SECONDS,
        label: str | None = None,
    ) -> Response:
        """A route's answer: accept the WebSocket, run ``handler``, and close when it returns.

        Any origin may connect. A message over ``limits.message_bytes`` closes with 1009, and an
        exception with 1011. A client is dropped when ``limits.queued_bytes`` wait for it, or after
        three pings with no sign of life. ``label`` names it in the metrics, in place of the route.

        A client with the query ``heartbeat=1`` also gets an empty binary message every 4 seconds.
        """
        label = label or str(request.url_rule)
        seconds = self._metrics.command_seconds.labels(label)
        has_heartbeat = wants_heartbeat(request.environ)
        account_ids, user = account_ids_of(request.environ), user_of(request.environ)

        def run(websocket: WebSocket) -> None:
            websocket.user = user
            session = WebSocketSession(websocket, seconds, self._bus)
            if has_heartbeat:
                start_heartbeat(self._tasks, session._send_heartbeat)
            connection = OpenConnection(account_ids, session._dismiss)
            try:
                with self._metrics.connections.labels(label).track_inprogress():
                    if self._connections.add(connection):
                        handler(session)
            finally:
                self._connections.remove(connection)
                session._is_closed = True

        limits = SocketLimits(
            self._limits.message_bytes,
            self._limits.queued_bytes,
            ping_seconds * PINGS_PER_TIMEOUT,
            pings=True,
        )
        serve = partial(serve_websocket, handler=run, limits=limits, subprotocols=subprotocols)
        return _Upgrade(serve)


class _Upgrade(Response):
    """Flask calls a response as a WSGI application, which lets this one take over the socket."""

    def __init__(self, serve: Callable[[WSGIEnvironment, StartResponse], Iterable[bytes]]) -> None:
        super().__init__(status=101)
        self._serve = serve

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return self._serve(environ, start_response)
