"""Ways to pass each limit. Each yields attempts, which are made until one is refused."""

import asyncio
import contextlib
import itertools
import uuid
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass, field
from typing import TypeVar

import orjson

from benchmarks.drill import doors
from benchmarks.drill.wire import Refused, Socket, WebSocket, exchange, fetch, new_account, rest
from hangman.protocol.codec import decode_from_server
from pixelsmash.loadtest.wire import masked_frame
from playhall.serving.frames import Opcode

Line = TypeVar("Line", bound=WebSocket)
Attempts = AsyncIterator[Awaitable[object]]

_PIECE = 64 * 1024
_FAR_TOO_DEEP = 100_000
_VOLLEY = 100  # sent without waiting, so that even a slow machine is too fast
_WORM = {"x": 0, "y": 0, "payload": [{"x": 0, "y": 0, "color": 1}] * 200}


@dataclass
class Scene:
    """The server, the limit's value, and the connections to close afterwards."""

    port: int
    most: int
    stack: contextlib.ExitStack = field(default_factory=contextlib.ExitStack)

    async def keep(self, opening: Awaitable[Line]) -> Line:
        """A connection that stays open until the end."""
        return self.stack.enter_context(contextlib.closing(await opening))

    async def canvas(self, side: int = 100) -> Socket:
        """A guest on a new canvas."""
        canvas = await doors.new_canvas(self.port, side)
        return await self.keep(doors.watch_canvas(self.port, canvas))

    async def post(self, path: str, body: bytes) -> None:
        """Raises ``Refused``."""
        (await fetch(self.port, "POST", path, body)).accepted()


Trespass = Callable[[Scene], Attempts]


async def long_event(scene: Scene) -> Attempts:
    """One byte too long, before its wrapping."""
    yield (await scene.canvas()).ask("chat", "x" * (scene.most + 1))


async def long_poll(scene: Scene) -> Attempts:
    """The refusal comes with a later poll."""
    session = await doors.open_polling(scene.port)

    async def attempt() -> None:
        await scene.post(session, b'421["chat","%b"]' % (b"x" * scene.most))
        while b"431[" not in (body := (await fetch(scene.port, "GET", session)).accepted()):
            pass
        _require_ok(orjson.loads(body.partition(b"431")[2].partition(b"\x1e")[0])[0].get("error"))

    yield attempt()


