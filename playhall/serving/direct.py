"""The fast path's WebSocket. It needs no lock: green threads switch only where they wait.

A write goes straight to the kernel while nothing is queued before it. Only a slow reader has a
queue and a writer thread, and only while it is behind. After ``listen``, a connection has a thread
to read it only while it has sent something.
"""

import contextlib
import socket
from collections.abc import Callable, Sequence
from operator import call
from typing import Any

import eventlet
from wsproto.frame_protocol import CloseReason

from playhall.serving.eventlet_internals import RawSocket, Workers, call_later
from playhall.serving.loop import ReadBatch
from playhall.serving.pacing import PacedJobs
from playhall.slices import end_message
from playhall.sockets.frames import close_frame
from playhall.sockets.packets import LONG_PACKET_BYTES
from playhall.sockets.websocket import (
    CHUNK_BYTES,
    CLOSE_SECONDS,
    PING,
    PINGS_PER_TIMEOUT,
    READ_BYTES,
    FrameQueue,
    OnMessage,
    SocketLimits,
    WebSocket,
    WriteAll,
)


class DirectWebSocket(WebSocket):
    """Read by ``receive`` in the request's own green thread, or by workers after ``listen``."""

    __slots__ = (
        "_batch",
        "_buffer",
        "_fileno",
        "_idle",
        "_is_busy",
        "_is_closing",
        "_on_end",
        "_on_message",
        "_raw",
        "_send",
        "_timer",
        "_writer",
    )

    def __init__(self, sock: socket.socket, limits: SocketLimits, batch: "WriteBatch") -> None:
        """Wrap one of eventlet's sockets."""
        super().__init__(sock, limits)
        self._raw = RawSocket(sock)
        self._send = self._raw.send
        self._batch = batch
        self._fileno = sock.fileno()
        self._buffer = b""
        self._is_closing = self._is_busy = False
        self._writer: Any = None
        self._idle = 0  # ping intervals since the last read
        self._timer = call_later(limits.timeout / PINGS_PER_TIMEOUT, self._check_idle)

    def listen(self, on_message: OnMessage, on_end: Callable[[], None]) -> None:
        """See ``WebSocket``."""
        self._on_message, self._on_end = on_message, on_end
        self._raw.unregister()
        self._is_busy = True
        self._pass_on()

    def write(self, data: bytes | memoryview) -> bool:
        """See ``WebSocket``. Long data is never copied, since many may be sent the same."""
        if self._buffer and len(data) > LONG_PACKET_BYTES:
            self.write(b"")
        elif self._buffer:
            data, self._buffer = self._buffer + data, b""
        if self._is_closing or not data:
            return False
        if self._queue is None:
            try:
                sent = self._send(data)
            except BlockingIOError:
                sent = 0
            except OSError:
                self.abort()
                return False
            if sent == len(data):
                return False
            data = memoryview(data)[sent:]
            self._queue = FrameQueue(self._limits.queued_bytes, len)
            self._writer = eventlet.spawn(self._write_queue, self._queue)
            self._batch.behind[self] = None
        if not self._queue.put(data):
            self.abort()
        return True

    @staticmethod
    def writer_for(websockets: Sequence["DirectWebSocket"]) -> WriteAll:
        """See ``WebSocket``."""
        return _GroupWriter(websockets).write

    def write_soon(self, data: bytes) -> None:
        """See ``WebSocket``. It is buffered until the process next waits."""
        if len(self._buffer) + len(data) > CHUNK_BYTES:
            self.write(data)
            return
        self._batch.buffered[self] = None
        self._buffer += data

    def batch_reads(self, *, is_batched: bool) -> None:
        """See ``WebSocket``."""
        if reads := self._batch.reads:
            (reads.add if is_batched else reads.discard)(self._fileno)

    def close(self, code: int = CloseReason.NORMAL_CLOSURE, reason: str = "") -> None:
        """See ``WebSocket``."""
        if not self._is_closing:
            self.write(close_frame(code, reason))
            self._is_closing = True
            if self._queue is None:
                self._stop_writing()

    def abort(self) -> None:
        """See ``WebSocket``."""
        self._is_closing = True
        super().abort()

    def _read(self) -> bytes:
        """Waiting first saves a read that would find nothing, and gives other clients a turn."""
        while True:
            self._raw.wait()
            with contextlib.suppress(BlockingIOError):
                data: bytes = self._raw.recv(READ_BYTES)
                self._idle = 0
                return data

    def _on_readable(self, _fileno: int) -> None:
        if self._is_busy:
            self._raw.unregister()  # its handler waits for something, and the hub would spin
            return
        try:
            data = self._raw.recv(READ_BYTES)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        self._frames.feed(data)
        self._idle, self._is_over, self._is_busy = 0, not data, True
        self._batch.workers.run(self._pass_on)

    def _pass_on(self) -> None:
        try:
            while (message := self._take()) is not None:
                if not self._on_message(message):
                    self._is_over = True
        except Exception as error:  # noqa: BLE001
            self._is_over = True
            self.fail(error)
        if self._is_over:
            end_message()
            self._raw.unregister()
            self._batch.endings.add(self._on_end)
            del self._on_message, self._on_end  # they refer to this
        else:
            self._is_busy = False
            self._raw.watch(self._on_readable)

    def _join_writer(self) -> None:
        self._raw.unregister()
        if self._writer is not None:
            self._set_timer(self._limits.timeout, self.abort)
            self._writer.wait()
        self._timer.cancel()

    def _write_queue(self, queue: FrameQueue) -> None:
        try:
            while batch := queue.take(0):
                self._send_batch(batch)
        except OSError:
            self.abort()
        self._queue = self._writer = None
        del self._batch.behind[self]
        if self._is_closing:
            self._stop_writing()

    def _stop_writing(self) -> None:
        with contextlib.suppress(OSError):
            self._socket.shutdown(socket.SHUT_WR)
        self._set_timer(CLOSE_SECONDS, self.abort)

    def _check_idle(self) -> None:
        self._idle += 1
        if self._idle > PINGS_PER_TIMEOUT:
            self.abort()
            return
        self._set_timer(self._limits.timeout / PINGS_PER_TIMEOUT, self._check_idle)
        if self._limits.pings:
            self.write_soon(PING)

    def _set_timer(self, seconds: float, job: Callable[[], None]) -> None:
        self._timer.cancel()
        self._timer = call_later(seconds, job)


