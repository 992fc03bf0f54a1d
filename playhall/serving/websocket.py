"""A WebSocket that behaves the same on eventlet and on Werkzeug.

The request's own thread reads. Any thread may write: a lock keeps frames whole, pongs included.
"""

import contextlib
import socket
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from wsgiref.types import StartResponse, WSGIEnvironment

from werkzeug.datastructures import EnvironHeaders
from wsproto import ConnectionType, WSConnection, events
from wsproto.frame_protocol import CloseReason
from wsproto.utilities import LocalProtocolError, RemoteProtocolError

from playhall.serving.streaming import socket_of

_READ_BYTES = 32 * 1024
_UNSENT_BYTES = 128 * 1024
_FAREWELL_SECONDS = 1.0


class WebSocket:
    """One accepted connection."""

    def __init__(self, sock: socket.socket, protocol: WSConnection, largest: int) -> None:
        """Wrap a socket whose handshake is done. ``largest`` bounds a whole message, in bytes."""
        self._socket = sock
        self._protocol = protocol
        self._largest = largest
        self._writing = threading.Lock()
        self._messages = self._read_messages()

    def receive(self) -> str | bytes | None:
        """Wait for a whole message. None means that the connection is over."""
        return next(self._messages, None)

    def send(self, message: str | bytes) -> None:
        """Write a message, waiting while the reader is slow. Raises OSError once closed."""
        try:
            if isinstance(message, str):
                self._write(events.TextMessage(message))
            else:
                self._write(events.BytesMessage(message))
        except LocalProtocolError as error:
            raise BrokenPipeError from error

    def ping(self) -> None:
        """Ask for a pong, which keeps the reader from timing out."""
        with contextlib.suppress(OSError, LocalProtocolError):
            self._write(events.Ping())

    def close(self, code: int = CloseReason.NORMAL_CLOSURE, reason: str = "") -> None:
        """Say goodbye, once. The reader ends when the other side has answered."""
        with contextlib.suppress(OSError, LocalProtocolError):
            self._write(events.CloseConnection(code, reason))
            self._socket.shutdown(socket.SHUT_WR)

    def abort(self) -> None:
        """End at once, with no goodbye. It never waits, and wakes whoever reads or writes."""
        _shut(self._socket)

    def _write(self, event: events.Event) -> None:
        with self._writing:
            frame = self._protocol.send(event)
            try:
                self._socket.sendall(frame)
            except OSError:
                # Half a frame may have gone out, so nothing can follow it.
                _shut(self._socket)
                raise

    def _read_events(self) -> Iterator[events.Event]:
        with contextlib.suppress(OSError, LocalProtocolError):
            while data := self._socket.recv(_READ_BYTES):
                self._protocol.receive_data(data)
                yield from self._protocol.events()
                if len(data) == _READ_BYTES:
                    time.sleep(0)  # a socket that is never empty would starve other green threads

    def _read_messages(self) -> Iterator[str | bytes]:
        message = bytearray()
        for event in self._read_events():
            if isinstance(event, events.CloseConnection):
                self.close(event.code)
                return
            if isinstance(event, events.Ping):
                with contextlib.suppress(OSError, LocalProtocolError):
                    self._write(event.response())
            elif isinstance(event, events.Message):
                is_text = isinstance(event.data, str)
                message += event.data.encode() if is_text else event.data
                if len(message) > self._largest:
                    self.close(CloseReason.MESSAGE_TOO_BIG, f"Send at most {self._largest} bytes.")
                    return
                if event.message_finished:
                    yield message.decode() if is_text else bytes(message)
                    message = bytearray()


def serve_websocket(
    environ: WSGIEnvironment,
    start_response: StartResponse,
    converse: Callable[[WebSocket], object],
    *,
    largest: int,
    timeout: float,
    subprotocols: Sequence[str] = (),
) -> Iterable[bytes]:
    """Answer a WSGI request by holding a conversation. ``timeout`` bounds each read and write.

    The first of ``subprotocols`` that the client offers is chosen.
    """
    protocol = WSConnection(ConnectionType.SERVER)
    try:
        greeting = _shake_hands(protocol, environ, subprotocols)
    except (RemoteProtocolError, LocalProtocolError):
        start_response("400 Bad Request", [("Content-Type", "text/plain")])
        return (b"This address takes a WebSocket.",)

    sock = socket_of(environ)
    if sock is None:
        raise RuntimeError("WebSockets need eventlet's server or Werkzeug's")
    websocket = WebSocket(sock, protocol, largest)
    try:
        with contextlib.suppress(OSError):
            _tune(sock, timeout)
            sock.sendall(greeting)
            converse(websocket)
    finally:
        websocket.close()
        _hang_up(sock)
    return _nothing_more(environ, start_response)


def _shake_hands(
    protocol: WSConnection, environ: WSGIEnvironment, subprotocols: Sequence[str]
) -> bytes:
    headers = "".join(
        f"{name}: {value}\r\n"
        for name, value in EnvironHeaders(environ)
        if name.lower().startswith(("host", "connection", "upgrade", "sec-websocket-"))
    )
    protocol.receive_data(f"GET / HTTP/1.1\r\n{headers}\r\n".encode("latin-1"))
    request = next(protocol.events(), None)
    offered = request.subprotocols if isinstance(request, events.Request) else []
    chosen = next((name for name in subprotocols if name in offered), None)
    return protocol.send(events.AcceptConnection(subprotocol=chosen))


def _tune(sock: socket.socket, timeout: float) -> None:
    sock.settimeout(timeout)
    sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # Otherwise the kernel takes megabytes of stale frames before a slow reader shows.
    if hasattr(socket, "TCP_NOTSENT_LOWAT"):
        with contextlib.suppress(OSError):
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, _UNSENT_BYTES)


def _hang_up(sock: socket.socket) -> None:
    """Closing with unread data sends a reset, which can overtake our close frame."""
    deadline = time.monotonic() + _FAREWELL_SECONDS
    with contextlib.suppress(OSError):
        sock.settimeout(_FAREWELL_SECONDS)
        while time.monotonic() < deadline and sock.recv(_READ_BYTES):
            time.sleep(0)
    _shut(sock)


def _shut(sock: socket.socket) -> None:
    with contextlib.suppress(OSError):
        sock.shutdown(socket.SHUT_RDWR)


def _nothing_more(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    """Keep the server from writing an HTTP answer after the last frame."""
    if "eventlet.input" in environ:
        import eventlet.wsgi

        eventlet.wsgi.WSGI_LOCAL.already_handled = True
    else:
        # Werkzeug's write fails on the shut socket, and it takes that for a client that left.
        start_response("101 Switching Protocols", [])
    return ()
