"""The STOMP state machine, with no server around it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chat.stomp.frames import ProtocolError
from chat.stomp.requests import Acknowledge, Send, Subscribe, Unsubscribe
from chat.stomp.session import CONNECT_SECONDS, Session, State

CONNECT = "CONNECT\naccept-version:1.1,1.2\nheart-beat:{}\n\n\0"


def play(session, data, now=0):
    """The requests in `data`, and all that the session says to them."""
    requests, said = [], b""
    session.receive(data, now)
    try:
        while request := session.next_request():
            requests.append(request)
            said += session.answer(request)
    except ProtocolError as error:
        said += session.fail(error)
    return requests, said.decode()


def opening():
    return Session(now=0, largest=1000)


def connected(heartbeat="0,0"):
    session = opening()
    play(session, CONNECT.format(heartbeat))
    return session


@pytest.mark.parametrize("command", ["CONNECT", "STOMP"])
@pytest.mark.parametrize(
    ("header", "version"),
    [("", "1.0"), ("accept-version:1.1,1.0\n", "1.1"), ("accept-version:1.0, 1.2,2.0\n", "1.2")],
)
def test_the_newest_shared_version_is_agreed(command, header, version):
    _, said = play(opening(), f"{command}\n{header}\n\0")
    assert said.startswith(f"CONNECTED\nversion:{version}\n")


def test_with_no_shared_version_the_error_lists_ours():
    _, said = play(opening(), "CONNECT\naccept-version:2.0\n\n\0")
    assert said.startswith("ERROR\n")
    assert "\nversion:1.0,1.1,1.2\n" in said


def test_a_frame_right_behind_connect_is_read_in_the_agreed_version():
    requests, _ = play(opening(), CONNECT.format("0,0") + "SEND\ndestination:a\\cb\n\n{}\0")
    assert requests[1] == Send("a:b", b"{}")


def test_in_1_0_a_subscription_needs_no_id():
    frames = "CONNECT\n\n\0SUBSCRIBE\ndestination:/a\n\n\0UNSUBSCRIBE\ndestination:/a\n\n\0"
    assert play(opening(), frames)[0][1:] == [Subscribe("/a", "/a"), Unsubscribe("/a")]


def test_only_frames_that_ask_get_a_receipt():
    requests, said = play(connected(), "ACK\nid:1\nreceipt:a\\cb\n\n\0NACK\nid:2\n\n\0")
    assert requests == [Acknowledge(), Acknowledge()]
    assert said == "RECEIPT\nreceipt-id:a\\cb\n\n\0"


def test_nothing_counts_after_disconnect():
    requests, said = play(connected(), "DISCONNECT\nreceipt:9\n\n\0SEND\ndestination:/a\n\n\0")
    assert (len(requests), said) == (1, "RECEIPT\nreceipt-id:9\n\n\0")


@pytest.mark.parametrize(
    ("start", "frame", "complaint"),
    [
        (opening, "SEND\ndestination:/a", "CONNECT first"),
        (opening, "CONNECT\naccept-version:1.2\nheart-beat:soon", "two numbers"),
        (connected, "CONNECT", "already connected"),
        (connected, "SEND", "header destination"),
        (connected, "SUBSCRIBE\ndestination:/a", "header id"),
        (connected, "BEGIN\ntransaction:1", "no transactions"),
        (connected, "SEND\ndestination:/a\ntransaction:1", "no transactions"),
        (connected, "DANCE", "Send one of"),
    ],
)
def test_an_error_names_the_frame_that_caused_it_and_closes(start, frame, complaint):
    session = start()
    requests, said = play(session, f"{frame}\nreceipt:7\n\n\0")
    assert (requests, session.state) == ([], State.CLOSED)
    assert said.startswith("ERROR\n")
    assert complaint in said
    assert "\nreceipt-id:7\n" in said


def test_connect_has_a_deadline_that_heartbeats_do_not_move():
    session = opening()
    play(session, "\n", now=CONNECT_SECONDS)
    assert session.tick(CONNECT_SECONDS) == b""
    with pytest.raises(ProtocolError, match="CONNECT within"):
        session.tick(CONNECT_SECONDS + 1)


@pytest.mark.parametrize(
    ("heartbeat", "seconds"), [("0,0", []), ("0,5000", [5, 10]), ("0,1", [2, 4, 6, 8, 10])]
)
def test_we_beat_at_the_slower_of_the_two_rates(heartbeat, seconds):
    session = connected(heartbeat)
    assert [now for now in range(11) if session.tick(now) == b"\n"] == seconds


def test_a_client_that_promised_heartbeats_may_miss_only_a_few():
    session = connected("10000,0")
    play(session, "\n", now=29)
    session.tick(59)
    with pytest.raises(ProtocolError, match="stopped"):
        session.tick(60)


@given(st.binary(max_size=3))
def test_a_session_corrupted_at_any_byte_goes_on_or_ends_in_an_error(noise):
    data = (
        CONNECT.format("10,10") + "SUBSCRIBE\nid:0\ndestination:/a\nreceipt:1\n\n\0"
        "SEND\ndestination:/a\ncontent-length:2\n\n{}\0UNSUBSCRIBE\nid:0\n\n\0"
    ).encode()
    for place in range(len(data)):
        session = opening()
        _, said = play(session, data[:place] + noise + data[place + 1 :])
        assert ("ERROR\nmessage:" in said) == (session.state is State.CLOSED)
