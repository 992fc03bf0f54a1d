"""Puts ``canvas-snapshot`` together from parts that newcomers share."""

from collections.abc import Iterator
from typing import NamedTuple, Self

import orjson

from pixelsmash.live.roster import Roster
from pixelsmash.live.viewers import Viewer
from pixelsmash.views.state import Json
from playhall.sockets import JoinedPacket, Packet, Part


class Packed(NamedTuple):
    """The start of a snapshot: the board, up to where the entries of ``players`` begin."""

    seq: int
    part: Part

    @classmethod
    def of(cls, seq: int, board: Json) -> Self:
        """``board`` has its planes compressed."""
        event = orjson.dumps(["canvas-snapshot", seq, board], option=orjson.OPT_NON_STR_KEYS)
        return cls(seq, Part(b'2%b,"players":{' % event.removesuffix(b"}]")))


def addressed(
    packed: Packed, header: Json, roster: Roster, viewers: list[Viewer]
) -> Iterator[tuple[Packet, list[Viewer]]]:
    """With the canvas's lock held: the snapshots and who gets each, to be taken without it."""

    def ending(entries: dict[str, Json], **more: int) -> bytes:
        rest = orjson.dumps(header | {"seq": packed.seq} | more, option=orjson.OPT_NON_STR_KEYS)
        return b"%b,%b]" % (orjson.dumps(entries)[1:], rest[1:])

    found, alike = list[tuple[list[Part], bytes, list[Viewer]]](), list[Viewer]()
    for viewer in viewers:
        if viewer.brief and roster.crowd:
            parts, last = roster.brief(viewer.sid)
            found.append((parts, ending(last, crowd=roster.crowd), [viewer]))
        else:
            alike.append(viewer)
    if alike:
        parts, last = roster.whole()
        found.append((parts, ending(last), alike))
    # One at a time, since each holds a copy of the board.
    return ((JoinedPacket([packed.part, *parts], end), readers) for parts, end, readers in found)
