"""Sends packet after packet to the same Socket.IO clients, which are looked up only once."""

from collections.abc import Callable, Mapping, Sequence, Set

from playhall.slices import sliced
from playhall.sockets.packets import LONG_PACKET_BYTES, PIECE_LENGTH, Packet
from playhall.sockets.websocket import WebSocket


class Multicast:
    """A client that has no WebSocket yet is left to ``send_one``, even once it has upgraded."""

    def __init__(
        self,
        eio_sids: Sequence[str],
        websockets: Mapping[str, WebSocket],
        with_heartbeat: Set[str],
        send_one: Callable[[str, Packet], bool],
    ) -> None:
        """Those ``with_heartbeat`` take a long packet in pieces."""
        self._all = eio_sids
        self._send_one = send_one
        self._has_heartbeats = not with_heartbeat.isdisjoint(eio_sids)
        self._polling: list[str] = []
        self._eio_sids: dict[WebSocket, str] = {}
        for eio_sid in eio_sids:
            if websocket := websockets.get(eio_sid):
                self._eio_sids[websocket] = eio_sid
            else:
                self._polling.append(eio_sid)
        self._writers = [
            (deflate, group[0].writer_for(group))
            for deflate in (False, True)
            if (group := [each for each in self._eio_sids if each.deflates == deflate])
        ]

    def send(self, packet: Packet) -> set[str]:
        """Gives the clients for which it may have had to queue."""
        if len(packet.wire) > LONG_PACKET_BYTES:
            return {each for each in sliced(self._all, 1) if self._send_one(each, packet)}
        if self._has_heartbeats and len(packet.wire) > PIECE_LENGTH:
            return {eio_sid for eio_sid in self._all if self._send_one(eio_sid, packet)}
        queued = {
            self._eio_sids[websocket]
            for deflate, write in self._writers
            for websocket in write(packet.frames[deflate] or packet.frame(deflate))
        }
        return queued | {eio_sid for eio_sid in self._polling if self._send_one(eio_sid, packet)}
