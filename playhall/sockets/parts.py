"""Packets that differ only at the end, such as each newcomer's state, and share the rest."""

from collections.abc import Sequence

from playhall.deflate import compress_open
from playhall.sockets.frames import TEXT, deflated_frame, frame
from playhall.sockets.packets import PIECE_LENGTH, Packet


class Part:
    """Text that many packets have. Each form of it is made once, when first needed."""

    def __init__(self, data: bytes) -> None:
        """``data`` is in UTF-8."""
        self.data = data
        self._deflated = b""
        self._pings = [b"", b""]

    def deflated(self) -> bytes:
        """It refers to nothing before it and ends on a whole byte, so parts can be joined."""
        self._deflated = self._deflated or compress_open(self.data)
        return self._deflated

    def pings(self, deflate: bool) -> bytes:
        """As the frames of ``pieces`` that are not a message's last."""
        if not self._pings[deflate]:
            text = self.data.decode()
            cut = (text[at : at + PIECE_LENGTH] for at in range(0, len(text), PIECE_LENGTH))
            frames = (frame(TEXT, f"2{piece}".encode(), deflate=deflate) for piece in cut)
            self._pings[deflate] = b"".join(frames)
        return self._pings[deflate]


_MESSAGE = Part(b"4")


class JoinedPacket(Packet):
    """A Socket.IO packet whose text is that of ``parts``, and then its own ``end``."""

    def __init__(self, parts: Sequence[Part], end: bytes) -> None:
        """Neither is changed afterwards."""
        self._parts, self._end = parts, end
        super().__init__(b"".join([_MESSAGE.data, *(part.data for part in parts), end]))

    def frame(self, deflate: bool) -> bytes:
        """See ``Packet``."""
        if not deflate:
            return super().frame(deflate)
        shared = (part.deflated() for part in (_MESSAGE, *self._parts))
        self.frames[deflate] = deflated_frame(TEXT, b"".join([*shared, compress_open(self._end)]))
        return self.frames[deflate]

    def piece_frames(self, deflate: bool) -> bytes:
        """See ``Packet``."""
        if len(self.wire) <= PIECE_LENGTH:
            return self.frame(deflate)
        end = Packet(_MESSAGE.data + self._end).piece_frames(deflate)
        return b"".join([*(part.pings(deflate) for part in self._parts), end])
