"""A STOMP frame, and how each version spells its headers."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

END = b"\0"
HEARTBEAT = b"\n"


class Version(StrEnum):
    """Oldest first. Until one is agreed, both sides speak 1.0."""

    V1_0 = "1.0"
    V1_1 = "1.1"
    V1_2 = "1.2"


_ESCAPES: Mapping[Version, Mapping[str, str]] = {
    Version.V1_0: {},
    Version.V1_1: {"\\": r"\\", "\n": r"\n", ":": r"\c"},
    Version.V1_2: {"\\": r"\\", "\n": r"\n", ":": r"\c", "\r": r"\r"},
}
_WRITING = {version: str.maketrans(dict(escapes)) for version, escapes in _ESCAPES.items()}
_READING = {
    version: {escaped: plain for plain, escaped in escapes.items()}
    for version, escapes in _ESCAPES.items()
}
_ESCAPE = re.compile(r"\\.?", re.DOTALL)

# These settle the version, so they are spelt as 1.0 would.
_HANDSHAKE = frozenset({"CONNECT", "STOMP", "CONNECTED"})


class ProtocolError(Exception):
    """The client's fault, and the end of its session.

    The message quotes nothing that the client sent, which could hold a credential.
    """

    def __init__(self, message: str, headers: Mapping[str, str] | None = None) -> None:
        """``headers`` go into the ERROR frame."""
        super().__init__(message)
        self.headers = dict(headers or {})


@dataclass(frozen=True, slots=True)
class Frame:
    """Headers are held unescaped."""

    command: str
    headers: Mapping[str, str] = field(default_factory=dict)
    body: bytes = b""


def write_frame(frame: Frame, version: Version) -> bytes:
    """The frame on the wire.

    Only a body that needs ``content-length`` gets it: some clients would count it in characters.
    """
    table = _WRITING[_spelling(frame.command, version)]
    lines = [frame.command]
    lines += (
        f"{name.translate(table)}:{text.translate(table)}" for name, text in frame.headers.items()
    )
    if END in frame.body:
        lines.append(f"content-length:{len(frame.body)}")
    return "\n".join(lines).encode() + b"\n\n" + frame.body + END


def read_header(line: str, command: str, version: Version) -> tuple[str, str]:
    """The name and the value on one line of a frame."""
    name, colon, text = line.partition(":")
    if not name or not colon:
        raise ProtocolError("Write each header as a name, a colon and a value.")
    if _spelling(command, version) is Version.V1_0:
        return name, text.strip(" ")  # the 1.0 specification pads its own examples
    return _unescape(name, version), _unescape(text, version)


def _spelling(command: str, version: Version) -> Version:
    return Version.V1_0 if command in _HANDSHAKE else version


def _unescape(text: str, version: Version) -> str:
    try:
        return _ESCAPE.sub(lambda escape: _READING[version][escape[0]], text)
    except KeyError:
        raise ProtocolError(f"A header has an escape that STOMP {version} lacks.") from None
