"""The ways in that several drills use."""

import base64
import contextlib
import secrets
import zlib

import orjson

from benchmarks.drill.wire import Json, Socket, WebSocket, fetch, rest

STOMP_CONNECT = b"CONNECT\naccept-version:1.2\n\n\0"


async def new_canvas(port: int, side: int, uuid: str = "") -> str:
    """Gives the id of a square canvas."""
    return str((await rest(port, "/game/", {"width": side, "private": True}, uuid))["id"])


async def new_hangman(port: int, uuid: str = "", **options: object) -> str:
    """Gives the id of a game for two, with no timer."""
    game = {"name": secrets.token_hex(8), "playerCount": 2, "turnSeconds": 0, **options}
    return str((await rest(port, "/hangman/game/", game, uuid))["id"])


async def watch_canvas(port: int, canvas: str, **auth: str) -> Socket:
    """A connection in delta mode that has the board."""
    line = await Socket.connect(port, "/", auth, gameId=canvas, sync="delta")
    await line.wait(lambda: "canvas-snapshot" in line.events)
    return line


async def read_colors(port: int, canvas: str) -> bytes:
    """A byte for each pixel, as a newcomer sees them."""
    with contextlib.closing(await watch_canvas(port, canvas)) as line:
        snapshot = await line.latest("canvas-snapshot")
    return zlib.decompress(base64.b64decode(snapshot["colorPlane"]))


def pixel(index: int, side: int, **state: object) -> Json:
    """A write. Its colour follows from its place, and is never the blank one."""
    return {"x": index % side, "y": index // side, "state": {"color": color_at(index), **state}}


def color_at(index: int) -> int:
    """What ``pixel`` paints there."""
    return 1 + index % 15


async def open_polling(port: int, query: str = "") -> str:
    """Gives the path of a polling session that has asked for the namespace ``/``."""
    path = f"/socket.io/?EIO=4&transport=polling&{query}"
    opening = orjson.loads((await fetch(port, "GET", path)).accepted()[1:])
    path += f"&sid={opening['sid']}"
    (await fetch(port, "POST", path, b"40")).accepted()
    return path


async def open_stomp(port: int) -> WebSocket:
    """Plain STOMP, connected and listening for refusals."""
    line = await WebSocket.open(port, "/fairsocket/websocket")
    line.send(STOMP_CONNECT + subscription("errors", "/user/queue/errors"))
    await line.receive()
    return line


def subscription(name: str, destination: str, headers: str = "") -> bytes:
    """A STOMP frame."""
    return f"SUBSCRIBE\nid:{name}\ndestination:{destination}\n{headers}\n\0".encode()


def sockjs_session() -> str:
    """The path of a new one."""
    return f"/fairsocket/000/{secrets.token_hex(8)}"


def sockjs(frames: bytes) -> bytes:
    """STOMP frames, as SockJS carries them."""
    return orjson.dumps([frames.decode()])
