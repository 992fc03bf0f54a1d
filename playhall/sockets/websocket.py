"""A server's end of a WebSocket. One thread at a time reads, and any thread may write."""

import contextlib
import logging
import math
import socket
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from wsproto.frame_protocol import CloseReason, Opcode

from playhall.slices import User, begin_message, end_message
from playhall.sockets.frames import BINARY, TEXT, FrameReader, Violation, close_frame, frame
from playhall.sockets.send_queue import SendQueue
from playhall.sockets.streaming import linger

log = logging.getLogger(__name__)

OnMessage = Callable[[str | bytes], bool]  # False to hear no more

RESTARTING = (1012, "The server is restarting. Try again in a moment.")
READ_BYTES = 32 * 1024
CHUNK_BYTES = 16 * 1024
PINGS_PER_TIMEOUT = 3
CLOSE_SECONDS = 2.0  # for the client to answer a close frame
PING = frame(Opcode.PING, b"")

WriteAll = Callable[[bytes], list["WebSocket"]]  # gives those that may have had to queue

_LINGER_SECONDS = 1.0
_SMALL_BYTES = 1024
# A guest's small message after such a rest never waits for its address, which may be a school's.
_GUESTS_REST_SECONDS = 0.1


class SocketLimits(NamedTuple):
    """``timeout`` bounds a silence and a write. ``pings`` is for a protocol with no heartbeat."""

    message_bytes: int
    queued_bytes: int
    timeout: float
    deflates: bool = False
    pings: bool = False


class FrameQueue(SendQueue[bytes | bytearray | memoryview]):
    """Joins small frames, which one by one would take many times the memory that is counted."""

    def _append(self, item: bytes | bytearray | memoryview) -> None:
        last = self._items[-1] if self._items else None
        if len(item) > _SMALL_BYTES:
            self._items.append(item)
        elif isinstance(last, bytearray) and len(last) < CHUNK_BYTES:
            last.extend(item)
        else:
            self._items.append(bytearray(item))


