"""The SockJS codec."""

import contextlib
import json
from urllib.parse import unquote

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from chat.sockjs.frames import PayloadError, message_frame, read_messages
from chat.sockjs.transports import EVENTSOURCE

messages = st.lists(st.text(), max_size=3)


@given(messages)
@example(["\0\n\r\u2028\ufff0🐺", "\ud83d"])
def test_a_frame_is_one_line_of_ascii_that_reads_back(sent):
    frame = message_frame(sent)
    assert frame.isascii()
    assert frame.splitlines() == [frame]
    assert read_messages(frame.removeprefix("a")) == sent


@given(messages)
@example(["100% \\%41"])
def test_an_event_means_the_same_after_decode_uri(sent):
    data = EVENTSOURCE.wrap(message_frame(sent)).decode().removeprefix("data: a")
    assert json.loads(data) == json.loads(unquote(data)) == sent


@given(messages, st.binary(max_size=2))
def test_a_payload_corrupted_at_any_byte_gives_messages_or_an_error(sent, noise):
    data = json.dumps(sent, ensure_ascii=False).encode()
    for place in range(len(data)):
        for damaged in (data[:place], data[:place] + noise + data[place + 1 :]):
            with contextlib.suppress(PayloadError):
                assert all(isinstance(message, str) for message in read_messages(damaged))


@pytest.mark.parametrize(
    "payload",
    [
        "",
        '["x',
        "[1]",
        "{}",
        '["x",]',
        '["x"]]',
        '["x",[]]',
        pytest.param("[" * 100_000, id="deep"),
    ],
)
def test_only_a_list_of_strings_will_do(payload):
    with pytest.raises(PayloadError):
        read_messages(payload)
