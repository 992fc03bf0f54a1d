"""A relay on the loopback that behaves as a distant link does, for HTTP and WebSockets alike."""

import asyncio
import contextlib
import re
import threading
import time
from collections.abc import Iterator

from benchmarks.speed.processes import LOOPBACK

ROUND_TRIP_SECONDS = 0.150
BYTES_PER_SECOND = 4_000_000 / 8
_SEGMENT_BYTES = 1460
_REQUEST = re.compile(rb"[A-Z]+ (/\S*) HTTP/1\.1\r\n")


class _Direction:
    """All connections share its bandwidth, a segment each in turn."""

    def __init__(self) -> None:
        self.bytes = 0
        self.free_at = 0.0

    async def carry(self, size: int) -> float:
        """When a segment that is sent now arrives."""
        now = time.monotonic()
        self.bytes += size
        sent = self.free_at = max(self.free_at, now) + size / BYTES_PER_SECOND
        await asyncio.sleep(sent - now - 0.005)  # early, so that a late timer leaves no gap
        return sent + ROUND_TRIP_SECONDS / 2


class SlowLink:
    """A new connection costs a round trip, as TCP's handshake does."""

    def __init__(self, server_port: int) -> None:
        """Use ``slow_link``."""
        self.port = 0
        self.requests: list[str] = []
        self.down, self._up = _Direction(), _Direction()
        self._server_port = server_port

    @property
    def quiet_seconds(self) -> float:
        """Since anything was last sent."""
        return time.monotonic() - max(self.down.free_at, self._up.free_at)

    async def relay(self, browser: asyncio.StreamReader, back: asyncio.StreamWriter) -> None:
        """One connection, until either side ends it."""
        with contextlib.suppress(OSError, asyncio.CancelledError), contextlib.closing(back):
            await asyncio.sleep(ROUND_TRIP_SECONDS)
            server, onward = await asyncio.open_connection(LOOPBACK, self._server_port)
            with contextlib.closing(onward):
                await asyncio.gather(
                    self._copy(browser, onward, self._up), self._copy(server, back, self.down)
                )

    async def _copy(
        self, source: asyncio.StreamReader, sink: asyncio.StreamWriter, direction: _Direction
    ) -> None:
        under_way: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

        async def send() -> None:
            while segment := await source.read(_SEGMENT_BYTES):
                if direction is self._up and (request := _REQUEST.match(segment)):
                    self.requests.append(request[1].decode())
                under_way.put_nowait((await direction.carry(len(segment)), segment))
            under_way.put_nowait((0, b""))

        async def deliver() -> None:
            while True:
                arrival, segment = await under_way.get()
                await asyncio.sleep(arrival - time.monotonic())
                if not segment or sink.is_closing():
                    return sink.close()
                sink.write(segment)

        await asyncio.gather(send(), deliver())


@contextlib.contextmanager
def slow_link(server_port: int, port: int = 0) -> Iterator[SlowLink]:
    """A link to a server. Its connections end with it."""
    link, listening, ended = SlowLink(server_port), threading.Event(), threading.Event()

    async def serve() -> None:
        listener = await asyncio.start_server(link.relay, LOOPBACK, port)
        with contextlib.closing(listener):
            link.port = listener.sockets[0].getsockname()[1]
            listening.set()
            await asyncio.to_thread(ended.wait)

    thread = threading.Thread(target=lambda: asyncio.run(serve()))
    thread.start()
    try:
        if not listening.wait(10):
            raise OSError("The slow link could not listen.")
        yield link
    finally:
        ended.set()
        thread.join()
