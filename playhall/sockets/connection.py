"""One client on one namespace."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from playhall.accounts.nicknames import nickname
from playhall.accounts.register import Account
from playhall.rates import Allowance
from playhall.sockets.packets import Packet, event_packet


class Carrier(Protocol):
    """What takes packets to a client: the Socket.IO engine, or a player inside the server."""

    def send(self, line: str, packet: Packet, more: bool = False) -> bool:
        """Send a packet. True if it may have had to queue. With ``more``, others may join it."""

    def send_all(self, lines: Sequence[str], packet: Packet) -> set[str]:
        """Send a packet to a crowd. Gives the lines on which it may have had to queue."""

    def backlog(self, line: str) -> int:
        """The bytes that the client has yet to take."""

    def disconnect(self, sid: str, namespace: str) -> None:
        """End a socket, after what is queued for it."""


@dataclass(eq=False, slots=True)
class Connection:
    """``account`` is None for a guest, who can still play."""

    engine: Carrier
    namespace: str
    sid: str
    line: str
    account: Account | None
    address: str
    query: Mapping[str, str]
    language: str
    allowance: Allowance
    guest_name: str = field(default_factory=nickname)

    @property
    def name(self) -> str:
        """What other players see."""
        return self.account.name if self.account else self.guest_name

    @property
    def backlog(self) -> int:
        """The bytes that this client has yet to take."""
        return self.engine.backlog(self.line)

    def send(self, packet: Packet, more: bool = False) -> bool:
        """See ``Carrier``. Hold no lock that leaving needs: a dead client leaves here."""
        return self.engine.send(self.line, packet, more)

    def emit(self, name: str, *arguments: object) -> None:
        """Encode an event for this client alone, and ``send`` it with any that follow at once."""
        self.engine.send(self.line, event_packet(self.namespace, name, *arguments), True)

    def close(self) -> None:
        """Disconnect this client from the namespace."""
        self.engine.disconnect(self.sid, self.namespace)
