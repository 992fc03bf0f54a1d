"""What holds of any payload and any bytes."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hangman.protocol import codec
from hangman.protocol.kinds import Bits, Char, Chars, Choice, Flag, Nullable, Text, Unsigned
from hangman.protocol.layout import Field, Rows
from hangman.protocol.messages import MESSAGES
from playhall.refusals import Refusal
from tests.hangman.protocol.vectors import VALID

CHARACTERS = st.characters(codec="utf-8", exclude_characters="\0")
PLAIN_KINDS = {
    Text: st.text(CHARACTERS),
    Char: CHARACTERS,
    Chars: st.lists(CHARACTERS),
    Flag: st.booleans(),
}
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=3),
    lambda inner: st.lists(inner, max_size=2),
    max_leaves=2,
)


def values(declaration):
    match declaration:
        case Field(_, kind):
            return values(kind)
        case Rows(_, fields):
            return st.lists(payloads(fields), max_size=31)
        case Unsigned(size):
            return st.integers(0, 256**size - 1)
        case Nullable(size):
            return st.none() | st.integers(0, 256**size - 2)
        case Bits(width):
            return st.integers(0, 2**width - 1)
        case Choice(names):
            return st.sampled_from(names)
    return PLAIN_KINDS[type(declaration)]


def payloads(parts):
    return st.fixed_dictionaries(
        {part.name: values(part) for part in parts if isinstance(part, Field | Rows)}
    )


def check_is_refused_or_exactly_a_message(packet):
    for decode in (codec.decode, codec.decode_from_server):
        with suppress(Refusal):
            if message := decode(packet):
                assert codec.encode(*message) == packet


@pytest.mark.parametrize("message", MESSAGES, ids=lambda message: message.name)
@settings(max_examples=20)
@given(data=st.data())
def test_any_payload_survives_its_bytes(message, data):
    payload = data.draw(payloads(message.parts))
    decode = codec.decode if message.from_client else codec.decode_from_server
    assert decode(codec.encode(message.name, payload)) == (message.name, payload)


@given(st.sampled_from(MESSAGES), st.binary())
def test_any_bytes_are_a_message_or_a_refusal(message, payload):
    check_is_refused_or_exactly_a_message(bytes([message.id]) + payload)


def test_a_packet_with_any_bit_flipped_is_a_message_or_a_refusal():
    for vector in VALID:
        for bit in range(8 * len(vector.packet)):
            packet = bytearray(vector.packet)
            packet[bit // 8] ^= 1 << bit % 8
            check_is_refused_or_exactly_a_message(bytes(packet))


@settings(max_examples=200)
@given(st.sampled_from([message for message in MESSAGES if message.from_client]), ANY_JSON)
def test_any_json_is_refused_or_could_have_come_as_bytes(message, value):
    try:
        payload = codec.from_json(message.name, {part.name: value for part in message.parts})
    except Refusal:
        return
    assert codec.decode(codec.encode(message.name, payload)) == (message.name, payload)
