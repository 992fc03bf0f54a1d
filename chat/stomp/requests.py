"""What a client's frames ask for."""

from dataclasses import dataclass

from chat.stomp.frames import Frame, ProtocolError, Version


@dataclass(frozen=True, slots=True)
class Connect:
    """``authorization`` is as in HTTP, for clients that cannot set a request's headers."""

    authorization: str | None


@dataclass(frozen=True, slots=True)
class Subscribe:
    """The client chooses the id, and finds it again in each MESSAGE."""

    id: str
    destination: str


@dataclass(frozen=True, slots=True)
class Unsubscribe:
    """Ends the subscription with this id."""

    id: str


@dataclass(frozen=True, slots=True)
class Send:
    """The body is passed on unread."""

    destination: str
    body: bytes


@dataclass(frozen=True, slots=True)
class Acknowledge:
    """ACK or NACK. Nothing is ever delivered again, so neither changes anything."""


@dataclass(frozen=True, slots=True)
class Disconnect:
    """The client's last frame."""


Request = Connect | Subscribe | Unsubscribe | Send | Acknowledge | Disconnect


def read_request(frame: Frame, version: Version) -> Request:
    """The meaning of a frame that follows the handshake."""
    if frame.command in {"BEGIN", "COMMIT", "ABORT"} or "transaction" in frame.headers:
        raise ProtocolError("This server has no transactions. Send each frame by itself.")
    match frame.command:
        case "SEND":
            return Send(_required(frame, "destination"), frame.body)
        case "SUBSCRIBE":
            return Subscribe(_subscription_id(frame, version), _required(frame, "destination"))
        case "UNSUBSCRIBE":
            return Unsubscribe(_subscription_id(frame, version))
        case "ACK" | "NACK":
            return Acknowledge()
        case "DISCONNECT":
            return Disconnect()
        case "CONNECT" | "STOMP":
            raise ProtocolError("This session is already connected.")
    raise ProtocolError("Send one of SEND, SUBSCRIBE, UNSUBSCRIBE, ACK, NACK and DISCONNECT.")


def _subscription_id(frame: Frame, version: Version) -> str:
    if version is Version.V1_0 and "id" not in frame.headers:
        return _required(frame, "destination")
    return _required(frame, "id")


def _required(frame: Frame, name: str) -> str:
    if not frame.headers.get(name):
        raise ProtocolError(f"{frame.command} needs the header {name}.")
    return frame.headers[name]
