"""What carries a client's STOMP frames."""

from dataclasses import dataclass
from typing import Protocol

from chat.sockjs.frames import HEARTBEAT, Closure, close_frame, message_frame
from playhall.serving.conversation import Conversation


class Wire(Protocol):
    """Any thread may call these. None of them waits, and after ``close`` none does anything."""

    def send(self, text: str) -> None:
        """Queue STOMP for the client."""

    def keep_alive(self) -> None:
        """Show proxies that the connection is in use."""

    def close(self, closure: Closure) -> None:
        """End, after what is queued."""


@dataclass(frozen=True)
class PlainWire:
    """STOMP straight on a WebSocket."""

    conversation: Conversation

    def send(self, text: str) -> None:
        """See ``Wire``."""
        self.conversation.send(text)

    def keep_alive(self) -> None:
        """The WebSocket's own pings do that."""

    def close(self, closure: Closure) -> None:
        """See ``Wire``."""
        self.conversation.close(*closure)


@dataclass(frozen=True)
class SockJsWire:
    """STOMP in SockJS frames on a WebSocket."""

    conversation: Conversation

    def send(self, text: str) -> None:
        """See ``Wire``."""
        self.conversation.send(message_frame([text]))

    def keep_alive(self) -> None:
        """See ``Wire``."""
        self.conversation.send(HEARTBEAT)

    def close(self, closure: Closure) -> None:
        """See ``Wire``."""
        self.conversation.send(close_frame(closure))
        self.conversation.close()
