"""Engine.IO by hand, for what client libraries hide: frames, close codes and not reading."""

import json
import socket
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlencode

import requests
import websocket

from tests.harness.waiting import PATIENCE

PING, PONG, UPGRADE, CONNECT, EVENT = "2", "3", "5", "40", "42"
SEPARATOR = "\x1e"


def _endpoint(url: str, transport: str, query: dict[str, str]) -> str:
    return f"{url}/socket.io/?{urlencode({'EIO': 4, 'transport': transport, **query})}"


class _Wire:
    def send(self, packet: str) -> object:
        raise NotImplementedError

    def receive(self) -> str:
        raise NotImplementedError

    def next_packet(self, prefix: str) -> str:
        """The rest of the next packet that starts with `prefix`."""
        while not (packet := self.receive()).startswith(prefix):
            if packet == PING:
                self.send(PONG)
        return packet.removeprefix(prefix)

    def events(self) -> Iterator[list[Any]]:
        while True:
            yield json.loads(self.next_packet(EVENT))

    def answer(self, ack_id: int) -> Any:
        return json.loads("[" + self.next_packet(f"43{ack_id}["))[0]


class RawWebSocket(_Wire):
    """Connected to the namespace `/`. Reads only when asked, through a small buffer.

    With the query `sid`, it takes over that polling session, as clients do by default.
    """

    def __init__(self, url: str, **query: str) -> None:
        self.socket = websocket.create_connection(
            _endpoint(url.replace("http", "ws", 1), "websocket", query),
            timeout=PATIENCE,
            skip_utf8_validation=True,
            sockopt=[(socket.SOL_SOCKET, socket.SO_RCVBUF, 128 * 1024)],
        )
        if "sid" in query:
            self.send(f"{PING}probe")
            self.next_packet(f"{PONG}probe")
            self.send(UPGRADE)
        else:
            self.next_packet("0")
            self.send(CONNECT)
            self.next_packet(CONNECT)

    def send(self, packet: str) -> None:
        self.socket.send(packet)

    def send_in_fragments(self, packet: str, size: int) -> None:
        for start in range(0, len(packet), size):
            opcode = websocket.ABNF.OPCODE_CONT if start else websocket.ABNF.OPCODE_TEXT
            is_last = start + size >= len(packet)
            fragment = packet[start : start + size]
            self.socket.send_frame(websocket.ABNF.create_frame(fragment.encode(), opcode, is_last))

    def receive(self) -> str:
        packet = self.socket.recv()
        assert packet, "The server closed the WebSocket"
        return packet

    def close_code(self) -> int | None:
        """Read up to the server's close frame, and return its code."""
        while (frame := self.socket.recv_frame()).opcode != websocket.ABNF.OPCODE_CLOSE:
            pass
        return int.from_bytes(frame.data[:2]) if frame.data else None

    def close(self) -> None:
        """Drop the connection with no goodbye."""
        self.socket.shutdown()


class RawPolling(_Wire):
    """Connected to the namespace `/`. Polls only when asked."""

    def __init__(self, url: str, **query: str) -> None:
        self._endpoint = _endpoint(url, "polling", query)
        self._unread: list[str] = []
        self.poll_sizes: list[int] = []
        self.session = json.loads(self.next_packet("0"))["sid"]
        self._endpoint += f"&sid={self.session}"
        self.send(CONNECT)
        self.sid = json.loads(self.next_packet(CONNECT))["sid"]

    def send(self, *packets: str) -> requests.Response:
        body = SEPARATOR.join(packets).encode()
        return requests.post(self._endpoint, data=body, timeout=PATIENCE)

    def receive(self) -> str:
        if not self._unread:
            response = requests.get(self._endpoint, timeout=PATIENCE)
            response.raise_for_status()
            self._unread = response.content.decode().split(SEPARATOR)
            self.poll_sizes.append(len(self._unread))
        return self._unread.pop(0)

    def unread(self) -> list[str]:
        """Take the rest of the last poll, without polling again."""
        packets, self._unread = self._unread, []
        return packets

    def close(self) -> None:
        self.send("1")
