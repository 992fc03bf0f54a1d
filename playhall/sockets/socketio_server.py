"""The Socket.IO server. No other module uses the private parts of its libraries.

They serve the handshake and polling. A WebSocket is served by a loop of ours: theirs has a thread
for each ping and two layers of packet objects, and cannot share a frame among its readers.
``eio_sid`` is Engine.IO's id for a client, under which it has a ``sid`` in each namespace.
"""

import contextlib
import logging
import queue
import re
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any
from urllib.parse import parse_qs
from wsgiref.types import WSGIApplication, WSGIEnvironment

import engineio.exceptions
import engineio.packet
import engineio.socket
import flask_socketio
import orjson
import socketio.packet
from flask import Flask
from wsproto.frame_protocol import CloseReason

from playhall.languages import Catalogs, known_language
from playhall.limits import Limits
from playhall.refusals import Code, Refusal, as_refusal
from playhall.shares import Quota
from playhall.slices import wait_turn
from playhall.sockets.engineio_queues import PollingAdapter
from playhall.sockets.frames import TEXT, frame
from playhall.sockets.heartbeat import drop_silent_clients, start_heartbeat, wants_heartbeat
from playhall.sockets.multicast import Multicast
from playhall.sockets.open_connections import (
    OpenConnection,
    OpenConnections,
    account_ids_of,
    address_of,
)
from playhall.sockets.other_clients import OtherClients
from playhall.sockets.packets import (
    INCOMING,
    PIECE_LENGTH,
    Packet,
    as_incoming,
    packet_class,
    read_body,
)
from playhall.sockets.polling_posts import receive_post
from playhall.sockets.socketio_manager import Manager
from playhall.sockets.transport import SendAll
from playhall.sockets.upgrade import Reader, serve_websocket
from playhall.sockets.websocket import SocketLimits, WebSocket
from playhall.tasks import Tasks

# Raised on a namespace once the client has been told that it is connected.
CONNECTED = "connected"

_PING_SECONDS = 20
_QUERY_LENGTH = 4096
_QUOTA_KEY = "playhall.quota-key"  # in a handshake's environ, until its session has an id
_FULL = orjson.dumps(
    {"code": Code.UNAVAILABLE, "message": "This server is full. Try again in a moment."}
)
_ENGINEIO_PACKET = re.compile(r"[0-6](\d|probe$|$)")
_EVENT = re.compile(r"42(?:(/\w+),)?(0|[1-9][0-9]{0,14})?(?=\[)", re.ASCII)


