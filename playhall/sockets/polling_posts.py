"""Reads what a polling client posts, one packet at a time and within its share of the loop.

Engine.IO's own reader decodes them all first, and tries each as JSON of any size.
"""

from typing import Any
from urllib.parse import parse_qs
from wsgiref.types import WSGIEnvironment

import engineio.exceptions
import engineio.packet

from playhall.slices import begin_message, end_message

_PACKETS_PER_POST = 10_000
_LONGEST_FORM = 16 * 1024  # as JSONP sends, which is slow to decode
_SEPARATOR = b"\x1e"


def receive_post(socket: Any, environ: WSGIEnvironment) -> None:
    """Takes the place of the method ``handle_post_request`` of Engine.IO's socket."""
    length = int(environ.get("CONTENT_LENGTH", "0"))
    if length > socket.server.max_http_buffer_size:
        raise engineio.exceptions.ContentTooLongError
    body = environ["wsgi.input"].read(length)
    if body.startswith(b"d="):
        if length > _LONGEST_FORM:
            raise engineio.exceptions.ContentTooLongError
        [body, *_] = map(str.encode, parse_qs(body.decode())["d"])
    packets = body.split(_SEPARATOR, _PACKETS_PER_POST) if body else []
    if len(packets) > _PACKETS_PER_POST:
        raise ValueError("Too many packets in one post")
    for data in packets:
        begin_message(socket.user, len(data))
        try:
            socket.receive(_packet(data))
        finally:
            end_message()


def _packet(data: bytes) -> engineio.packet.Packet:
    if data.startswith(b"b"):
        return engineio.packet.Packet(encoded_packet=data.decode())
    return engineio.packet.Packet(int(data[:1]), str(memoryview(data)[1:], "utf-8"))
