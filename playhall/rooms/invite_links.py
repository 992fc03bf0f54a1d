"""An invite link redirects to its room's page. A browser is spared the round trip."""

from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import urlencode
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, redirect, request
from werkzeug.wrappers import Response

from playhall.rooms.listing import Listing
from playhall.web.errors import wants_page

_PREFIX = "/r/"
_FORWARD = "playhall.forward"


@dataclass
class _Forward:
    path: str | None = None
    is_shown: bool = False  # in the address bar, as a page that is built on base.html does


def register(app: Flask, listing: Listing) -> None:
    """Add the route to ``app``."""
    dispatch = app.wsgi_app

    def follow_invitation(room_id: str) -> Response:
        path = listing.summary(listing.require_room(room_id))["path"]
        if wants_page() and (forward := request.environ.get(_FORWARD)):
            forward.path = path
        query = f"?{urlencode(request.args)}" if request.args else ""
        return redirect(f"{request.root_path}{path}{query}")

    def follow_in_place(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        """Two whole requests, as the browser would make, so that no check is skipped."""
        if not environ.get("PATH_INFO", "").startswith(_PREFIX):
            return dispatch(environ, start_response)
        forward = environ[_FORWARD] = _Forward()
        answer = Response.from_app(dispatch, environ, buffered=True)
        if forward.path:
            page = Response.from_app(dispatch, environ | {"PATH_INFO": forward.path}, buffered=True)
            answer = page if forward.is_shown else answer
        return answer(environ, start_response)

    app.add_url_rule(f"{_PREFIX}<room_id>", "invitation", follow_invitation)
    app.jinja_env.globals.update(forwarded_path=_forwarded_path)
    app.wsgi_app = follow_in_place  # type: ignore[method-assign]


def _forwarded_path() -> str | None:
    """The page's own path, if it is answering an invite link."""
    forward = request.environ.get(_FORWARD)
    if not (forward and forward.path):
        return None
    forward.is_shown = True
    return f"{request.root_path}{forward.path}"
