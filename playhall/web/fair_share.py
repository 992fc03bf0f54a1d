"""Requests are background work: they take turns by address, and give way to every room's moves."""

from flask import Flask, g, request

from playhall import slices
from playhall.shares import network_of


def register(app: Flask) -> None:
    """Call it before anything else adds a hook, since those are part of a request's time."""
    app.before_request(_begin)
    app.teardown_request(_end)


def _begin() -> None:
    if not (request.url_rule and request.url_rule.websocket):
        g.is_in_background = True
        # Apart from its sockets, so that a class that loads pages does not slow down its guests.
        slices.begin_message(f"requests of {network_of(request.remote_addr)}", 0)
        slices.set_background(True)


def _end(_error: BaseException | None) -> None:
    if g.pop("is_in_background", False):
        slices.set_background(False)
        slices.end_message()
