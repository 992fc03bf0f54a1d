"""Turns away the connections past ``limits.connections``, which eventlet would keep waiting."""

from collections.abc import Iterable
from urllib.parse import parse_qs
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import eventlet
import orjson

from playhall.hall import Hall
from playhall.languages import known_language
from playhall.refusals import Code, Refusal

# Connections that are accepted only to be refused. Past these, they do wait.
SPARE = 128
_HEADERS = {
    "Content-Type": "application/json",
    "Access-Control-Allow-Origin": "*",
    "Connection": "close",
}


class Capacity:
    """A WSGI application, for a server that runs its connections in ``pool``."""

    def __init__(self, app: WSGIApplication, hall: Hall) -> None:
        """Stand before ``app``."""
        self._app = app
        self._catalogs = hall.catalogs
        self._most = hall.settings.limits.connections
        self.pool = eventlet.GreenPool(self._most + SPARE)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        """A full server still gives its metrics, which matter most just then."""
        if self.pool.running() <= self._most or environ["PATH_INFO"].rstrip("/") == "/metrics":
            return self._app(environ, start_response)
        refusal = Refusal(Code.UNAVAILABLE, "This server is full. Try again in a moment.")
        language = known_language(parse_qs(environ.get("QUERY_STRING", "")).get("lang", [""])[0])
        start_response("503 Service Unavailable", list(_HEADERS.items()))
        return [orjson.dumps(self._catalogs.explain(refusal, language))]
