"""What makes no sense is refused clearly, and the game goes on."""

from contextlib import suppress

import pytest

from tests.hangman.contract.players import new_game, start, take_turns
from tests.harness.refusals import event_refusal

BAD_PACKETS = [
    (b"", "INVALID"),
    (b"\x00Fri", "INVALID"),
    (b"\x03", "INVALID"),
    (b"\x03\xc3", "INVALID"),
    (b"\x03\xff", "INVALID"),
    (b"\x03AB", "INVALID"),
    (b"\x037", "INVALID"),
    (b"\x02", "UNKNOWN_EVENT"),
    (b"\xfe", "UNKNOWN_EVENT"),
    ('{"character": "A"}', "INVALID"),
]
BAD_EVENTS = [
    ("join", "Friday"),
    ("join", {"roomCode": 7}),
    ("make-guess", None),
    ("make-guess", {}),
    ("make-guess", {"character": "AB"}),
    ("make-guess", {"character": "\0"}),
    ("remove-bot", {"id": -1}),
]


def test_a_bad_packet_is_refused_and_the_connection_stays(any_server, player):
    ada = player()
    start(new_game(any_server, playerCount=1), ada)
    for packet, code in BAD_PACKETS:
        ada.client.send(packet)
        assert ada.refusal() == code, packet
    take_turns("F", ada)


@pytest.mark.parametrize("library", ["npm-websocket", "python-polling"])
def test_bad_json_is_refused_in_the_answer_and_as_a_message(any_server, player, library):
    ada = player(library)
    start(new_game(any_server, playerCount=1), ada)
    for name, payload in BAD_EVENTS:
        assert event_refusal(ada.client.call(name, payload)) == ada.refusal() == "INVALID", payload
    assert event_refusal(ada.client.call("game-started", {})) == "UNKNOWN_EVENT"
    assert ada.client.call("make-guess", {"character": "f", "extra": 1})["ok"] is True


def test_an_oversized_packet_ends_only_its_own_connection(any_server, player):
    ada, stranger = player(), player()
    start(new_game(any_server, playerCount=1), ada)

    with suppress(OSError):  # the server need not wait for the rest
        stranger.client.send(b"\x00" + b"A" * 4 * 1024 * 1024 + b"\x00")

    assert stranger.client.take("disconnect") == 1009
    take_turns("F", ada)


def test_a_move_outside_any_game_and_an_unknown_account_are_refused(player, wire):
    ada = player(wire)
    ada.guess("A")
    assert ada.refusal() != "INTERNAL"
    ada.client.emit("hello", {"uuid": "nobody"})
    assert ada.refusal() == "UNAUTHORIZED"


def test_a_refusal_is_in_the_connections_language(player):
    english, spanish = player().client, player(query={"lang": "es"}).client
    for client in (english, spanish):
        client.send(b"\x03")
    assert "cut short" in english.take("refused")["message"]
    assert "cut short" not in spanish.take("refused")["message"]
