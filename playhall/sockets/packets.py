"""Socket.IO packets: reading a client's without ever raising, and writing ours once for many."""

from dataclasses import dataclass
from typing import Any, TypeAlias

import engineio.packet
import orjson
import socketio.packet

from playhall.limits import Limits
from playhall.refusals import Code, Refusal
from playhall.schemas import read_json

Packet: TypeAlias = engineio.packet.Packet

# Every client event reaches a namespace under this one name, so that none can pose as `connect`.
INCOMING = "incoming"


@dataclass(frozen=True, slots=True)
class Incoming:
    """An event as a client sent it. With ``refusal`` set, it could not be read."""

    wants_answer: bool
    name: str = ""
    payload: object = None
    refusal: Refusal | None = None


def event_packet(namespace: str, name: str, *arguments: object) -> Packet:
    """Encode an event, for any number of clients. An argument may be an ``orjson.Fragment``."""
    prefix = "2" if namespace == "/" else f"2{namespace},"
    body = orjson.dumps((name, *arguments), option=orjson.OPT_NON_STR_KEYS)
    return Packet(engineio.packet.MESSAGE, prefix + body.decode())


def read_event(packet: Packet) -> list[Any]:
    """The name and arguments that ``event_packet`` encoded."""
    event: list[Any] = orjson.loads(packet.data[packet.data.index("[") :])
    return event


def packet_class(limits: Limits) -> type:
    """The ``serializer`` for a Socket.IO server with these limits."""

    class Json:
        @staticmethod
        def dumps(data: object, **_options: object) -> str:
            return orjson.dumps(data).decode()

        @staticmethod
        def loads(text: str) -> object:
            size = len(text) if text.isascii() else len(text.encode(errors="replace"))
            if size > limits.message_bytes:
                most = limits.message_bytes
                return Refusal(Code.TOO_LARGE, "Send at most {most} bytes at once.", most=most)
            try:
                return read_json(text, limits.json_depth)
            except Refusal as refusal:
                return refusal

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
                incoming = _incoming(self.data, self.id is not None, attachments)
                self.data = [INCOMING, incoming]
            return attachments

    return GuardedPacket


def _incoming(data: object, wants_answer: bool, attachments: int) -> Incoming:
    match data:
        case Refusal():
            refusal = data
        case [str(name), *arguments] if not attachments:
            return Incoming(wants_answer, name, arguments[0] if arguments else None)
        case _:
            refusal = Refusal(Code.INVALID, "Send an event's name and JSON, with no binary data.")
    return Incoming(wants_answer, refusal=refusal)
