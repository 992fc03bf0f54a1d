"""Light clients for HTTP, WebSocket and Socket.IO. They reach the loopback and nothing else."""

import asyncio
import contextlib
import itertools
import time
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, NamedTuple, Self, cast
from urllib.parse import urlencode

import orjson

from benchmarks.drill.findings import DrillError
from pixelsmash.loadtest.wire import Reader, masked_frame
from playhall.serving.frames import Opcode

LOOPBACK = "127.0.0.1"
PATIENCE = 20.0

Json = dict[str, Any]


class Refused(Exception):
    """The server said no, with a refusal's code or by closing a WebSocket with one."""

    def __init__(self, code: str) -> None:
        """``code`` is as the protocol has it."""
        super().__init__(code)
        self.code = code


class Reply(NamedTuple):
    """An HTTP answer."""

    status: int
    body: bytes

    def accepted(self) -> bytes:
        """The body, unless it is a refusal."""
        if self.status < 400:
            return self.body
        is_ours = self.body.startswith(b"{")
        raise Refused(orjson.loads(self.body)["code"] if is_ours else f"HTTP {self.status}")


async def until(condition: Callable[[], object], what: str, patience: float = PATIENCE) -> None:
    """Wait for something to become true."""
    deadline = time.monotonic() + patience
    while not condition():
        if time.monotonic() > deadline:
            raise DrillError(f"Waited {patience:.0f} s for {what}.")
        await asyncio.sleep(0.005)


async def eventually(ask: Callable[[], Awaitable[bool]], patience: float = PATIENCE) -> bool:
    """Whether the answer becomes yes in time."""
    deadline = time.monotonic() + patience
    while time.monotonic() < deadline:
        with contextlib.suppress(ConnectionError):
            if await ask():
                return True
        await asyncio.sleep(0.05)
    return False


async def fetch(port: int, method: str, path: str, body: bytes = b"", uuid: str = "") -> Reply:
    """One request, on a connection of its own."""
    kind = "application/xml" if body.startswith(b"<") else "application/json"
    head = f"{method} {path} HTTP/1.0\r\nHost: {LOOPBACK}:{port}\r\nContent-Type: {kind}\r\n"
    head += f"Authorization: Bearer {uuid}\r\n" if uuid else ""
    return await exchange(port, f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)


async def exchange(port: int, request: bytes) -> Reply:
    """Send a request as it is, and read until the server hangs up."""
    async with asyncio.timeout(PATIENCE):
        reader, writer = await asyncio.open_connection(LOOPBACK, port)
        with contextlib.closing(writer):
            writer.write(request)
            head, blank, body = (await reader.read()).partition(b"\r\n\r\n")
    length = head.lower().partition(b"content-length: ")[2].partition(b"\r")[0]
    if not blank or len(body) < int(length or 0):
        raise ConnectionResetError
    return Reply(int(head.split()[1]), body)


async def rest(port: int, path: str, body: Json | None = None, uuid: str = "") -> Json:
    """GET, or with a body POST, and give the answer."""
    method, data = ("GET", b"") if body is None else ("POST", orjson.dumps(body))
    return cast("Json", orjson.loads((await fetch(port, method, path, data, uuid)).accepted()))


async def new_account(port: int) -> str:
    """Gives its uuid."""
    return str((await rest(port, "/api/accounts", {}))["uuid"])


