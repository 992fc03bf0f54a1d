"""Thousands of small messages with no wait for an answer, on each transport."""

import asyncio
import contextlib
from functools import partial

import orjson

from benchmarks.drill import actions
from benchmarks.drill.clients import Socket, WebSocket, fetch
from benchmarks.speed.neighbours.job import Step, User
from benchmarks.sweep.events.case import Case, attempt

_MESSAGES = 5000
_PIXEL = '420["set-pixel",{"x":1,"y":1,"state":{"color":1}}]'
_ON_A_CANVAS = {
    "pixels": _PIXEL,
    "requests for the state": '420["request-state"]',
    "wrong pixels": '420["set-pixel",{"x":"","y":1,"state":{"color":1}}]',
    "unknown events": '420["none"]',
    "broken JSON": '420["set-pixel",{]',
}


async def _on_a_canvas(message: str, connections: int, user: User) -> Step:
    """Past the connection's rate, the legal ones are refused too."""
    canvas = await actions.new_canvas(user.port, 50, user.uuid)
    tabs = [await user.connect("/", gameId=canvas, sync="delta") for _ in range(connections)]

    async def flood(tab: Socket) -> None:
        tab.send(message, user.scaled(_MESSAGES // connections))
        await attempt(tab, "recall")

    return lambda: asyncio.gather(*map(flood, tabs))


async def _namespaces(namespace: str, user: User) -> Step:
    """One socket joins a namespace and leaves it, or is refused."""
    socket = await WebSocket.open(user.port, "/socket.io/?EIO=4&transport=websocket")
    user.stack.callback(socket.close)
    join = f"40{namespace},{orjson.dumps({'uuid': user.uuid}).decode()}"

    async def step() -> None:
        for _ in range(user.scaled(_MESSAGES // 10)):
            socket.send(join)
            socket.send(f"41{namespace},")
        socket.send("3")
        socket.send("40/last,")
        while not (await socket.receive()).startswith(b"44/last,"):
            pass

    return step


async def _polling(user: User) -> Step:
    canvas = await actions.new_canvas(user.port, 50, user.uuid)
    path = await actions.open_polling(user.port, f"gameId={canvas}&sync=delta")
    body = "\x1e".join([*[_PIXEL] * user.scaled(_MESSAGES // 5), '421["none"]']).encode()

    async def step() -> None:
        (await fetch(user.port, "POST", path, b"3\x1e" + body)).accepted()
        while b"431[" not in (await fetch(user.port, "GET", path)).accepted():
            pass

    return step


async def _plain(path: str, message: str | bytes, user: User) -> Step:
    """Each is answered with a refusal."""
    socket, count = await WebSocket.open(user.port, path), user.scaled(_MESSAGES)
    user.stack.callback(socket.close)

    async def step() -> None:
        socket.send(message, count)
        for _ in range(count):
            await socket.receive()

    return step


async def _stomp(frames: str, user: User) -> Step:
    async def step() -> None:
        with contextlib.closing(await actions.open_stomp(user.port)) as socket:
            socket.send(frames, user.scaled(_MESSAGES // 2))
            socket.send("DISCONNECT\nreceipt:done\n\n\0")
            while not (await socket.receive()).startswith((b"RECEIPT", b"ERROR")):
                pass

    return step


async def _sockjs_posts(user: User) -> Step:
    frames = actions.STOMP_CONNECT + "ACK\n\n\0" * user.scaled(_MESSAGES * 10)
    body = actions.sockjs(frames + "DISCONNECT\n\n\0").encode()

    async def step() -> None:
        session = actions.sockjs_session()
        (await fetch(user.port, "POST", f"{session}/xhr")).accepted()
        (await fetch(user.port, "POST", f"{session}/xhr_send", body)).accepted()

    return step


_SUBSCRIBING = actions.subscription("a", "/topic/chat/1") + "UNSUBSCRIBE\nid:a\n\n\0"

CASES = [
    *(
        Case(f"a flood of {name}", partial(_on_a_canvas, message, 1))
        for name, message in _ON_A_CANVAS.items()
    ),
    Case("a flood of pixels on 25 connections", partial(_on_a_canvas, _PIXEL, 25)),
    Case("a flood of pixels by polling", _polling),
    Case("a flood of joins", partial(_namespaces, "/chat")),
    Case("a flood of refused joins", partial(_namespaces, "/cardtable")),
    Case("a flood of wrong bytes", partial(_plain, "/hangman/ws", b"\xff")),
    Case("a flood of wrong actions", partial(_plain, "/ws", '{"action":"lobby_join"}')),
    Case("a flood of STOMP subscriptions", partial(_stomp, _SUBSCRIBING)),
    Case("a flood of refused STOMP frames", partial(_stomp, "SEND\ndestination:/none\n\n\0")),
    Case("a flood of STOMP frames by SockJS posts", _sockjs_posts),
]
