"""The declarations also shape the JSON that goes out, and check the JSON that comes in."""

import pytest

from hangman.protocol.codec import from_json, to_json
from hangman.protocol.messages import BY_NAME
from playhall.refusals import Code, Refusal
from tests.hangman.protocol.vectors import VALID


def test_only_declared_fields_pass_either_way():
    for vector in VALID:
        padded = vector.json | {"secret": "FLOOD"}
        assert to_json(vector.name, padded) == vector.json
        if BY_NAME[vector.name].from_client:
            assert from_json(vector.name, padded) == vector.payload


def test_a_row_also_goes_out_with_only_its_declared_fields():
    roster = next(vector for vector in VALID if vector.name == "roster").json
    padded = {"players": [player | {"uuid": "12ab"} for player in roster["players"]]}
    assert to_json("roster", padded) == roster


def test_a_message_with_no_fields_needs_no_payload():
    assert from_json("leave", None) == {}


def test_a_letter_and_its_accent_are_one_char():
    assert from_json("make-guess", {"character": "n\N{COMBINING TILDE}"}) == {"character": "ñ"}


@pytest.mark.parametrize(
    ("name", "payload", "says"),
    [
        ("join", None, "JSON object"),
        ("join", "Friday", "JSON object"),
        ("leave", [], "JSON object"),
        ("join", {}, "roomCode: This is required"),
        ("join", {"roomCode": None}, "roomCode: This must be text"),
        ("join", {"roomCode": 7}, "roomCode: This must be text"),
        ("join", {"roomCode": "\ud800"}, "roomCode: This must be text"),
        ("set-word", {"word": "A\0B"}, "word: Leave out control characters"),
        ("make-guess", {"character": ""}, "character: This must be one character"),
        ("make-guess", {"character": "ab"}, "character: This must be one character"),
        ("make-guess", {"character": ["a"]}, "character: This must be text"),
        ("remove-bot", {"id": 256}, "id: This must be a whole number from 0 to 255"),
        ("remove-bot", {"id": True}, "id: This must be a whole number"),
        ("remove-bot", {"id": 1.5}, "id: This must be a whole number"),
        ("remove-bot", {"id": None}, "id: This cannot be null"),
    ],
)
def test_a_refusal_names_the_field_and_its_fault(name, payload, says):
    with pytest.raises(Refusal, match=says) as refused:
        from_json(name, payload)
    assert refused.value.code == Code.INVALID
