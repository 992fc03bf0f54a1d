"""A message's name and payload, to and from each encoding."""

from collections.abc import Mapping
from typing import Any

from marshmallow import ValidationError

from hangman.protocol.buffer import Reader, Writer
from hangman.protocol.layout import Field, Payload, declared
from hangman.protocol.messages import BY_ID, BY_NAME, Message
from playhall.phrases import Phrase
from playhall.refusals import Code, Refusal
from playhall.schemas import invalid


def encode(name: str, payload: Payload) -> bytes:
    """The packet for a message from either side."""
    message = BY_NAME[name]
    writer = Writer()
    writer.integer(message.id, 1)
    for part in message.parts:
        part.write(writer, payload)
    return bytes(writer)


def to_json(name: str, payload: Payload) -> dict[str, Any]:
    """Exactly the fields that the message declares."""
    return declared(BY_NAME[name].parts, payload)


def decode(data: bytes) -> tuple[str, dict[str, Any]]:
    """A client's packet, or a refusal."""
    message = _identify(data)
    if message is None or not message.from_client:
        raise Refusal(Code.UNKNOWN_EVENT, "No message from a client has the id {id}.", id=data[0])
    return message.name, _read(message, data)


def decode_from_server(data: bytes) -> tuple[str, dict[str, Any]] | None:
    """The server's packet, or None for one that a client should skip."""
    message = _identify(data)
    if message is None or message.from_client:
        return None
    return message.name, _read(message, data)


def from_json(name: str, payload: object) -> dict[str, Any]:
    """A client's JSON in the shape that `decode` gives, or a refusal."""
    fields = [part for part in BY_NAME[name].parts if isinstance(part, Field)]
    if payload is None and not fields:
        return {}
    if not isinstance(payload, Mapping):
        raise Refusal(Code.INVALID, "This must be a JSON object.")
    return {field.name: _accept(field, payload) for field in fields}


def _identify(data: bytes) -> Message | None:
    if not data:
        raise Refusal(Code.INVALID, "This packet is empty: start with a message's id.")
    return BY_ID.get(data[0])


def _read(message: Message, data: bytes) -> dict[str, Any]:
    reader = Reader(data[1:])
    payload: dict[str, Any] = {}
    for part in message.parts:
        part.read(reader, payload)
    reader.finish()
    return payload


def _accept(field: Field, payload: Payload) -> Any:
    if field.name not in payload:
        raise invalid({field.name: [Phrase("This is required.")]})
    try:
        return field.kind.from_json(payload[field.name])
    except ValidationError as error:
        raise invalid({field.name: error.messages}) from error
