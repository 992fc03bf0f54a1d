"""Finds frames in a stream that may be cut anywhere, looking at each byte about once."""

import codecs
import re
from dataclasses import dataclass

from chat.stomp.frames import END, Frame, ProtocolError, Version, read_header
from playhall.slices import give_way, sliced

HEAD_BYTES = 8 * 1024
MOST_HEADERS = 64

_STEP = 32 * 1024
_HEARTBEATS = re.compile(rb"[\r\n]+")
_END_OF_HEAD = re.compile(rb"\n\r?\n|\0")
_LENGTH = re.compile(r"[0-9]{1,18}")


@dataclass(frozen=True, slots=True)
class _Head:
    command: str
    headers: dict[str, str]
    size: int
    content_length: int | None


class Parser:
    """Call ``feed``, then ``next_frame`` until it gives None. It is of no use after an error."""

    def __init__(self, largest: int) -> None:
        """``largest`` bounds a whole frame, in bytes."""
        self._largest = largest
        self._utf16 = codecs.getincrementaldecoder("utf-16-le")(errors="replace")
        # The buffer starts where the current frame does. What we seek is not before `_searched`.
        self._buffer = bytearray()
        self._searched = 0
        self._head: _Head | None = None

    def feed(self, data: bytes | str) -> None:
        """Take more of the stream. JavaScript may cut text between the halves of an emoji."""
        for at in sliced(range(0, len(data), _STEP), 2):
            part = data[at : at + _STEP]
            if isinstance(part, str):
                part = self._utf16.decode(part.encode("utf-16-le", "surrogatepass")).encode()
            self._buffer += part

    def next_frame(self, version: Version) -> Frame | None:
        """The next whole frame. The version is asked each time, since a frame can change it."""
        self._head = self._head or self._find_head(version)
        return self._find_body(self._head) if self._head else None

    def _find_head(self, version: Version) -> _Head | None:
        while heartbeats := _HEARTBEATS.match(self._buffer, 0, _STEP):
            del self._buffer[: heartbeats.end()]
            if heartbeats.end() == _STEP:
                give_way()
        end = _END_OF_HEAD.search(self._buffer, self._searched, HEAD_BYTES)
        if end is None:
            if len(self._buffer) >= HEAD_BYTES:
                raise ProtocolError(f"Keep a frame's headers within {HEAD_BYTES} bytes.")
            self._searched = max(len(self._buffer) - len(b"\n\r"), 0)
            return None
        if end[0] == END:
            raise ProtocolError("Put a blank line after a frame's headers.")
        head = _read_head(self._buffer[: end.start()], end.end(), version)
        self._searched = head.size + (head.content_length or 0)
        return head

    def _find_body(self, head: _Head) -> Frame | None:
        end = self._buffer.find(END, self._searched, self._largest)
        if end < 0:
            self._searched = max(self._searched, len(self._buffer))
            if self._searched >= self._largest:
                raise ProtocolError(f"Keep a frame within {self._largest} bytes.")
            return None
        body = bytes(self._buffer[head.size : end])
        if head.content_length is not None and not _measures(body, head.content_length):
            raise ProtocolError("The body does not end where content-length says.")
        del self._buffer[: end + len(END)]
        self._head, self._searched = None, 0
        return Frame(head.command, head.headers, body)


def _read_head(data: bytearray, size: int, version: Version) -> _Head:
    try:
        command, *lines = (line.removesuffix("\r") for line in data.decode().split("\n"))
    except UnicodeDecodeError:
        raise ProtocolError("Write a frame's command and headers in UTF-8.") from None
    if len(lines) > MOST_HEADERS:
        raise ProtocolError(f"Give a frame at most {MOST_HEADERS} headers.")
    headers: dict[str, str] = {}
    for line in lines:
        headers.setdefault(*read_header(line, command, version))  # the first of a name counts
    return _Head(command, headers, size, _content_length(headers))


def _content_length(headers: dict[str, str]) -> int | None:
    text = headers.get("content-length")
    if text is None:
        return None
    if not _LENGTH.fullmatch(text):
        raise ProtocolError("Give content-length as a number of bytes.")
    return int(text)


def _measures(body: bytes, length: int) -> bool:
    """Some clients give the length of their string, which is never more than that of its bytes."""
    if length == len(body):
        return True
    text = body.decode(errors="replace")
    return length in {len(text), len(text.encode("utf-16-le")) // 2}
