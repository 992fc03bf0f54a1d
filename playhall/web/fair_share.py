"""Requests are background work: they take turns by address, and give way to every room's moves."""

from collections.abc import Iterable, Iterator
from typing import Any

from flask import Flask, Response, g, request

from playhall import slices
from playhall.shares import network_of

_PIECE_BYTES = 512 * 1024
_HEADER_LENGTH = 512


def register(app: Flask) -> None:
    """Call it before anything else adds a hook, since those are part of a request's time."""
    app.before_request(_begin)
    app.after_request(_send_in_slices)
    app.teardown_request(_end)


def _begin() -> None:
    for name in ("HTTP_ACCEPT", "HTTP_ACCEPT_LANGUAGE"):  # they are slow to parse and to match
        if len(choices := request.environ.get(name, "")) > _HEADER_LENGTH:
            request.environ[name] = choices[:_HEADER_LENGTH].rpartition(",")[0]
    if not (request.url_rule and request.url_rule.websocket):
        g.is_in_background = True
        network = network_of(request.remote_addr)
        # Apart from its sockets, so that a class that loads pages does not slow down its guests.
        slices.begin_message(f"requests of {network}", 0)
        slices.set_background(f"{request.endpoint} for {network}")


def _send_in_slices(response: Response) -> Response:
    """The kernel would take megabytes at once from a body that is ready."""
    if isinstance(response.response, list) and (response.content_length or 0) > _PIECE_BYTES:
        response.response = _pieces(response.response)
    return response


def _pieces(parts: Iterable[Any]) -> Iterator[bytes]:
    for part in parts:
        for start in range(0, len(part), _PIECE_BYTES):
            yield part[start : start + _PIECE_BYTES]
            slices.give_way()


def _end(_error: BaseException | None) -> None:
    if g.pop("is_in_background", False):
        slices.end_message()
