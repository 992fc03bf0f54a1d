"""Connecting, and messages that are legal on the wire but of the worst shape."""

import asyncio
import contextlib
import zlib
from collections.abc import Callable
from functools import partial

import orjson
from wsproto import events

from benchmarks.drill import actions
from benchmarks.drill.clients import LOOPBACK, Json, Refused, Socket, fetch
from benchmarks.speed.neighbours.job import Step, User
from benchmarks.sweep.events.case import MESSAGE_BYTES, Case, attempt, encoded, on_each
from playhall.schemas import MOST_CONTAINERS, MOST_KEYS

_NAMESPACES = ("/", "/hangman", "/misterio", "/tictactoe", "/chat")
_CONTAINER_BYTES = MESSAGE_BYTES // MOST_CONTAINERS + 1
_KEY_BYTES = MESSAGE_BYTES // MOST_KEYS + 1
_SHAPES: dict[str, Callable[[int], object]] = {
    "many lists": lambda size: [[0, 0, 0, 0]] * (size // _CONTAINER_BYTES),
    "many keys": lambda size: [{f"{number:x}": 0 for number in range(size // _KEY_BYTES)}] * 2,
    "deep lists": lambda size: (
        [orjson.Fragment(b"[" * 150 + b"]" * 150)] * (size // _CONTAINER_BYTES // 150)
    ),
    "a string of escapes": lambda size: '"' * (size // 2),
}
_UNSUBSCRIBE = '42/chat,1["unsubscribe",{"destination":"none","padding":%s}]'


async def _shaped(shape: str, user: User) -> Step:
    payload = {"destination": "none", "padding": _SHAPES[shape](user.scaled(MESSAGE_BYTES))}
    return on_each([await user.connect("/chat") for _ in range(2)], "unsubscribe", payload)


async def _too_many_lists(user: User) -> Step:
    payload = encoded({"destination": "none", "padding": [[]] * user.scaled(MESSAGE_BYTES // 3)})
    return partial(attempt, await user.connect("/chat"), "unsubscribe", payload)


async def _many_errors(user: User) -> Step:
    canvas = await user.rest("/game/", {})
    socket = await user.connect("/", gameId=canvas["id"], sync="delta")
    placard = encoded({"prompts": [{"buttons": [{}] * 24}] * user.scaled(1000)})
    return partial(attempt, socket, "placard", placard)


async def _long_fields(user: User) -> Step:
    """Each field that a namespace's events declare is sent once, as long as a message may be."""
    text, calls = encoded("\u0301" * user.scaled(MESSAGE_BYTES // 2)), {}
    canvas = await user.rest("/game/", {})
    query = {"gameId": canvas["id"], "sync": "delta"}
    for channel in (await user.rest("/api/asyncapi.json"))["channels"].values():
        if (path := channel["address"]) in {"/", "/hangman", "/misterio", "/chat"}:
            socket = await user.connect(path, **query)
            for key, message in channel["messages"].items():
                if key.startswith("receive.") and message["name"] != "connect":
                    for field in _text_fields(message["payload"]):
                        calls[path, field] = partial(
                            attempt, socket, message["name"], {field: text}
                        )

    async def step() -> None:
        for call in calls.values():
            await call()

    return step


def _text_fields(schema: Json) -> list[str]:
    own = [name for name, field in schema.get("properties", {}).items() if "string" in str(field)]
    return own + [name for each in schema.get("anyOf", ()) for name in _text_fields(each)]


async def _compressed(user: User) -> Step:
    """A few kilobytes that inflate to the largest message."""
    reader, writer = await asyncio.open_connection(LOOPBACK, user.port)
    user.stack.callback(writer.close)
    writer.write(
        b"GET /socket.io/?EIO=4&transport=websocket HTTP/1.1\r\nHost: localhost\r\n"
        b"Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
        b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
        b"Sec-WebSocket-Extensions: permessage-deflate\r\n\r\n"
    )
    await reader.readuntil(b'"sid"')
    writer.write(b"\x81\x88\0\0\0\0" + b"40/chat,")
    await reader.readuntil(b"40/chat,")
    packer = zlib.compressobj(wbits=-zlib.MAX_WBITS)
    message = _UNSUBSCRIBE % f"[{'0,' * user.scaled(MESSAGE_BYTES // 2)}0]"
    data = (packer.compress(message.encode()) + packer.flush(zlib.Z_SYNC_FLUSH))[:-4]

    async def step() -> None:
        writer.write(b"\x81\x81\0\0\0\0" + b"3")  # a pong, whether or not one is due
        writer.write(b"\xc1\xfe" + len(data).to_bytes(2) + bytes(4) + data)
        await reader.readuntil(b'43/chat,1[{"ok":true}]')

    return step


async def _tiny_frames(user: User) -> Step:
    socket, count = await user.connect("/chat"), user.scaled(20_000)

    async def step() -> None:
        socket.write(events.Pong(), count)
        socket.send("3", count)
        socket.write(events.TextMessage("", message_finished=False))
        socket.write(events.TextMessage("", message_finished=False), count)
        socket.send("3")
        await socket.call("unsubscribe", {"destination": "none"})

    return step


async def _polling(user: User) -> Step:
    path = await actions.open_polling(user.port, f"gameId={await actions.new_canvas(user.port, 8)}")
    many = b"\x1e".join([b"3"] * user.scaled(10_000))
    wide = b"3" + orjson.dumps(_SHAPES["many lists"](user.scaled(MESSAGE_BYTES)))

    async def step() -> None:
        for body in (many, wide):
            (await fetch(user.port, "POST", path, body)).accepted()

    return step


async def _connecting(user: User) -> Step:
    """Each namespace is joined with the longest query, and ``auth`` of many keys."""
    auth = {f"{number:x}": "" for number in range(user.scaled(MOST_KEYS))}
    query = {f"{number:x}": "" for number in range(user.scaled(1500))}

    async def step() -> None:
        for namespace in _NAMESPACES:
            with contextlib.suppress(Refused):
                (await Socket.connect(user.port, namespace, auth, **query)).close()

    return step


async def _churn(user: User) -> Step:
    canvas = await actions.new_canvas(user.port, 50, user.uuid)

    async def visit() -> None:
        (await actions.watch_canvas(user.port, canvas, uuid=user.uuid)).close()

    return lambda: asyncio.gather(*(visit() for _ in range(user.scaled(50))))


CASES = [
    *(Case(f"a message of {shape}", partial(_shaped, shape)) for shape in _SHAPES),
    Case("a message of too many lists", _too_many_lists),
    Case("thousands of errors", _many_errors),
    Case("each text field at its longest", _long_fields),
    Case("a compressed message", _compressed),
    Case("tiny frames", _tiny_frames),
    Case("polling posts", _polling),
    Case("the largest auth and query", _connecting),
    Case("connecting 50 at once", _churn),
]