class SocketIoServer:
    """A ``Transport``. ``extension`` is Flask-SocketIO.

    ``admit`` gets the environ, the namespace and the ``auth`` of every connection, before the
    namespace itself does, and may refuse it.
    """

    def __init__(
        self,
        app: Flask,
        limits: Limits,
        tasks: Tasks,
        async_mode: str,
        connections: OpenConnections,
        catalogs: Catalogs,
    ) -> None:
        """Serve ``/socket.io/`` on ``app``."""
        self.admit: Callable[[WSGIEnvironment, str, object], None] = lambda *_: None
        self._connections = connections
        self._catalogs = catalogs
        self._joined: dict[str, dict[str, OpenConnection]] = {}  # by eio_sid, then by namespace
        self._limits = limits
        self._tasks = tasks
        self._websockets: dict[str, WebSocket] = {}
        self._with_heartbeat: set[str] = set()
        self._quota = Quota(limits.connections)
        self._quota_keys: dict[str, object] = {}
        # Reading a little too much lets us refuse it by name, and keep the connection.
        self._socket_limits = SocketLimits(
            2 * limits.message_bytes, limits.queued_bytes, 3 * _PING_SECONDS, deflates=True
        )
        engineio.socket.Socket.handle_post_request = receive_post
        flask_app = app.wsgi_app
        self.extension = flask_socketio.SocketIO(
            app,
            async_mode=async_mode,
            async_handlers=False,  # or one client's events overtake each other
            client_manager=Manager(),
            cors_allowed_origins="*",
            ping_interval=_PING_SECONDS,
            ping_timeout=_PING_SECONDS,
            max_http_buffer_size=self._socket_limits.message_bytes,
            serializer=packet_class(limits),
            logger=_library_log(),
            engineio_logger=_library_log(),
        )
        app.wsgi_app = OtherClients(app, flask_app)  # type: ignore[method-assign]
        server = self._server = self.extension.server
        eio = self._eio = server.eio
        eio._async = eio._async | {
            "websocket": self._websocket_app,
            "queue": partial(PollingAdapter, limits.queued_bytes),
            "queue_empty": queue.Empty,
        }
        eio._service_task = partial(drop_silent_clients, eio)
        eio._handle_connect = partial(self._handshake, eio._handle_connect)
        eio.handlers["connect"] = partial(self._open, eio.handlers["connect"])
        eio.handlers["disconnect"] = partial(self._close, eio.handlers["disconnect"])
        server._handle_connect = partial(self._connect_namespace, server._handle_connect)
        server._handle_event_internal = partial(self._handle_polled, server._handle_event_internal)

    def eio_sid(self, sid: str, namespace: str) -> str:
        """That of the client which has ``sid``."""
        return str(self._server.manager.eio_sid_from_sid(sid, namespace))

    def send(self, eio_sid: str, packet: Packet, more: bool = False) -> bool:
        """See ``Transport``. Finding the client gone may run its disconnect handlers here."""
        is_in_pieces = len(packet.wire) > PIECE_LENGTH and eio_sid in self._with_heartbeat
        if not is_in_pieces and (websocket := self._websockets.get(eio_sid)):
            deflate = websocket.deflates
            data = packet.frames[deflate] or packet.frame(deflate)
            if not more:
                return websocket.write(data)
            websocket.write_soon(data)
            return True
        with contextlib.suppress(engineio.exceptions.SocketIsClosedError):
            self._server._send_eio_packet(eio_sid, packet)
        return True

    def sender_for(self, eio_sids: Sequence[str]) -> SendAll:
        """See ``Transport``."""
        return Multicast(eio_sids, self._websockets, self._with_heartbeat, self.send).send

    def batch_reads(self, eio_sid: str, is_batched: bool) -> None:
        """See ``Transport``."""
        if websocket := self._websockets.get(eio_sid):
            websocket.batch_reads(is_batched=is_batched)

    def backlog(self, eio_sid: str) -> int:
        """See ``Transport``."""
        if websocket := self._websockets.get(eio_sid):
            return websocket.backlog
        socket = self._eio.sockets.get(eio_sid)
        return int(socket.queue.size) if socket else 0

    def disconnect(self, sid: str, namespace: str) -> None:
        """See ``Transport``. Clients do not reconnect from this."""
        with contextlib.suppress(engineio.exceptions.SocketIsClosedError):
            self._server.disconnect(sid, namespace)

    def end_polls(self) -> None:
        """Break each polling session. After a CLOSE packet, Python's client would not come back."""
        for socket in list(self._eio.sockets.values()):
            if not socket.upgraded and not socket.closing:
                _send_noop(socket)
                socket.close(wait=False, abort=True)

    def _handshake(self, original: Any, environ: WSGIEnvironment, *arguments: object) -> object:
        """A polling session outlasts its requests, so counting connections does not bound it."""
        key = environ[_QUOTA_KEY] = object()
        if self._quota.take(key, environ.get("REMOTE_ADDR")):
            return original(environ, *arguments)
        return {
            "status": "503 Service Unavailable",
            "headers": [("Content-Type", "application/json")],
            "response": _FULL,
        }

    def _open(self, original: Any, eio_sid: str, environ: WSGIEnvironment) -> object:
        self._quota_keys[eio_sid] = environ.pop(_QUOTA_KEY)
        socket = self._eio.sockets[eio_sid]
        socket.user = address_of(environ)
        socket.schedule_ping = partial(self._schedule_ping, eio_sid)
        if wants_heartbeat(environ):
            self._with_heartbeat.add(eio_sid)
            socket.queue.has_heartbeat = True
            start_heartbeat(self._tasks, partial(self._send_heartbeat, eio_sid))
        # The session keeps it, and must not keep the request's buffers and handler as well.
        kept = {
            key: value
            for key, value in environ.items()
            if isinstance(value, str) or key == "flask.app"
        }
        return original(eio_sid, kept)

    def _close(self, original: Any, eio_sid: str, reason: str) -> None:
        self._quota.release(self._quota_keys.pop(eio_sid, None))
        self._with_heartbeat.discard(eio_sid)
        original(eio_sid, reason)
        self._connections.remove(*self._joined.pop(eio_sid, {}).values())

    def _connect_namespace(self, original: Any, eio_sid: str, path: str | None, auth: Any) -> None:
        """What a connect handler emits arrives before CONNECT, too early for some clients."""
        wait_turn()
        manager, path = self._server.manager, path or "/"
        is_repeated = manager.sid_from_eio_sid(eio_sid, path) is not None
        environ = self._server.environ.get(eio_sid)
        if environ is None:  # it has gone
            return
        if not is_repeated and path in self._joined.get(eio_sid, ()):
            account_ids_of(environ, path).clear()  # of an earlier connection to this namespace
        if isinstance(auth, dict) and eio_sid not in self._joined:
            _take_query(environ, auth.get("query"))
        try:
            self.admit(environ, path, auth)
        except Exception as error:  # noqa: BLE001
            reason = self._explain(as_refusal(error, "Admitting a connection"), environ)
            data = {"message": reason["message"], "data": reason}
            self._send_packet(eio_sid, socketio.packet.CONNECT_ERROR, path, data)
            return
        original(eio_sid, path, auth)
        sid = manager.sid_from_eio_sid(eio_sid, path)
        if sid is not None and not is_repeated and self._record(eio_sid, sid, path, environ):
            self._server._trigger_event(CONNECTED, path, sid)

    def _record(self, eio_sid: str, sid: str, path: str, environ: WSGIEnvironment) -> bool:
        """See ``OpenConnections.add``."""

        def dismiss(reason: Refusal) -> None:
            if self._server.manager.is_connected(sid, path):
                event = ["error", self._explain(reason, environ)]
                self._send_packet(eio_sid, socketio.packet.EVENT, path, event)
                self.disconnect(sid, path)

        joined = self._joined.setdefault(eio_sid, {})
        if path in joined:
            self._connections.remove(joined[path])
        joined[path] = OpenConnection(account_ids_of(environ, path), dismiss)
        if account_ids := joined[path].account_ids:
            for each in filter(
                None, (self._eio.sockets.get(eio_sid), self._websockets.get(eio_sid))
            ):
                each.user = min(account_ids)
        may_stay = self._connections.add(joined[path])
        if eio_sid not in self._server.environ:  # it closed meanwhile
            self._joined.pop(eio_sid, None)
            self._connections.remove(*joined.values())
        return may_stay

    def _explain(self, refusal: Refusal, environ: WSGIEnvironment) -> dict[str, object]:
        [asked, *_] = parse_qs(environ.get("QUERY_STRING", "")).get("lang", [""])
        return self._catalogs.explain(refusal, known_language(asked))

    def _send_packet(self, eio_sid: str, kind: int, path: str, data: object) -> None:
        with contextlib.suppress(engineio.exceptions.SocketIsClosedError):
            self._server._send_packet(eio_sid, self._server.packet_class(kind, data, path))

    def _live_socket(self, eio_sid: str) -> Any:
        """Timers keep an id in place of the socket, so that a closed one is freed at once."""
        socket = self._eio.sockets.get(eio_sid)
        return None if socket is None or socket.closing else socket

    def _send_heartbeat(self, eio_sid: str) -> bool:
        if socket := self._live_socket(eio_sid):
            _send_noop(socket)
        return socket is not None

    def _schedule_ping(self, eio_sid: str) -> None:
        if (socket := self._live_socket(eio_sid)) and socket.last_ping:
            socket.last_ping = None
            self._tasks.after(self._eio.ping_interval, partial(self._ping, eio_sid))

    def _ping(self, eio_sid: str) -> None:
        if socket := self._live_socket(eio_sid):
            socket.last_ping = time.time()  # the library's clock
            socket.send(engineio.packet.Packet(engineio.packet.PING))

    def _websocket_app(self, library_loop: Any, _eio: object) -> WSGIApplication:
        """``library_loop`` is a method of the Engine.IO socket, and is never run."""
        handler = partial(self._serve, library_loop.__self__)
        return partial(serve_websocket, handler=handler, limits=self._socket_limits)

    def _serve(self, socket: Any, websocket: WebSocket) -> Reader | None:
        if socket.connected and not _upgrade(socket, websocket):
            return None
        socket.connected = socket.upgraded = True
        socket.queue = socket.queue.upgrade(websocket)
        self._websockets[socket.sid], websocket.user = websocket, socket.user
        return Reader(partial(self._receive, socket, websocket), partial(self._end, socket))

    def _receive(self, socket: Any, websocket: WebSocket, message: str | bytes) -> bool:
        if socket.closed:
            return False
        if self._handle_event(socket.sid, message):
            return True
        if isinstance(message, str) and not _ENGINEIO_PACKET.match(message):
            websocket.close(CloseReason.PROTOCOL_ERROR, "This is not a Socket.IO packet.")
            return False
        with contextlib.suppress(engineio.exceptions.EngineIOError):
            socket.receive(engineio.packet.Packet(encoded_packet=message))
        return True

    def _end(self, socket: Any) -> None:
        del self._websockets[socket.sid]
        socket.close(wait=False, abort=True, reason=self._eio.reason.TRANSPORT_CLOSE)
        self._eio.sockets.pop(socket.sid, None)

    def _handle_event(self, eio_sid: str, message: str | bytes) -> bool:
        """Take an ordinary event straight to its namespace. False for any other message."""
        server = self._server
        head = _EVENT.match(message) if isinstance(message, str) else None
        if head is None or eio_sid in server._binary_packet:
            return False
        path, number = head[1] or "/", head[2]
        sid = server.manager.sid_from_eio_sid(eio_sid, path)
        namespace = server.namespace_handlers.get(path)  # "/" lets clients in even without one
        if sid is None or namespace is None or not server.manager.is_connected(sid, path):
            return False
        incoming = as_incoming(read_body(head.string, self._limits, head.end()), bool(number))
        reply = partial(self._acknowledge, eio_sid, head[0][2:])
        namespace.trigger_event(INCOMING, sid, incoming, reply)
        return True

    def _handle_polled(
        self, original: Any, server: Any, sid: str, eio_sid: str, data: Any, path: str, number: Any
    ) -> None:
        """An event that the library has parsed. Its test client needs the answer at once."""
        namespace = server.namespace_handlers.get(path)
        if namespace is None or eio_sid not in self._eio.sockets:
            original(server, sid, eio_sid, data, path, number)
            return
        head = f"{number}" if path == "/" else f"{path},{number}"
        namespace.trigger_event(INCOMING, sid, data[1], partial(self._acknowledge, eio_sid, head))

    def _acknowledge(self, eio_sid: str, head: str, answer: object) -> None:
        """``head`` is the event's namespace and number, as they were sent."""
        ack = b"43%b[%b]" % (head.encode(), orjson.dumps(answer))
        if len(ack) <= PIECE_LENGTH and (websocket := self._websockets.get(eio_sid)):
            websocket.write_soon(frame(TEXT, ack, deflate=websocket.deflates))
        else:
            self.send(eio_sid, Packet(ack))