async def endless_message(path: str, scene: Scene) -> Attempts:
    """In small frames, none of them the last."""
    line = await scene.keep(WebSocket.open(scene.port, path))
    piece = masked_frame(Opcode.TEXT, b"4" * _PIECE)[1:]
    line.transport.write(b"\x01" + piece + (b"\x00" + piece) * (2 * scene.most // _PIECE + 1))
    yield line.wait(lambda: False)


async def endless_stomp_frame(scene: Scene) -> Attempts:
    """In small messages."""
    line = await scene.keep(doors.open_stomp(scene.port))
    line.send(b"SEND\ndestination:/app/chat/post/1\n\n")
    for _ in range(scene.most // _PIECE + 1):
        line.send(b"x" * _PIECE)
    yield line.wait(lambda: False)


async def long_body(scene: Scene) -> Attempts:
    """With its length declared."""
    yield scene.post("/api/accounts", b" " * scene.most + b"{}")


async def long_chunked_body(scene: Scene) -> Attempts:
    """With no length declared."""
    head = b"POST /api/accounts HTTP/1.1\r\nHost: a\r\nConnection: close\r\n"
    head += b"Content-Type: application/json\r\nTransfer-Encoding: chunked\r\n\r\n2\r\n{}\r\n"
    chunks = b"%x\r\n%b\r\n" % (_PIECE, b" " * _PIECE) * (scene.most // _PIECE + 1)

    async def attempt() -> None:
        (await exchange(scene.port, head + chunks + b"0\r\n\r\n")).accepted()

    yield attempt()


def _nested(depth: int) -> bytes:
    """An object that is good but for a field that would be ignored."""
    return b'{"action":"hello","deep":%b%b}' % (b"[" * depth, b"]" * depth)


async def deep_body(scene: Scene) -> Attempts:
    """One level too deep."""
    yield scene.post("/api/accounts", _nested(scene.most))


async def deep_event(scene: Scene) -> Attempts:
    """Deep enough to overflow a parser's stack."""
    line = await scene.keep(Socket.connect(scene.port, "/misterio"))
    yield line.ask("hello", orjson.Fragment(_nested(_FAR_TOO_DEEP)))


async def deep_action(scene: Scene) -> Attempts:
    """As ``deep_event``, on ``/ws``."""
    yield _act(await scene.keep(WebSocket.open(scene.port, "/ws")), _nested(_FAR_TOO_DEEP))


async def deep_xml(scene: Scene) -> Attempts:
    """In a card's picture, where any element is allowed."""
    picture = "<svg>" + "<g>" * scene.most + "</g>" * scene.most + "</svg>"
    for face in ("<svg><g/></svg>", picture):
        yield scene.post("/cardtable/tables", _table(1, face))


async def many_connections(scene: Scene) -> Attempts:
    """All stay open."""
    while True:
        yield scene.keep(WebSocket.open(scene.port, "/ws"))


async def many_events(scene: Scene) -> Attempts:
    """On Socket.IO."""
    line = await scene.keep(Socket.connect(scene.port, "/chat"))
    topic = {"destination": "/topic/rooms"}
    while True:
        yield asyncio.gather(*(line.ask("unsubscribe", topic) for _ in range(_VOLLEY)))


async def many_actions(scene: Scene) -> Attempts:
    """On ``/ws``."""
    line = await scene.keep(WebSocket.open(scene.port, "/ws"))
    while True:
        yield _act(line, b'{"action":"hello"}', _VOLLEY)


async def many_packets(scene: Scene) -> Attempts:
    """On ``/hangman/ws``. An unknown id always gets an answer."""
    line = await scene.keep(WebSocket.open(scene.port, "/hangman/ws"))

    async def attempt() -> None:
        for _ in range(_VOLLEY):
            line.send(b"\xff", Opcode.BINARY)
        for _ in range(_VOLLEY):
            message = decode_from_server(await line.receive())
            if message and message[1]["code"] != "UNKNOWN_EVENT":
                raise Refused(message[1]["code"])

    while True:
        yield attempt()


async def many_stomp_frames(scene: Scene) -> Attempts:
    """Each subscription is ended at once."""
    line = await scene.keep(doors.open_stomp(scene.port))
    pair = doors.subscription("brief", "/topic/chat/2") + b"UNSUBSCRIBE\nid:brief\n\n\0"
    for number in itertools.count():
        line.send(pair * (_VOLLEY - 1))
        yield _subscribe(line, str(number))


async def many_subscriptions(scene: Scene) -> Attempts:
    """Besides the one that hears the refusal."""
    line = await scene.keep(doors.open_stomp(scene.port))
    for number in itertools.count():
        yield _subscribe(line, str(number))


async def many_accounts(scene: Scene) -> Attempts:
    """From one address."""
    while True:
        yield new_account(scene.port)


async def many_rooms(scene: Scene) -> Attempts:
    """With no account."""
    while True:
        yield doors.new_hangman(scene.port)


async def many_own_rooms(scene: Scene) -> Attempts:
    """With one account."""
    creator = await new_account(scene.port)
    while True:
        yield doors.new_hangman(scene.port, creator)


async def many_lines(scene: Scene) -> Attempts:
    """Of chat."""
    line = await scene.canvas()
    while True:
        yield line.ask("chat", {"message": "Hello"})


async def many_channels(scene: Scene) -> Attempts:
    """Each in turn."""
    line = await scene.keep(Socket.connect(scene.port, "/chat"))
    for number in itertools.count(1):
        yield line.ask("subscribe", {"destination": f"/topic/chat/{number}"})


async def many_pixels(scene: Scene) -> Attempts:
    """10,000 at a time."""
    line = await scene.canvas()
    board = orjson.Fragment(orjson.dumps([doors.pixel(index, 100) for index in range(10_000)]))
    while True:
        yield line.ask("set-pixel", board)


async def many_own_worms(scene: Scene) -> Attempts:
    """They stay where they are, for 50 seconds."""
    line = await scene.canvas()
    while True:
        yield line.ask("set-phaser", _WORM)


async def many_worms(scene: Scene) -> Attempts:
    """Ten from each guest."""
    canvas = await doors.new_canvas(scene.port, 100)
    while True:
        line = await scene.keep(doors.watch_canvas(scene.port, canvas))
        for _ in range(10):
            yield line.ask("set-phaser", _WORM)


async def many_statuses(scene: Scene) -> Attempts:
    """4,096 at a time."""
    line = await scene.canvas(512)
    for first in range(0, 512**2, 4096):
        yield line.ask("set-pixel", [doors.pixel(first + n, 512, status=1) for n in range(4096)])


async def long_memory(scene: Scene) -> Attempts:
    """A host's, at the limit with its quotes, and then one byte more."""
    made = await rest(scene.port, "/game/", {})
    host = await scene.keep(doors.watch_canvas(scene.port, made["id"], hostToken=made["hostToken"]))
    for size in (scene.most - 2, scene.most - 1):
        yield host.ask("remember", "x" * size)


async def many_open_canvases(scene: Scene) -> Attempts:
    """Of the largest size."""
    while True:
        yield scene.canvas(2048)


async def long_table(scene: Scene) -> Attempts:
    """One card with a long picture."""
    yield scene.post("/cardtable/tables", _table(1, "x" * scene.most))


async def many_cards(scene: Scene) -> Attempts:
    """One too many."""
    yield scene.post("/cardtable/tables", _table(scene.most + 1, "x"))


async def many_actors(scene: Scene) -> Attempts:
    """Guests, who sit down one by one."""
    table = (await rest(scene.port, "/cardtable/tables", {"preset": "empty"}))["id"]
    while True:
        yield (await scene.keep(Socket.connect(scene.port, "/cardtable", tableId=table))).ask("sit")


def _table(count: int, face: str) -> bytes:
    slot, *guids = (f"<Guid>{uuid.uuid4()}</Guid>" for _ in range(count + 1))
    cards = "".join(f"<Card>{guid}<Frontface>{face}</Frontface></Card>" for guid in guids)
    pile = f"<Slot>{slot}<Name>Pile</Name><Cards>{''.join(guids)}</Cards></Slot>"
    return f"<GameState><Deck>{cards}</Deck><Board>{pile}</Board></GameState>".encode()


async def _act(line: WebSocket, message: bytes, times: int = 1) -> None:
    for _ in range(times):
        line.send(message)
    for _ in range(times):
        _require_ok(orjson.loads(await line.receive()))


async def _subscribe(line: WebSocket, name: str) -> None:
    line.send(doors.subscription(name, "/topic/chat/2", "receipt:done\n"))
    while not (frame := await line.receive()).startswith(b"RECEIPT"):
        if frame.startswith(b"MESSAGE"):
            _require_ok(orjson.loads(frame.partition(b"\n\n")[2].rstrip(b"\0\n"))["content"])


def _require_ok(answer: dict[str, str] | None) -> None:
    if answer and "code" in answer:
        raise Refused(answer["code"])
