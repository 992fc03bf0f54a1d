"""Every message's bytes are pinned, and what is made from the declarations is up to date."""

import pytest

from hangman.protocol import codec
from hangman.protocol.messages import BY_ID, BY_NAME, MESSAGES
from playhall.refusals import Code, Refusal
from tests.hangman.protocol.generate import COMMAND, generated
from tests.hangman.protocol.vectors import MALFORMED, VALID

each_vector = pytest.mark.parametrize("vector", VALID, ids=lambda vector: vector.name)


def decode_as_its_receiver(packet):
    from_server = packet and not BY_ID[packet[0]].from_client
    return codec.decode_from_server(packet) if from_server else codec.decode(packet)


def test_every_message_has_an_id_a_name_and_a_vector_of_its_own():
    assert len(BY_ID) == len(BY_NAME) == len(MESSAGES)
    assert {vector.name for vector in VALID} == BY_NAME.keys()


@each_vector
def test_a_message_and_its_bytes_give_each_other(vector):
    assert codec.encode(vector.name, vector.json) == vector.packet
    assert decode_as_its_receiver(vector.packet) == (vector.name, vector.payload)


@each_vector
def test_a_packet_cut_anywhere_or_lengthened_is_refused(vector):
    cuts = [vector.packet[:length] for length in range(len(vector.packet))]
    for packet in (*cuts, vector.packet + b"\0"):
        with pytest.raises(Refusal, match=r"empty|cut short|after its last field") as refused:
            decode_as_its_receiver(packet)
        assert refused.value.code == Code.INVALID


@pytest.mark.parametrize("vector", MALFORMED, ids=lambda vector: vector["fault"])
def test_a_refusal_names_the_fault(vector):
    with pytest.raises(Refusal, match=vector["says"]) as refused:
        decode_as_its_receiver(bytes.fromhex(vector["bytes"]))
    assert refused.value.code == Code.INVALID


@pytest.mark.parametrize("packet", [b"\x0c", b"\xffabc", b"\x02"])
def test_the_server_refuses_an_unknown_id_or_one_of_its_own(packet):
    with pytest.raises(Refusal, match=f"id {packet[0]}") as refused:
        codec.decode(packet)
    assert refused.value.code == Code.UNKNOWN_EVENT


def test_a_client_skips_an_unknown_id():
    assert codec.decode_from_server(b"\xffabc") is None


@pytest.mark.parametrize(
    ("name", "payload"),
    [
        ("player-guessing", {"id": 256}),
        ("player-guessing", {"id": -1}),
        ("time-left", {"milliseconds": 0xFFFF_FFFF}),
        ("word", {"word": "A\0B"}),
        ("make-guess", {"character": "AB"}),
        ("synchronise", {"hangmanState": 8}),
        ("synchronise", {"hangmanState": 0, "players": [{}] * 32}),
    ],
)
def test_a_value_that_would_be_read_as_another_is_not_written(name, payload):
    with pytest.raises(ValueError, match=r"not fit|as null|zero byte|one code point"):
        codec.encode(name, payload)


def test_the_javascript_and_the_docs_are_up_to_date():
    for path, text in generated().items():
        assert path.read_text(encoding="utf-8") == text, f"Run `{COMMAND}`"