def _upgrade(socket: Any, websocket: WebSocket) -> bool:
    """Engine.IO's three steps from polling to a WebSocket."""
    socket.upgrading = True
    try:
        if websocket.receive() != "2probe":
            return False
        websocket.send("3probe")
        _send_noop(socket)  # ends the open poll
        # Another WebSocket may have taken over the session meanwhile.
        if websocket.receive() != "5" or socket.upgraded:
            return False
        socket.upgraded = True  # before `upgrading` ends, or a poll could start in between
        return True
    finally:
        socket.upgrading = False


def _take_query(environ: WSGIEnvironment, query: object) -> None:
    """A page opens its WebSocket before it knows its room, and gives the query in ``auth``."""
    if isinstance(query, str) and query.isascii() and len(query) <= _QUERY_LENGTH:
        environ["QUERY_STRING"] = query


def _send_noop(socket: Any) -> None:
    socket.queue.put(engineio.packet.Packet(engineio.packet.NOOP))


def _library_log() -> logging.Logger:
    log = logging.getLogger("playhall.sockets.library")
    log.setLevel(logging.ERROR)
    log.addFilter(_is_our_fault)
    return log


def _is_our_fault(record: logging.LogRecord) -> bool:
    """A garbled packet or a stale session is the client's fault, and no news for an operator."""
    error = record.exc_info[1] if record.exc_info else None
    garbled = isinstance(error, ValueError | RecursionError | OSError)
    return not garbled and "further occurrences" not in str(record.msg)
