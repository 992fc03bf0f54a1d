"""The STOMP codec: however a stream is cut or damaged, frames come out, or a clear error."""

import itertools
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chat.stomp.frames import Frame, ProtocolError, Version, write_frame
from chat.stomp.parser import HEAD_BYTES, MOST_HEADERS, Parser

LARGEST = 20_000

awkward_text = st.text(
    st.sampled_from("\\:\n\rcnr é🐺") | st.characters(codec="utf-8", min_codepoint=1)
)
frames = st.builds(
    Frame,
    command=st.sampled_from(["SEND", "SUBSCRIBE", "MESSAGE"]),
    headers=st.dictionaries(awkward_text.filter(bool), awkward_text, max_size=3),
    body=st.binary(max_size=20) | awkward_text.map(str.encode),
)
streams = st.lists(
    st.tuples(frames, st.sampled_from([b"", b"\n", b"\r\n\n"])), min_size=1, max_size=3
)


def on_the_wire(stream):
    return b"".join(write_frame(frame, Version.V1_2) + beats for frame, beats in stream)


def parse(*pieces, version=Version.V1_2, largest=LARGEST):
    """The frames in `pieces`, then the error's message if there is one."""
    parser, found = Parser(largest), []
    try:
        for piece in pieces:
            parser.feed(piece)
            while frame := parser.next_frame(version):
                found.append(frame)
    except ProtocolError as error:
        found.append(str(error))
    return found


def one_by_one(data):
    return (bytes([byte]) for byte in data)


@given(streams)
def test_what_is_written_is_read(stream):
    for found, (frame, _) in zip(parse(on_the_wire(stream)), stream, strict=True):
        found.headers.pop("content-length", None)
        assert found == frame


@given(streams)
def test_a_stream_split_at_any_byte_gives_the_same_frames(stream):
    data = on_the_wire(stream)
    whole = parse(data)
    assert parse(*one_by_one(data)) == whole
    for cut in range(len(data)):
        assert parse(data[:cut], data[cut:]) == whole


@given(streams, st.sampled_from(Version), st.binary(max_size=2), st.integers(1, 200))
def test_a_stream_corrupted_at_any_byte_gives_frames_or_an_error(stream, version, noise, largest):
    data = on_the_wire(stream)
    for place, damage in itertools.product(range(len(data)), [noise, b"\0", b"\n", b"\\", b"\xff"]):
        before, after = data[:place], damage + data[place + 1 :]
        whole = parse(before + after, version=version, largest=largest)
        assert parse(before, after, version=version, largest=largest) == whole


@pytest.mark.parametrize(
    ("version", "written", "meant"),
    [
        (Version.V1_0, rb" a\cb:c", r"a\cb:c"),
        (Version.V1_1, rb"a\cb\n\\n", "a:b\n\\n"),
        (Version.V1_2, rb" a\r:b ", " a\r:b "),
    ],
)
def test_each_version_has_its_own_escapes(version, written, meant):
    assert parse(b"SEND\nh:%s\n\n\0" % written, version=version) == [Frame("SEND", {"h": meant})]


def test_the_handshake_is_never_escaped():
    assert parse(b"CONNECT\nlogin:a\\b\n\n\0") == [Frame("CONNECT", {"login": "a\\b"})]
    assert write_frame(Frame("CONNECTED", {"a": ":"}), Version.V1_2) == b"CONNECTED\na::\n\n\0"


def test_lines_may_end_in_crlf_and_the_first_of_a_repeated_header_counts():
    assert parse(b"\r\nSEND\r\na:1\r\na:2\r\n\r\nhi\r\n\0") == [
        Frame("SEND", {"a": "1"}, b"hi\r\n")
    ]


@pytest.mark.parametrize("length", [6, 3, 2], ids=["bytes", "utf-16", "characters"])
def test_content_length_may_count_as_clients_do(length):
    [frame] = parse(f"SEND\ncontent-length:{length}\n\né🐺\0")
    assert frame.body.decode() == "é🐺"


def test_text_is_written_with_no_content_length():
    assert (
        write_frame(Frame("MESSAGE", {}, "é".encode()), Version.V1_1) == "MESSAGE\n\né\0".encode()
    )


def test_text_may_be_cut_inside_a_surrogate_pair():
    assert parse("SEND\n\n\ud83d", "\udc3a\0") == [Frame("SEND", {}, "🐺".encode())]
    assert parse("SEND\n\n\ud83d", "!\0") == [Frame("SEND", {}, "\ufffd!".encode())]


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"SEND\nno colon\n\n\0", "a colon"),
        (b"SEND\na:\\t\n\n\0", "escape"),
        (b"SEND\na:b\\\n\n\0", "escape"),
        (b"SEND\na:\xff\n\n\0", "UTF-8"),
        (b"SEND\na:b\0", "blank line"),
        (b"SEND\ncontent-length:-1\n\n\0", "number of bytes"),
        (b"SEND\ncontent-length:1\n\nabc\0", "does not end"),
        (b"SEND\ncontent-length:999999\n\n", f"{LARGEST} bytes"),
        (b"SEND\n\n" + b"x" * LARGEST, f"{LARGEST} bytes"),
        (b"SEND\na:" + b"x" * HEAD_BYTES, f"{HEAD_BYTES} bytes"),
        (b"SEND\n" + b"a:b\n" * (MOST_HEADERS + 1) + b"\n\0", f"{MOST_HEADERS} headers"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_error_says_what_to_change(data, complaint):
    [error] = parse(data)
    assert complaint in error


def test_a_large_frame_in_small_pieces_takes_linear_time():
    pieces = [b"SEND\n\n", *[b"x" * 100] * 200_000, b"\0"]
    started = time.process_time()
    [frame] = parse(*pieces, largest=2**25)
    assert len(frame.body) == 20_000_000
    assert time.process_time() - started < 5  # searching from the start each time takes minutes
