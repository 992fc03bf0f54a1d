"""A reader on each transport that stops reading, while far more than its queue is sent to it."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from benchmarks.drill import doors, servers
from benchmarks.drill.findings import Findings, mib
from benchmarks.drill.wire import LOOPBACK, Socket, WebSocket, eventually, fetch, new_account, rest
from pixelsmash.loadtest.wire import masked_frame
from playhall.limits import MIB, Limits
from playhall.serving.frames import Opcode


class Stage(NamedTuple):
    """A server, a canvas on it, and how many bytes to have sent to the reader."""

    port: int
    canvas: str
    size: int


# Says whether the reader was dropped.
Stall = Callable[[Stage], Awaitable[bool]]

_QUEUES_OFFERED = 16
_WORKING_BYTES = 8 * MIB
_SIDE = 20
_JOURNAL = 65_536  # the writes that a canvas remembers, whoever is reading
_STATUS = "s" * 250
_METADATA = "m" * 2000
_HISTORY = 50
_LISTEN = doors.STOMP_CONNECT + doors.subscription("history", "/user/queue/chat/")
_ASK_HISTORY = b"SEND\ndestination:/app/chat/init/1\n\n{}\0"
_HISTORY_BYTES = _HISTORY * len(_METADATA)


async def run(findings: Findings, *, short: bool) -> None:
    """In full, each has a new server, which has no freed memory to hide the cost in."""
    queue = MIB if short else Limits.queued_bytes
    settings = {"rate_limits": "off", "limit_queued_bytes": queue}
    bound, offered = 2 * queue + _WORKING_BYTES, _QUEUES_OFFERED * queue
    findings.note(f"A queue of {mib(queue)}, and at least {mib(offered)} for each reader")
    async with servers.alone(findings, settings) as server:
        await _fill_history(server.port)
        stage = Stage(server.port, await doors.new_canvas(server.port, _SIDE), offered)
        for name, stall in _STALLS.items():
            if not short:
                server.kill()
                await server.start()
            server.cap()
            if stall is _socket_io or (stall is _socket_io_polling and not short):
                await _paint(stage._replace(size=_JOURNAL * len(_STATUS)))
            server.forget_peak()
            before = server.memory()
            is_dropped = await stall(stage)
            growth = server.memory(peak=True) - before
            findings.note(f"  {name}: peak memory up {mib(growth)}")
            findings.promise(f"{name}: the reader is dropped", is_dropped)
            findings.promise(f"{name}: it costs under {mib(bound)}", growth < bound)
            findings.promise(f"{name}: the server goes on", await server.is_healthy())


async def _fill_history(port: int) -> None:
    post = {"destination": "/app/chat/post/1", "body": {"content": "Hi", "metadata": _METADATA}}
    auth = {"uuid": await new_account(port)}
    with contextlib.closing(await Socket.connect(port, "/chat", auth)) as line:
        for _ in range(_HISTORY):
            await line.ask("send", post)


async def _paint(stage: Stage) -> None:
    """A viewer that is not in delta mode is owed every write."""
    board = [doors.pixel(index, _SIDE, status=_STATUS) for index in range(_SIDE**2)]
    with contextlib.closing(await doors.watch_canvas(stage.port, stage.canvas)) as painter:
        for _ in range(stage.size // (len(board) * len(_STATUS)) + 1):
            await painter.ask("set-pixel", board)
            await asyncio.sleep(0.005)


async def _is_dropped(line: WebSocket) -> bool:
    """Found out by writing, since reading would end the stall. No heartbeat is missed this soon."""

    async def has_ended() -> bool:
        line.send(b"", Opcode.PONG)
        return line.ending is not None

    with contextlib.closing(line):
        return await eventually(has_ended)


async def _socket_io(stage: Stage) -> bool:
    port, canvas, _ = stage
    line = await Socket.connect(port, "/", gameId=canvas)
    line.transport.pause_reading()
    await _paint(stage)
    return await _is_dropped(line)


async def _socket_io_polling(stage: Stage) -> bool:
    port, canvas, _ = stage
    session = await doors.open_polling(port, f"gameId={canvas}")
    (await fetch(port, "GET", session)).accepted()
    await _paint(stage)
    has_ended = (await fetch(port, "GET", session)).status == 400

    async def has_left() -> bool:
        return not (await rest(port, f"/game/{canvas}"))["players"]

    return has_ended and await eventually(has_left)


async def _asker(path: str, greeting: bytes, question: bytes, opcode: int, stage: Stage) -> bool:
    """Asks the same thing again and again, and reads only the first answer."""
    line = await WebSocket.open(stage.port, path)
    if greeting:
        line.send(greeting)
    line.send(question, opcode)
    while len(answer := await line.receive()) < (_HISTORY_BYTES if greeting else 1):
        pass
    line.transport.pause_reading()
    line.transport.write(masked_frame(opcode, question) * (stage.size // len(answer) + 1))
    return await _is_dropped(line)


async def _sockjs_http(method: str, transport: str, stage: Stage) -> bool:
    port, size, session = stage.port, stage.size, doors.sockjs_session()
    reader, writer = await asyncio.open_connection(LOOPBACK, port)
    with contextlib.closing(writer):
        writer.write(f"{method} {session}/{transport} HTTP/1.0\r\nHost: a\r\n\r\n".encode())
        await reader.readuntil(b"\r\n\r\n")
        questions = _LISTEN + _ASK_HISTORY * (size // _HISTORY_BYTES + 1)
        (await fetch(port, "POST", f"{session}/xhr_send", doors.sockjs(questions))).accepted()
        # A closed session says why for five seconds. After that its name opens a new one.
        return (await fetch(port, "POST", f"{session}/xhr")).body.startswith((b"c[1008", b"o\n"))


_STALLS: dict[str, Stall] = {
    "Socket.IO, WebSocket": _socket_io,
    "Socket.IO, polling": _socket_io_polling,
    "/hangman/ws": partial(_asker, "/hangman/ws", b"", b"\xff", Opcode.BINARY),
    "/ws": partial(_asker, "/ws", b"", b"{}", Opcode.TEXT),
    "STOMP, WebSocket": partial(
        _asker, "/fairsocket/websocket", _LISTEN, _ASK_HISTORY, Opcode.TEXT
    ),
    "SockJS, websocket": partial(
        _asker,
        f"{doors.sockjs_session()}/websocket",
        doors.sockjs(_LISTEN),
        doors.sockjs(_ASK_HISTORY),
        Opcode.TEXT,
    ),
    "SockJS, xhr-streaming": partial(_sockjs_http, "POST", "xhr_streaming"),
    "SockJS, xhr-polling": partial(_sockjs_http, "POST", "xhr"),
    "SockJS, eventsource": partial(_sockjs_http, "GET", "eventsource"),
}
