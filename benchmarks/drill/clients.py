"""Light clients for HTTP, WebSocket and Socket.IO. They reach the loopback and nothing else."""

import asyncio
import contextlib
import itertools
import time
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, NamedTuple, Self, cast
from urllib.parse import urlencode

import orjson
from wsproto import ConnectionType, WSConnection, events
from wsproto.connection import ConnectionState

from benchmarks.drill.findings import DrillError

LOOPBACK = "127.0.0.1"
TIMEOUT = 20.0

Json = dict[str, Any]


class Refused(Exception):
    """The server refused, with a refusal's code or by closing a WebSocket with one."""

    def __init__(self, code: str, message: str = "") -> None:
        """``code`` is as the protocol has it."""
        super().__init__(code, message)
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


async def until(condition: Callable[[], object], what: str, timeout: float = TIMEOUT) -> None:
    """Wait for something to become true."""
    deadline = time.monotonic() + timeout
    while not condition():
        if time.monotonic() > deadline:
            raise DrillError(f"Waited {timeout:.0f} s for {what}.")
        await asyncio.sleep(0.005)


async def eventually(ask: Callable[[], Awaitable[bool]], timeout: float = TIMEOUT) -> bool:
    """Whether the answer becomes yes in time."""
    deadline = time.monotonic() + timeout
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


async def exchange(port: int, request: bytes, seconds: float = TIMEOUT) -> Reply:
    """Send a request as it is, and read until the server closes."""
    async with asyncio.timeout(seconds):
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
        self.error: Exception | None = None
        self._protocol = WSConnection(ConnectionType.CLIENT)
        self._parts: list[bytes] = []
        self._inbox: list[bytes] = []
        self._changed = asyncio.Event()

    @classmethod
    async def open(cls, port: int, path: str) -> Self:
        """Connect, and wait for the handshake."""
        loop = asyncio.get_running_loop()
        socket = cls(port)
        socket.transport, _ = await loop.create_connection(lambda: socket, LOOPBACK, port)
        socket.write(events.Request(f"{LOOPBACK}:{port}", path))
        await socket.wait(lambda: socket._protocol.state is ConnectionState.OPEN)
        return socket

    def send(self, message: str | bytes, times: int = 1) -> None:
        """A text or binary message."""
        self.write(events.Message[Any](message), times)

    def write(self, event: events.Event, times: int = 1) -> None:
        """Any frame, unless the connection has ended."""
        if not self.transport.is_closing():
            self.transport.write(self._protocol.send(event) * times)

    async def receive(self) -> bytes:
        """The next message, text in UTF-8."""
        await self.wait(lambda: self._inbox)
        return self._inbox.pop(0)

    async def wait(self, condition: Callable[[], object]) -> None:
        """Wait for what comes in to make something true. If the socket ends first, raise why."""
        async with asyncio.timeout(TIMEOUT):
            while not condition():
                if self.error:
                    raise self.error
                self._changed.clear()
                await self._changed.wait()

    def close(self) -> None:
        """Disconnect at once."""
        self._end(ConnectionAbortedError())

    def connection_lost(self, exc: Exception | None) -> None:
        """See ``asyncio.Protocol``."""
        self._end(ConnectionResetError())

    def data_received(self, data: bytes) -> None:
        """See ``asyncio.Protocol``."""
        self._protocol.receive_data(data)
        for event in self._protocol.events():
            match event:
                case events.Message(data=part):
                    self._parts.append(part.encode() if isinstance(part, str) else part)
                    if event.message_finished:
                        self._handle(b"".join(self._parts))
                        self._parts.clear()
                case events.Ping():
                    self.write(event.response())
                case events.CloseConnection():
                    self._end(Refused(f"close {event.code:d}"))
                case events.RejectConnection():
                    self._end(Refused(f"HTTP {event.status_code}"))
        self._changed.set()

    def _handle(self, payload: bytes) -> None:
        self._inbox.append(payload)

    def _end(self, reason: Exception) -> None:
        self.error = self.error or reason
        self.transport.abort()
        self._changed.set()


class Socket(WebSocket):
    """One Socket.IO namespace. It keeps the latest event of each name, unread until asked for."""

    def __init__(self, port: int) -> None:
        """Made by ``connect``."""
        super().__init__(port)
        self.events: dict[str, bytes] = {}
        self.on_event: Callable[[bytes], object] | None = None
        self._prefix = ""
        self._numbers = itertools.count(1)
        self._answers: dict[int, Json] = {}

    @classmethod
    async def connect(
        cls, port: int, namespace: str, auth: Mapping[str, str] | None = None, **query: str
    ) -> Self:
        """Connect over a WebSocket."""
        path = "/socket.io/?" + urlencode({"EIO": 4, "transport": "websocket", **query})
        socket = await cls.open(port, path)
        socket._prefix = "" if namespace == "/" else f"{namespace},"
        await socket.receive()
        socket.send(f"40{socket._prefix}{orjson.dumps(auth or {}).decode()}")
        await socket.receive()
        return socket

    async def call(self, name: str, payload: object = None) -> Json:
        """Send an event, and give its acknowledgement."""
        number = next(self._numbers)
        self.send(f"42{self._prefix}{number}{orjson.dumps([name, payload]).decode()}")
        await self.wait(lambda: number in self._answers)
        answer = self._answers.pop(number)
        if not answer["ok"]:
            raise Refused(answer["error"]["code"], answer["error"]["message"])
        return answer

    async def latest(self, name: str) -> Any:
        """The last argument of the latest such event, waiting for one if need be."""
        await self.wait(lambda: name in self.events)
        return orjson.loads(self.events[name])[-1]

    def _handle(self, payload: bytes) -> None:
        kind, rest = payload[:2], payload[2 + len(self._prefix) :]
        if kind == b"42":
            name = rest[2 : rest.index(b'"', 2)].decode()
            self.events[name] = rest
            if self.on_event:
                self.on_event(rest)
            if name == "error":
                self._end(Refused(orjson.loads(rest)[1]["code"]))
        elif kind == b"43":
            start = rest.index(b"[")
            self._answers[int(rest[:start])] = orjson.loads(rest[start:])[0]
        elif kind == b"2":
            self.send("3")
        elif kind == b"44":
            self._end(Refused(orjson.loads(rest)["data"]["code"]))
        elif kind in {b"1", b"41"}:
            self._end(ConnectionResetError())
        else:
            super()._handle(payload)
