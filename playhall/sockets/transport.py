"""The interface through which packets reach a client."""

from collections.abc import Callable, Sequence
from typing import Protocol

from playhall.sockets.packets import Packet

SendAll = Callable[[Packet], set[str]]  # gives the clients for which it may have had to queue


class Transport(Protocol):
    """The Socket.IO server, or its substitute for a client that runs inside this process."""

    def send(self, eio_sid: str, packet: Packet, more: bool = False, /) -> bool:
        """Send a packet. True if it may have had to queue. With ``more``, others may join it."""

    def sender_for(self, eio_sids: Sequence[str], /) -> SendAll:
        """A ``send`` to many clients. Keep it while they stay the same."""

    def batch_reads(self, eio_sid: str, is_batched: bool, /) -> None:
        """A hint: what it sends in the next few seconds can wait for ``Tasks.read_batch``."""

    def backlog(self, eio_sid: str, /) -> int:
        """The bytes that the client has yet to take."""

    def disconnect(self, sid: str, namespace: str, /) -> None:
        """End a socket, after what is queued for it."""
