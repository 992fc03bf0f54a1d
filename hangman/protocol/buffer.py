"""Numbers and text as bytes: little-endian, UTF-8, and bit fields from the high bit down.

A run of bit fields fills whole bytes, so everything else starts on a byte of its own.
What cannot be written is our fault, a `ValueError`; what cannot be read is the sender's.
"""

from playhall.refusals import Code, Refusal

_END = b"\0"


class Writer:
    """Builds a packet, which ``bytes(writer)`` gives."""

    def __init__(self) -> None:
        """Start empty."""
        self._data = bytearray()
        self._spare_bits = 0

    def __bytes__(self) -> bytes:
        """Everything written so far."""
        return bytes(self._data)

    def integer(self, value: int, size: int) -> None:
        """An unsigned integer of ``size`` bytes."""
        _check_fits(value, 8 * size)
        self._data += value.to_bytes(size, "little")

    def bits(self, value: int, width: int) -> None:
        """An unsigned integer of ``width`` bits, which shares a byte with its neighbours."""
        _check_fits(value, width)
        if not self._spare_bits:
            self._data.append(0)
            self._spare_bits = 8
        self._spare_bits -= width
        self._data[-1] |= value << self._spare_bits

    def boolean(self, value: bool) -> None:
        """One byte, 0 or 1."""
        self.integer(int(value), 1)

    def char(self, value: str) -> None:
        """One code point, whose first byte tells its length."""
        if len(value) != 1:
            raise ValueError("A char is one code point.")
        self._data += value.encode()

    def string(self, value: str) -> None:
        """Text, then a zero byte."""
        if "\0" in value:
            raise ValueError("A string cannot hold the zero byte that ends it.")
        self._data += value.encode() + _END


class Reader:
    """Takes a packet apart, in the order in which a `Writer` built it."""

    def __init__(self, data: bytes) -> None:
        """Start at the first byte."""
        self._data = data
        self._position = 0
        self._spare_bits = 0

    def integer(self, size: int) -> int:
        """An unsigned integer of ``size`` bytes."""
        return int.from_bytes(self._take(size), "little")

    def bits(self, width: int) -> int:
        """An unsigned integer of ``width`` bits."""
        if not self._spare_bits:
            self._take(1)
            self._spare_bits = 8
        self._spare_bits -= width
        return (self._data[self._position - 1] >> self._spare_bits) & ((1 << width) - 1)

    def boolean(self) -> bool:
        """One byte, 0 or 1."""
        return bool(at_most(self.integer(1), 1))

    def char(self) -> str:
        """One code point."""
        first = self._take(1)
        return _text(first + self._take(_continuation_bytes(first[0])))

    def string(self) -> str:
        """The text before the next zero byte."""
        end = self._data.find(_END, self._position)
        if end < 0:
            raise Refusal(Code.INVALID, "This packet is cut short: end text with a zero byte.")
        return _text(self._take(end + 1 - self._position)[:-1])

    def finish(self) -> None:
        """Refuse a packet that goes on."""
        if extra := len(self._data) - self._position:
            raise Refusal(
                Code.INVALID, "This packet has bytes after its last field: {extra}.", extra=extra
            )

    def _take(self, size: int) -> bytes:
        start, self._position = self._position, self._position + size
        if self._position > len(self._data):
            raise Refusal(Code.INVALID, "This packet is cut short: send all of its fields.")
        return self._data[start : self._position]


def at_most(value: int, most: int) -> int:
    """``value`` as it was read, unless its field cannot mean that much."""
    if value > most:
        raise Refusal(
            Code.INVALID,
            "This packet has {value} where {most} is the most.",
            value=value,
            most=most,
        )
    return value


def _check_fits(value: int, width: int) -> None:
    if not 0 <= value < 1 << width:
        raise ValueError(f"{value} does not fit in {width} bits.")


def _continuation_bytes(first: int) -> int:
    return (first >= 0b1100_0000) + (first >= 0b1110_0000) + (first >= 0b1111_0000)


def _text(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        raise Refusal(Code.INVALID, "The text in this packet must be UTF-8.") from error
