"""Reads a server's WebSocket frames, with no I/O.

With wsproto the test would largely measure its own reading: see benchmarks/speed/framing.py.
"""

import base64
import os
import zlib
from collections.abc import Iterator
from urllib.parse import urlencode

from pixelsmash.loadtest.site import Site

_FINAL, _DEFLATED, _CONTROL = 0x80, 0x40, 0x08

# A frame's opcode, whether it is compressed, and its payload.
Message = tuple[int, bool, bytes]


def handshake(site: Site, canvas_id: str) -> bytes:
    """The request for a canvas in delta mode. It offers compression, as a browser does."""
    canvas = {"gameId": canvas_id, "sync": "delta", "roster": "brief"}
    query = urlencode({"EIO": 4, "transport": "websocket", **canvas})
    account = f"Authorization: Bearer {site.uuid}\r\n" if site.uuid else ""
    return (
        f"GET {site.prefix}/socket.io/?{query} HTTP/1.1\r\n"
        f"Host: {site.authority}\r\n"
        f"{account}"
        "User-Agent: playhall-loadtest\r\n"
        "Connection: Upgrade\r\n"
        "Upgrade: websocket\r\n"
        "Sec-WebSocket-Version: 13\r\n"
        f"Sec-WebSocket-Key: {base64.b64encode(os.urandom(16)).decode()}\r\n"
        "Sec-WebSocket-Extensions: permessage-deflate; server_no_context_takeover\r\n\r\n"
    ).encode()


def inflate(payload: bytes) -> bytes:
    """A compressed message's text."""
    return zlib.decompressobj(-zlib.MAX_WBITS).decompress(payload + b"\x00\x00\xff\xff")


class Reader:
    """Takes a server's bytes in any pieces. ``status`` is the handshake's, once it is here."""

    def __init__(self) -> None:
        """Expect the answer to ``handshake``."""
        self.status = ""
        self._bytes = bytearray()
        self._first = 0
        self._fragments: list[bytes] = []

    def read(self, data: bytes) -> Iterator[Message]:
        """The messages that ``data`` completes. A proxy may have cut them into fragments."""
        self._bytes += data
        if not self.status and (end := self._bytes.find(b"\r\n\r\n")) >= 0:
            self.status = self._bytes.partition(b" ")[2][:3].decode(errors="replace") or "?"
            del self._bytes[: end + 4]
        while self.status == "101" and len(self._bytes) >= 2 and (found := self._take_frame()):
            first, payload = found
            if not first & _CONTROL and (self._first or not first & _FINAL):
                self._first = self._first or first
                self._fragments.append(payload)
                if not first & _FINAL:
                    continue
                first, payload = self._first, b"".join(self._fragments)
                self._first, self._fragments = 0, []
            yield first & 0x0F, bool(first & _DEFLATED), payload

    def _take_frame(self) -> tuple[int, bytes] | None:
        data = self._bytes
        first, size, start = data[0], data[1], 2
        if size >= 126:
            start = 4 if size == 126 else 10
            size = int.from_bytes(data[2:start])
        if len(data) < start + size:
            return None
        payload = bytes(data[start : start + size])
        del data[: start + size]
        return first, payload