class WebSocket(ABC):
    """No write waits or raises. A client whose queue overflows is dropped, with no close frame."""

    __slots__ = (
        "_frames",
        "_in_flight",
        "_is_over",
        "_limits",
        "_queue",
        "_rested_at",
        "_socket",
        "deflates",
        "user",
    )

    def __init__(self, sock: socket.socket, limits: SocketLimits) -> None:
        """Take over a request's socket."""
        self.deflates = limits.deflates
        self._socket = sock
        self._limits = limits
        self._frames = FrameReader(limits.message_bytes, deflates=limits.deflates)
        self._queue: FrameQueue | None = None
        self.user: User = ""  # whose time its messages take
        self._rested_at = 0.0
        self._in_flight = 0
        self._is_over = False

    @property
    def backlog(self) -> int:
        """The bytes that the client has yet to take."""
        return self._queue.size + self._in_flight if self._queue else 0

    def receive(self) -> str | bytes | None:
        """Wait for a whole message. None means that the connection is over."""
        while (message := self._take()) is None and not self._is_over:
            try:
                data = self._read()
            except OSError:
                data = b""
            self._frames.feed(data)
            self._is_over = not data
        return message

    def listen(self, on_message: OnMessage, on_end: Callable[[], None]) -> None:
        """Pass on each message in turn, and then call ``on_end``. It may return before that."""
        try:
            while (message := self.receive()) is not None and on_message(message):
                pass
        except Exception as error:  # noqa: BLE001
            self.fail(error)
        finally:
            on_end()

    def fail(self, error: Exception) -> None:
        """Log what a handler has raised, and close."""
        log.error("A WebSocket's handler failed", exc_info=error)
        self.close(CloseReason.INTERNAL_ERROR, "Something went wrong on the server.")

    def send(self, message: str | bytes) -> None:
        """Frame a text or binary message, and ``write_soon``."""
        if isinstance(message, str):
            self.write_soon(frame(TEXT, message.encode(), deflate=self.deflates))
        else:
            self.write_soon(frame(BINARY, message, deflate=self.deflates))

    @abstractmethod
    def write(self, data: bytes) -> bool:
        """Write whole frames, unless closed. True if some may have had to queue."""

    def write_soon(self, data: bytes) -> None:
        """As ``write``, but it may share a system call with what follows."""
        self.write(data)

    @staticmethod
    def writer_for(websockets: Sequence[Any]) -> WriteAll:
        """A ``write`` to one or more of this class, which is cheaper each time that it is used."""
        return lambda data: [each for each in websockets if each.write(data)]

    def batch_reads(self, *, is_batched: bool) -> None:  # noqa: B027
        """See ``Transport``. A thread has no way to."""

    @abstractmethod
    def close(self, code: int = CloseReason.NORMAL_CLOSURE, reason: str = "") -> None:
        """Send a close frame after what is queued, once. ``receive`` ends with its answer."""

    def abort(self) -> None:
        """End at once, waking whoever reads or writes."""
        with contextlib.suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def finish(self) -> None:
        """The reading thread's last call: close, and wait until what is queued has gone."""
        end_message()
        self.close()
        self._join_writer()
        linger(self._socket, _LINGER_SECONDS)
        self.abort()

    @abstractmethod
    def _read(self) -> bytes: ...

    @abstractmethod
    def _join_writer(self) -> None: ...

    def _take(self) -> str | bytes | None:
        """The next whole message among what has been read."""
        end_message()
        now = time.monotonic()
        if self._rested_at == math.inf:
            self._rested_at = now + _GUESTS_REST_SECONDS
        try:
            while not self._is_over and (found := self._frames.take()):
                size = len(found[1])
                if now < self._rested_at or size > _SMALL_BYTES or isinstance(self.user, int):
                    begin_message(self.user, size)
                self._rested_at = math.inf  # until this has been handled
                if found[0] == TEXT:
                    return found[1].decode()
                if found[0] == BINARY:
                    return found[1]
                self._answer(*found)
                end_message()
        except Violation as violation:
            self.close(violation.code, violation.reason)
            self._is_over = True
        except UnicodeDecodeError:
            self.close(CloseReason.INVALID_FRAME_PAYLOAD_DATA, "Send text as UTF-8.")
            self._is_over = True
        return None

    def _send_batch(self, batch: list[bytes | bytearray | memoryview]) -> None:
        self._in_flight = sum(map(len, batch))
        for data in batch:
            self._socket.sendall(memoryview(data))
        self._in_flight = 0

    def _answer(self, opcode: int, payload: bytes) -> None:
        if opcode == Opcode.PING:
            self.write_soon(frame(Opcode.PONG, payload))
        elif opcode == Opcode.CLOSE:
            code = int.from_bytes(payload[:2]) if payload else CloseReason.NORMAL_CLOSURE
            is_valid = 1000 <= code <= 1003 or 1007 <= code <= 1014 or 3000 <= code < 5000
            self.close(code if is_valid else CloseReason.PROTOCOL_ERROR)
            self._is_over = True


class ThreadedWebSocket(WebSocket):
    """Works on any server: every frame is queued for a writer thread."""

    _queue: FrameQueue

    def __init__(self, sock: socket.socket, limits: SocketLimits) -> None:
        """See ``WebSocket``."""
        super().__init__(sock, limits)
        self._queue = FrameQueue(limits.queued_bytes, len)
        self._done_reading = threading.Event()
        self._writer = threading.Thread(target=self._write_queue, daemon=True)
        self._writer.start()

    def write(self, data: bytes) -> bool:
        """See ``WebSocket``."""
        if not self._queue.put(data):
            self.abort()
        return True

    def close(self, code: int = CloseReason.NORMAL_CLOSURE, reason: str = "") -> None:
        """See ``WebSocket``."""
        if not self._queue.put(close_frame(code, reason), is_last=True):
            self.abort()

    def _read(self) -> bytes:
        data = self._socket.recv(READ_BYTES)
        if len(data) == READ_BYTES:
            time.sleep(0)  # a socket that is never empty would starve other green threads
        return data

    def _join_writer(self) -> None:
        self._done_reading.set()
        self._writer.join(self._limits.timeout)

    def _write_queue(self) -> None:
        interval = self._limits.timeout / PINGS_PER_TIMEOUT
        ping_at = time.monotonic() + interval
        with contextlib.suppress(OSError):
            while (batch := self._queue.take(ping_at - time.monotonic())) is not None:
                # Pings go out however busy we are: only pongs show that a listener is alive.
                if time.monotonic() >= ping_at:
                    ping_at = time.monotonic() + interval
                    if self._limits.pings:
                        self._queue.put(PING)
                self._send_batch(batch)
            self._socket.shutdown(socket.SHUT_WR)
            if self._done_reading.wait(CLOSE_SECONDS):
                return
        self._queue.close()
        self.abort()
