"""WebSocket frames (RFC 6455) and their compression (RFC 7692), with no I/O.

Compression keeps no context between messages, so one frame can be written to many clients.
wsproto is slower at both ends (benchmarks/speed/framing.py), and it inflates without a bound.
"""

import io
import struct
import zlib

from wsproto.frame_protocol import CloseReason, FrameProtocol, Opcode

from playhall.deflate import compress_open
from playhall.slices import LARGE_BYTES, admit_large, give_way, joined

TEXT, BINARY = int(Opcode.TEXT), int(Opcode.BINARY)  # an enum's members are slow to look up
DEFLATE = "permessage-deflate; server_no_context_takeover; client_no_context_takeover"
_HARMLESS = {"client_max_window_bits", "server_no_context_takeover", "client_no_context_takeover"}
_SMALLEST_DEFLATED = 512
_STEP_BYTES = 32 * 1024  # a multiple of the mask's length
_DEFLATE_BYTES = 256 * 1024
_FLUSH_MARK = b"\x00\x00\xff\xff"
_FINAL, _DEFLATED, _RESERVED, _MASKED = 0x80, 0x40, 0x30, 0x80
_LONGEST_CONTROL = 125
_CONTROLS = frozenset({Opcode.CLOSE, Opcode.PING, Opcode.PONG})
_FIRSTS = frozenset({Opcode.TEXT, Opcode.BINARY})


class Violation(Exception):
    """The client's fault. The connection must close with ``code``."""

    def __init__(self, code: int, reason: str) -> None:
        """``reason`` fits in a close frame."""
        super().__init__(reason)
        self.code, self.reason = code, reason


def offers_deflate(extensions: str) -> bool:
    """Whether ``DEFLATE`` is a valid answer to a ``Sec-WebSocket-Extensions`` header."""
    for offer in extensions.split(","):
        name, *parameters = (part.partition("=")[0].strip() for part in offer.split(";"))
        if name == "permessage-deflate" and _HARMLESS.issuperset(parameters):
            return True
    return False


def frame(opcode: int, payload: bytes, *, deflate: bool = False) -> bytes:
    """A whole message. With ``deflate`` it is compressed, if it is long enough to gain by that."""
    if deflate and len(payload) >= _SMALLEST_DEFLATED:
        return deflated_frame(opcode, compress_open(payload))
    first, size = _FINAL | opcode, len(payload)
    if size < 126:
        return bytes((first, size)) + payload
    if size < 65536:
        return struct.pack("!BBH", first, 126, size) + payload
    return struct.pack("!BBQ", first, 127, size) + payload


def deflated_frame(opcode: int, deflated: bytes) -> bytes:
    """A whole message, from what ``compress_open`` made of it."""
    return frame(opcode | _DEFLATED, deflated[: -len(_FLUSH_MARK)])


def long_frame(opcode: int, payload: bytes, *, deflate: bool) -> bytes:
    """As ``frame``, giving way to other work."""
    give_way()
    if not deflate:
        return frame(opcode, payload)
    # Flushed blocks that refer to no earlier ones can simply follow each other.
    starts = range(0, len(payload), _DEFLATE_BYTES)
    blocks = (compress_open(payload[at : at + _DEFLATE_BYTES]) for at in starts)
    return deflated_frame(opcode, joined(blocks))


def close_frame(code: int, reason: str = "") -> bytes:
    """Its reason is cut to fit."""
    return bytes(FrameProtocol(client=False, extensions=[]).close(code, reason))


class FrameReader:
    """Takes a client's bytes in any pieces. ``largest`` bounds a whole message, once inflated."""

    __slots__ = ("_bytes", "_deflates", "_first", "_fragments", "_largest")

    def __init__(self, largest: int, *, deflates: bool) -> None:
        """``deflates`` is whether compression was agreed."""
        self._largest = largest
        self._deflates = deflates
        self._bytes = bytearray()
        self._first = 0  # the first byte of a message that is not finished
        self._fragments = bytearray()

    def feed(self, data: bytes) -> None:
        """Add what was read."""
        self._bytes += data

    def take(self) -> tuple[int, bytes] | None:
        """The next message or control frame, if all of it is here. Raises ``Violation``."""
        while len(self._bytes) >= 2 and (found := self._take_frame()):
            first, payload = found
            if first & 0x0F in _CONTROLS:
                return first & 0x0F, payload
            if self._first or not first & _FINAL:
                self._first = self._first or first
                self._fragments += payload
                if not first & _FINAL:
                    give_way()
                    continue
                first, payload = self._first, bytes(self._fragments)
                self._first, self._fragments = 0, bytearray()
            return first & 0x0F, self._inflate(payload) if first & _DEFLATED else payload
        return None

    def _take_frame(self) -> tuple[int, bytes] | None:
        data = self._bytes
        first, size, start = data[0], data[1] & 0x7F, 6
        if not data[1] & _MASKED or not self._may_come(first, size):
            raise Violation(CloseReason.PROTOCOL_ERROR, "This is not a client's WebSocket frame.")
        if size >= 126:
            start += 2 if size == 126 else 8
            if len(data) < start:
                return None
            size = int.from_bytes(data[2 : start - 4])
        if size + len(self._fragments) > self._largest and first & 0x0F not in _CONTROLS:
            raise self._too_big()
        if len(data) < start + size:
            return None
        unmask = _unmask if size <= _STEP_BYTES else _unmask_in_steps
        payload = unmask(data, start, start + size, data[start - 4 : start])
        del data[: start + size]
        return first, payload

    def _may_come(self, first: int, size: int) -> bool:
        opcode = first & 0x0F
        if opcode in _FIRSTS:
            unknown = first & (_RESERVED if self._deflates else _RESERVED | _DEFLATED)
            return not unknown and not self._first
        if first & (_RESERVED | _DEFLATED):
            return False
        if opcode in _CONTROLS:
            return bool(first & _FINAL) and size <= _LONGEST_CONTROL
        return opcode == Opcode.CONTINUATION and bool(self._first)

    def _inflate(self, payload: bytes) -> bytes:
        inflater, whole, size = zlib.decompressobj(-zlib.MAX_WBITS), io.BytesIO(), 0
        payload += _FLUSH_MARK
        try:
            for at in range(0, len(payload), _STEP_BYTES):
                rest = payload[at : at + _STEP_BYTES]
                while not inflater.eof and (part := inflater.decompress(rest, _STEP_BYTES)):
                    rest, size = inflater.unconsumed_tail, size + whole.write(part)
                    if size > self._largest:
                        raise self._too_big()
                    if size > LARGE_BYTES:
                        admit_large()
                        give_way()
                if at:
                    give_way()
        except zlib.error as error:
            raise Violation(CloseReason.INVALID_FRAME_PAYLOAD_DATA, "Bad deflate data.") from error
        return whole.getvalue()

    def _too_big(self) -> Violation:
        return Violation(CloseReason.MESSAGE_TOO_BIG, f"Send at most {self._largest} bytes.")


def _unmask(data: bytearray, start: int, end: int, key: bytearray) -> bytes:
    """As two long integers, which is a hundred times quicker than byte by byte."""
    size = end - start
    mask = (key * (size // 4 + 1))[:size]
    return (int.from_bytes(data[start:end]) ^ int.from_bytes(mask)).to_bytes(size)


def _unmask_in_steps(data: bytearray, start: int, end: int, key: bytearray) -> bytes:
    starts = range(start, end, _STEP_BYTES)
    return joined(_unmask(data, at, min(at + _STEP_BYTES, end), key) for at in starts)
