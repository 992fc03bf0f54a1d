"""Socket.IO packets: reading a client's without ever raising, and writing ours once for many."""

from collections.abc import Callable
from typing import Any, cast

import engineio.packet
import msgspec
import orjson
import socketio.packet

from playhall.limits import Limits
from playhall.refusals import Code, Refusal
from playhall.schemas import read_json, read_own_json
from playhall.slices import sliced, utf8
from playhall.sockets.frames import TEXT, frame, long_frame

# Every client event reaches a namespace under this one name, so that none can pose as `connect`.
INCOMING = "incoming"
# A browser shows nothing of a message until it has all of it, so a long one would pass for silence.
PIECE_LENGTH = 32 * 1024
# One that is longer is framed and sent in slices, so other tasks may run meanwhile.
LONG_PACKET_BYTES = 256 * 1024


class Packet(engineio.packet.Packet):  # type: ignore[misc]
    """A message to any number of clients. Each form of it is made once, when first needed."""

    packet_type = engineio.packet.MESSAGE
    binary = False
    encode_cache = None

    def __init__(self, wire: bytes) -> None:
        """``wire`` is the Engine.IO packet, in UTF-8."""
        self.wire = wire
        self.frames = [b"", b""]
        self._text = ""
        self._piece_frames = [b"", b""]

    @property
    def data(self) -> str:
        """The Socket.IO packet, as the libraries take it."""
        self._text = self._text or self.wire[1:].decode()
        return self._text

    def frame(self, deflate: bool) -> bytes:
        """As a WebSocket frame, which is kept in ``frames``."""
        framer = long_frame if len(self.wire) > LONG_PACKET_BYTES else frame
        self.frames[deflate] = framer(TEXT, self.wire, deflate=deflate)
        return self.frames[deflate]

    def piece_frames(self, deflate: bool) -> bytes:
        """Its ``pieces``, as WebSocket frames."""
        self._piece_frames[deflate] = self._piece_frames[deflate] or b"".join(
            frame(TEXT, piece.encode().encode(), deflate=deflate)
            for piece in sliced(pieces(self), 8)
        )
        return self._piece_frames[deflate]


def pieces(packet: engineio.packet.Packet) -> list[engineio.packet.Packet]:
    """A long message in short packets, for a client with a heartbeat, which joins their data.

    All but the last are pings. They reset Engine.IO's timeout in the client, and their pongs reset
    the server's, so that neither ends a slow download.
    """
    text = packet.data
    if not isinstance(text, str) or len(text) <= PIECE_LENGTH:
        return [packet]
    *first, last = (text[at : at + PIECE_LENGTH] for at in range(0, len(text), PIECE_LENGTH))
    pings = [engineio.packet.Packet(engineio.packet.PING, piece) for piece in first]
    return [*pings, engineio.packet.Packet(engineio.packet.MESSAGE, last)]


class Incoming(msgspec.Struct, frozen=True):
    """An event as a client sent it. With ``refusal`` set, it could not be read."""

    wants_answer: bool
    name: str = ""
    payload: object = None
    refusal: Refusal | None = None


def event_packet(namespace: str, name: str, *arguments: object) -> Packet:
    """Encode an event, for any number of clients. An argument may be an ``orjson.Fragment``."""
    prefix = b"42" if namespace == "/" else b"42%b," % namespace.encode()
    return Packet(prefix + orjson.dumps((name, *arguments), option=orjson.OPT_NON_STR_KEYS))


class Encoder:
    """For events that go to one client after another, as the very same unchanging payload."""

    def __init__(self, namespace: str, to_json: Callable[[str, Any], object]) -> None:
        """``to_json`` takes an event's name and payload."""
        self._namespace = namespace
        self._to_json = to_json
        self._last: dict[str, tuple[object, Packet]] = {}

    def packet(self, name: str, payload: object) -> Packet:
        """The same packet as last time, if it is for the same payload."""
        last = self._last.get(name)
        if last is None or last[0] is not payload:
            packet = event_packet(self._namespace, name, self._to_json(name, payload))
            last = self._last[name] = payload, packet
        return last[1]


def read_event(packet: Packet) -> list[Any]:
    """The name and arguments that ``event_packet`` encoded."""
    return cast("list[Any]", read_own_json(packet.wire[packet.wire.index(b"[") :]))


def read_body(text: str, limits: Limits, start: int = 0) -> object:
    """A packet's JSON, which begins at ``start``, or in its place the refusal of it."""
    data = utf8(text, start)
    if len(data) > (most := limits.message_bytes):
        return Refusal(Code.TOO_LARGE, "Send at most {most} bytes at once.", most=most)
    try:
        return read_json(data, limits.json_depth)
    except Refusal as refusal:
        return refusal


def packet_class(limits: Limits) -> type:
    """The ``serializer`` for a Socket.IO server with these limits."""

    class Json:
        @staticmethod
        def dumps(data: object, **_options: object) -> str:
            return orjson.dumps(data).decode()

        @staticmethod
        def loads(text: str) -> object:
            return read_body(text, limits)

    class GuardedPacket(socketio.packet.Packet):  # type: ignore[misc]
        json = Json
        data: Any

        def __init__(self, *arguments: object, **options: object) -> None:
            # Engine.IO passes on empty messages, and parses those that look like JSON.
            text = options.get("encoded_packet", "outgoing")
            if not text or not isinstance(text, str):
                raise ValueError("Not a Socket.IO packet")
            super().__init__(*arguments, **options)

        def decode(self, encoded_packet: str) -> int:
            attachments: int = super().decode(encoded_packet)
            if self.packet_type in {socketio.packet.EVENT, socketio.packet.BINARY_EVENT}:
                incoming = as_incoming(self.data, self.id is not None, attachments)
                self.data = [INCOMING, incoming]
            return attachments

    return GuardedPacket


def as_incoming(data: object, wants_answer: bool, attachments: int = 0) -> Incoming:
    """An event, from what ``read_body`` gave."""
    if isinstance(data, list) and data and isinstance(data[0], str) and not attachments:
        return Incoming(wants_answer, data[0], data[1] if len(data) > 1 else None)
    if not isinstance(data, Refusal):
        data = Refusal(Code.INVALID, "Send an event's name and JSON, with no binary data.")
    return Incoming(wants_answer, refusal=data)
