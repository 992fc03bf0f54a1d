"""Headers on every answer: open to any origin's programs, strict about what our pages load."""

import re

from flask import Flask, Response, request

from playhall.web.requests import is_from_screen

_POLICY = (
    "default-src 'self'; connect-src 'self'{sockets}; img-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'self'"
)
_NEVER_PAGES = {"application/json", "font/woff2", "text/css", "text/javascript"}


def register(app: Flask) -> None:
    """Add the headers to ``app``."""
    app.after_request(_allow_any_origin)
    app.after_request(_protect_pages)


def _allow_any_origin(response: Response) -> Response:
    if request.endpoint == "monitoring.metrics":
        return response  # any page in the operator's browser can reach the loopback
    # A wildcard, unlike an echoed origin, can never be combined with the cookie.
    response.headers["Access-Control-Allow-Origin"] = response.headers.get(
        "Access-Control-Allow-Origin", "*"
    )
    if request.method == "OPTIONS":
        response.headers["Access-Control-Allow-Methods"] = "GET, POST, PUT, PATCH, DELETE"
        response.headers["Access-Control-Allow-Headers"] = "Authorization, Content-Type, *"
        response.headers.setdefault("Access-Control-Max-Age", "7200")
    return response


def _protect_pages(response: Response) -> Response:
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers.setdefault("Cache-Control", "no-store")
    if response.mimetype in _NEVER_PAGES:
        return response
    # Older Safari does not count a WebSocket to our own host as 'self'.
    host = request.host if re.fullmatch(r"[\w.-]+(:\d+)?", request.host) else None
    sockets = f" ws://{host} wss://{host}" if host else ""
    response.headers["Content-Security-Policy"] = _POLICY.format(sockets=sockets)
    if _is_unfit_for_screen(response):
        response.headers["Content-Security-Policy"] += "; script-src 'none'"
    # A private room's address is its key.
    response.headers["Referrer-Policy"] = "same-origin"
    return response


def _is_unfit_for_screen(response: Response) -> bool:
    """A page that is not built on base.html would connect as the browser's own player."""
    if response.mimetype != "text/html" or not is_from_screen(request):
        return False
    return response.direct_passthrough or b" data-on-screen" not in response.get_data()