class WebSocket(asyncio.Protocol):
    """It offers no compression, so what the server queues is what it was asked to send."""

    transport: asyncio.Transport

    def __init__(self, port: int) -> None:
        """Made by ``open``."""
        self.port = port
        self.ending: Exception | None = None
        self._reader = Reader()
        self._inbox: list[bytes] = []
        self._changed = asyncio.Event()

    @classmethod
    async def open(cls, port: int, path: str) -> Self:
        """Connect and shake hands."""
        loop = asyncio.get_running_loop()
        _, line = await loop.create_connection(lambda: cls(port), LOOPBACK, port)
        line.transport.write(
            f"GET {path} HTTP/1.1\r\nHost: {LOOPBACK}:{port}\r\nConnection: Upgrade\r\n"
            "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: dGhlIGZhdWx0IGRyaWxsIQ==\r\n\r\n".encode()
        )
        await line.wait(lambda: line._reader.status == "101")
        return line

    def send(self, payload: bytes, opcode: int = Opcode.TEXT) -> None:
        """Send a message, unless the connection has ended."""
        if not self.transport.is_closing():
            self.transport.write(masked_frame(opcode, payload))

    async def receive(self) -> bytes:
        """The next message."""
        await self.wait(lambda: self._inbox)
        return self._inbox.pop(0)

    async def wait(self, condition: Callable[[], object]) -> None:
        """Wait for what comes in to make something true. If the line ends first, raise why."""
        async with asyncio.timeout(PATIENCE):
            while not condition():
                if self.ending:
                    raise self.ending
                self._changed.clear()
                await self._changed.wait()

    def close(self) -> None:
        """Hang up at once."""
        self._end(ConnectionAbortedError())

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        """See ``asyncio.Protocol``."""
        self.transport = cast("asyncio.Transport", transport)

    def connection_lost(self, exc: Exception | None) -> None:
        """See ``asyncio.Protocol``."""
        self._end(ConnectionResetError())

    def data_received(self, data: bytes) -> None:
        """See ``asyncio.Protocol``."""
        for opcode, _, payload in self._reader.read(data):
            if opcode == Opcode.PING:
                self.send(payload, Opcode.PONG)
            elif opcode == Opcode.CLOSE:
                self._end(Refused(f"close {int.from_bytes(payload[:2])}"))
            elif opcode != Opcode.PONG:
                self._hear(payload)
        if self._reader.status not in {"", "101"}:
            self._end(Refused(f"HTTP {self._reader.status}"))
        self._changed.set()

    def _hear(self, payload: bytes) -> None:
        self._inbox.append(payload)

    def _end(self, reason: Exception) -> None:
        self.ending = self.ending or reason
        self.transport.abort()
        self._changed.set()


class Socket(WebSocket):
    """One Socket.IO namespace. It keeps the latest event of each name, unread until asked for."""

    def __init__(self, port: int) -> None:
        """Made by ``connect``."""
        super().__init__(port)
        self.events: dict[str, bytes] = {}
        self._prefix = b""
        self._numbers = itertools.count(1)
        self._answers: dict[int, Json] = {}

    @classmethod
    async def connect(
        cls, port: int, namespace: str, auth: Mapping[str, str] | None = None, **query: str
    ) -> Self:
        """Connect over a WebSocket."""
        path = "/socket.io/?" + urlencode({"EIO": 4, "transport": "websocket", **query})
        line = await cls.open(port, path)
        line._prefix = b"" if namespace == "/" else namespace.encode() + b","
        await line.receive()
        line.send(b"40" + line._prefix + orjson.dumps(auth or {}))
        await line.receive()
        return line

    async def ask(self, name: str, payload: object = None) -> Json:
        """Send an event, and give its acknowledgement."""
        number = next(self._numbers)
        self.send(b"42%b%d%b" % (self._prefix, number, orjson.dumps([name, payload])))
        await self.wait(lambda: number in self._answers)
        answer = self._answers.pop(number)
        if not answer["ok"]:
            raise Refused(answer["error"]["code"])
        return answer

    async def latest(self, name: str) -> Any:
        """The last argument of the latest such event, waiting for one if need be."""
        await self.wait(lambda: name in self.events)
        return orjson.loads(self.events[name])[-1]

    def _hear(self, payload: bytes) -> None:
        kind, rest = payload[:2], payload[2 + len(self._prefix) :]
        if kind == b"42":
            name = rest[2 : rest.index(b'"', 2)].decode()
            self.events[name] = rest
            if name == "error":
                self._end(Refused(orjson.loads(rest)[1]["code"]))
        elif kind == b"43":
            start = rest.index(b"[")
            self._answers[int(rest[:start])] = orjson.loads(rest[start:])[0]
        elif kind == b"2":
            self.send(b"3")
        elif kind == b"44":
            self._end(Refused(orjson.loads(rest)["data"]["code"]))
        elif kind in {b"1", b"41"}:
            self._end(ConnectionResetError())
        else:
            super()._hear(payload)
