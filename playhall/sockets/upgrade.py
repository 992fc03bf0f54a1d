"""From a WSGI request to a WebSocket, and back to the server when it ends."""

import contextlib
import socket
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple
from wsgiref.types import StartResponse, WSGIEnvironment

from wsproto.utilities import generate_accept_token

from playhall.sockets.frames import DEFLATE, offers_deflate
from playhall.sockets.streaming import socket_of
from playhall.sockets.websocket import OnMessage, SocketLimits, ThreadedWebSocket, WebSocket

# What a server may put in the environ:
WEBSOCKET_FACTORY = "playhall.websocket"  # to call in place of `ThreadedWebSocket`
OPEN_WEBSOCKETS = "playhall.open-websockets"  # a set, which then has those that are open
DETACH = "playhall.detach"  # takes the socket from HTTP, and gives a function that closes it

_UNSENT_BYTES = 128 * 1024


class Reader(NamedTuple):
    """Takes a WebSocket's messages as they come, so that no thread need wait for them."""

    on_message: OnMessage
    on_end: Callable[[], None]


def serve_websocket(
    environ: WSGIEnvironment,
    start_response: StartResponse,
    handler: Callable[[WebSocket], Reader | None],
    limits: SocketLimits,
    subprotocols: Sequence[str] = (),
) -> Iterable[bytes]:
    """Answer a WSGI request by accepting its WebSocket, for as long as ``handler`` runs.

    If that gives a reader, the WebSocket lasts until it is over, which may be after the request.
    The first of ``subprotocols`` that the client offers is chosen, and likewise compression.
    """
    if not offers_deflate(environ.get("HTTP_SEC_WEBSOCKET_EXTENSIONS", "")):
        limits = limits._replace(deflates=False)
    response = _handshake(environ, subprotocols, deflates=limits.deflates)
    if response is None:
        start_response("400 Bad Request", [("Content-Type", "text/plain")])
        return (b"This address takes a WebSocket.",)

    sock = socket_of(environ)
    if sock is None:
        raise RuntimeError("WebSockets need eventlet's server or Werkzeug's")
    close_socket = environ[DETACH]() if DETACH in environ else None
    if close_socket is None:
        # Werkzeug will fail to write this to the shut socket, and take it that the client left.
        start_response("101 Switching Protocols", [])
    _tune(sock, limits.timeout)
    websocket: WebSocket = environ.get(WEBSOCKET_FACTORY, ThreadedWebSocket)(sock, limits)
    open_websockets: set[WebSocket] = environ.get(OPEN_WEBSOCKETS, set())
    reader = None
    try:
        websocket.write_soon(response)
        open_websockets.add(websocket)
        reader = handler(websocket)
    except Exception as error:  # noqa: BLE001
        websocket.fail(error)
    finally:
        end = partial(_end, websocket, reader, open_websockets, close_socket)
        if reader:
            websocket.listen(reader.on_message, end)
        else:
            end()
    return ()


def _end(
    websocket: WebSocket,
    reader: Reader | None,
    open_websockets: set[WebSocket],
    close_socket: Callable[[], None] | None,
) -> None:
    try:
        if reader:
            reader.on_end()
    except Exception as error:  # noqa: BLE001
        websocket.fail(error)
    try:
        websocket.finish()
    finally:
        open_websockets.discard(websocket)
        if close_socket:
            close_socket()


def _handshake(
    environ: WSGIEnvironment, subprotocols: Sequence[str], *, deflates: bool
) -> bytes | None:
    """The answer of RFC 6455, 4.2. wsproto would parse the request a second time, and slowly."""

    def listed(header: str) -> list[str]:
        return [token.strip() for token in environ.get(f"HTTP_{header}", "").split(",")]

    key = environ.get("HTTP_SEC_WEBSOCKET_KEY")
    if (
        not key
        or "HTTP_HOST" not in environ
        or environ.get("HTTP_SEC_WEBSOCKET_VERSION") != "13"
        or environ.get("HTTP_UPGRADE", "").lower() != "websocket"
        or "upgrade" not in map(str.lower, listed("CONNECTION"))
    ):
        return None
    offered = listed("SEC_WEBSOCKET_PROTOCOL")
    chosen = next((name for name in subprotocols if name in offered), None)
    lines = [
        "HTTP/1.1 101 Switching Protocols",
        "Upgrade: websocket",
        "Connection: Upgrade",
        f"Sec-WebSocket-Accept: {generate_accept_token(key.encode('latin-1')).decode()}",
        *([f"Sec-WebSocket-Protocol: {chosen}"] if chosen else []),
        *([f"Sec-WebSocket-Extensions: {DEFLATE}"] if deflates else []),
    ]
    return "\r\n".join([*lines, "", ""]).encode()


def _tune(sock: socket.socket, timeout: float) -> None:
    with contextlib.suppress(OSError):
        sock.settimeout(timeout)
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        # Otherwise the kernel takes megabytes of stale frames before a slow reader shows.
        if hasattr(socket, "TCP_NOTSENT_LOWAT"):
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, _UNSENT_BYTES)
