"""A plain WebSocket, behind the harness's interface, for a game with a wire protocol of its own."""

import threading
from abc import abstractmethod
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode

import websocket
from websocket import ABNF

from tests.harness.clients import Address, Client
from tests.harness.waiting import PATIENCE

NO_GOODBYE = 1006


class PlainClient(Client):
    """A subclass spells the game's messages. The address's `namespace` is the route.

    The last event is `disconnect`, with the close code. Nothing is acknowledged, so use `emit`.
    """

    def __init__(self, address: Address) -> None:
        super().__init__(address)
        self._socket = websocket.WebSocket()
        self._listener = threading.Thread(target=self._listen, daemon=True)

    @abstractmethod
    def encode(self, name: str, payload: Any) -> str | bytes: ...

    @abstractmethod
    def decode(self, message: str | bytes) -> tuple[str, Any]: ...

    def send(self, message: str | bytes) -> None:
        """Send a text or binary message exactly as it is."""
        opcode = ABNF.OPCODE_TEXT if isinstance(message, str) else ABNF.OPCODE_BINARY
        self._socket.send(message, opcode)

    def close(self) -> None:
        if self._listener.is_alive():
            with suppress(OSError, websocket.WebSocketException):
                self._socket.send_close()
            self._listener.join(PATIENCE)
        self._socket.shutdown()

    def _open(self) -> None:
        address = self.address
        url = f"{address.url.replace('http', 'ws', 1)}{address.namespace}"
        headers = dict(address.headers)
        origin = headers.pop("Origin", None)
        self._socket.connect(
            f"{url}?{urlencode(address.query)}", header=headers, origin=origin, timeout=PATIENCE
        )
        self._socket.settimeout(None)
        self.record("connect", "")
        self._listener.start()

    def _listen(self) -> None:
        code = NO_GOODBYE
        with suppress(OSError, websocket.WebSocketException):
            while (frame := self._socket.recv_frame()).opcode != ABNF.OPCODE_CLOSE:
                self._hear(frame)
            code = int.from_bytes(frame.data[:2])
        self.record("disconnect", code)

    def _hear(self, frame: ABNF) -> None:
        assert frame.fin, "Playhall sends each message in one frame"
        if frame.opcode == ABNF.OPCODE_PING:
            self._socket.pong(frame.data)
        elif frame.opcode == ABNF.OPCODE_TEXT:
            self.record(*self.decode(frame.data.decode()))
        else:
            self.record(*self.decode(frame.data))

    def _emit(self, event: str, args: tuple[Any, ...], call_number: int | None) -> None:
        assert call_number is None, "A plain WebSocket has no acknowledgements"
        self.send(self.encode(event, args[0] if args else {}))

    def _emit_text(self, text: str, call_number: int) -> None:
        raise AssertionError("A plain WebSocket has no acknowledgements: use `send`")