class _GroupWriter:
    """Looks only at members that are buffered or behind, since a crowd's objects are not cached.

    One that has closed has shut its socket, so its system call fails.
    """

    def __init__(self, websockets: Sequence[DirectWebSocket]) -> None:
        self._batch = websockets[0]._batch
        self._places = {each: place for place, each in enumerate(websockets)}
        self._sends = [each._send for each in websockets]

    def write(self, data: bytes) -> list[WebSocket]:
        places, batch = self._places, self._batch
        sends: list[Callable[[bytes], int]] = self._sends.copy()
        chunks, queued = [data] * len(sends), list[WebSocket]()
        is_large = len(data) > CHUNK_BYTES  # too large for all to have a copy at once
        for each in (places.keys() & batch.buffered.keys()) | (places.keys() & batch.behind.keys()):
            if is_large or each._queue is not None:
                sends[places[each]] = len  # which stands for a write of everything
                if each.write(data):
                    queued.append(each)
            else:
                chunks[places[each]], each._buffer = each._buffer + data, b""
        # No Python runs between the system calls, where it is slowest.
        writes, sent = map(call, sends, chunks), list[int]()
        while len(sent) < len(sends):
            try:
                sent.extend(writes)
            except OSError:
                sent.append(0)  # `write` will meet the same error, and handle it
        if sum(sent) < sum(map(len, chunks)):
            written = zip(places, chunks, sent, strict=True)
            queued += [each for each, chunk, count in written if each.write(chunk[count:])]
        return queued


class WriteBatch:
    """What a process's WebSockets share. ``flush`` their buffered frames before it waits."""

    def __init__(self, reads: ReadBatch | None = None) -> None:
        """Start empty."""
        self.reads = reads
        self.buffered: dict[DirectWebSocket, None] = {}
        self.behind: dict[DirectWebSocket, None] = {}  # those with a queue
        self.workers = Workers()
        self.endings = PacedJobs(self.workers.run)

    def flush(self, keeps_batched: bool = False) -> None:
        """Write their buffers, or only of those whose reads are not batched."""
        buffered, self.buffered = self.buffered, {}
        batched = self.reads.members if keeps_batched and self.reads else ()
        for each in buffered:
            if not each._buffer:
                continue
            if each._fileno in batched:
                self.buffered[each] = None
            else:
                each.write(b"")
