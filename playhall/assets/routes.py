"""Serves /static/, and makes pages load bundles.

``/static/@<version>/<name>`` never changes, so browsers keep it for good, and ``url_for`` gives it.
``/static/<name>`` is the source as it is now.
"""

import mimetypes
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import flask
from flask import Flask, Response, g, request
from werkzeug.exceptions import NotFound
from werkzeug.utils import get_content_type
from werkzeug.wsgi import wrap_file
from whitenoise.responders import NotARegularFileError, StaticFile

from playhall import deflate
from playhall.assets.build import Build
from playhall.assets.builds import Builds
from playhall.assets.store import digest
from playhall.assets.tags import bundle_page
from playhall.web.app_state import AppState

_builds = AppState[Builds](__name__)
_VERSIONED = re.compile(r"@([0-9a-f]{12})/(.+)")
_FOREVER = "max-age=31536000, immutable"
_BLOCK_BYTES = 65536
# A page repeats its query. Were any text of a stranger's choosing compressed along with the
# player's own, the length would give theirs away.
_FIXED_QUERY = re.compile(rb"((lang|watch|replay|screen)=\w{1,2}(&|$))*")


def register(app: Flask, builds: Builds) -> None:
    """Call it before any other hook is added, so that those see a page as its template made it."""
    _builds.set(app, builds)
    app.view_functions["static"] = _send
    app.url_defaults(_add_version)
    app.after_request(_finish_page)


def add_folder(app: Flask, name: str, folder: Path) -> None:
    """Serve ``folder`` as if it were static/``name``."""
    _builds.of(app).add_folder(name, folder)


def prepare(app: Flask) -> None:
    """Make the build now, so that the first visitor need not wait for it."""
    _builds.of(app).current()


def sources_of(filename: str) -> list[str]:
    """The files in static/ that the answer for ``filename`` is made of."""
    versioned = _VERSIONED.fullmatch(filename)
    build = versioned and _builds.get().find(versioned[1])
    if versioned and build:
        return build.sources(versioned[2])
    # Whoever may see these may be told that this process does not have their version.
    return re.split("[~,]", versioned[2].replace(":", "/").lstrip("~")) if versioned else [filename]


def hide_outside_games() -> None:
    """Give this request's page addresses that are the same whatever games the server has."""
    build = _page_build()
    g.static_build = build and build.engine


def _page_build() -> Build | None:
    """One for the whole of a page, whatever is edited meanwhile."""
    if "static_build" not in g:
        g.static_build = _builds.get().current()
    build: Build | None = g.static_build
    return build


def _add_version(endpoint: str, values: dict[str, Any]) -> None:
    if endpoint == "static" and "filename" in values and (build := _page_build()):
        values["filename"] = f"@{build.version}/{values['filename']}"


def _finish_page(response: Response) -> Response:
    is_page = response.mimetype == "text/html" and not response.is_streamed
    if not is_page or response.content_encoding or not (build := g.get("static_build")):
        return response
    static_url = f"{request.script_root}/static/"
    page, bundles = bundle_page(response.get_data(as_text=True), static_url, build)
    for name in bundles:
        _builds.get().keep_bundle(build, name)
    encode = _choose_encoding(response) if _FIXED_QUERY.fullmatch(request.query_string) else bytes
    response.set_data(encode(page.encode()))
    return response


def _send(filename: str) -> Response:
    builds = _builds.get()
    try:
        return _answer(builds, filename)
    except (NotARegularFileError, FileNotFoundError):
        builds.repair()
    try:
        return _answer(builds, filename)
    except (NotARegularFileError, FileNotFoundError):
        raise NotFound from None


def _answer(builds: Builds, filename: str) -> Response:
    versioned = _VERSIONED.fullmatch(filename)
    if not versioned:
        return _send_source(builds, filename)
    build, name = builds.find(versioned[1]), versioned[2]
    if build is None:
        raise NotFound
    if groups := build.groups(name):
        if builds.store.has(key := digest(build.version, name)):
            return _send_stored(builds, key, name, _FOREVER)
        # Anyone can make up a name, so only a page's own bundles are stored.
        return _send_made(builds, lambda: build.bundle(groups), name)
    if build.is_module(name):
        return _send_made(builds, lambda: build.stand_in(name), name)
    if name not in build.keys:
        raise NotFound
    return _send_stored(builds, build.keys[name], name, _FOREVER)


def _send_source(builds: Builds, name: str) -> Response:
    path = builds.source(name)
    if path is None or not Path(path).is_file():
        raise NotFound
    build = builds.current_for(name)
    if build is None or name not in build.keys:
        return flask.send_file(path)
    # A page of ours has the module in a bundle, and must not get a second instance of it.
    is_from_page = (request.origin or request.referrer or "").split("/")[2:3] == [request.host]
    if is_from_page and build.is_module(name) and not request.query_string:
        address = f"{request.script_root}/static/@{build.version}/{name}"
        return Response(status=307, headers={"Location": address})
    return _send_stored(builds, build.keys[name], name, "no-cache")


def _send_stored(builds: Builds, key: str, name: str, caching: str) -> Response:
    path = str(builds.store.folder / key)
    headers = [("Content-Type", _type_of(name)), ("Cache-Control", caching), ("ETag", f'"{key}"')]
    file = StaticFile(path, headers, {"gzip": f"{path}.gz", "br": f"{path}.br"})
    # The date is the cache's, which runs backwards when an edit is undone.
    asked = {k: v for k, v in request.environ.items() if k != "HTTP_IF_MODIFIED_SINCE"}
    answer = file.get_response(request.method, asked)
    body = wrap_file(request.environ, answer.file, _BLOCK_BYTES) if answer.file else iter(())
    sent = [header for header in answer.headers if header[0] != "Last-Modified"]
    return Response(body, answer.status, sent, direct_passthrough=True)


def _send_made(builds: Builds, make: Callable[[], bytes], name: str) -> Response:
    response = Response(headers={"Cache-Control": _FOREVER}, content_type=_type_of(name))
    encode = _choose_encoding(response)
    response.set_data(builds.make_for_request(lambda: encode(make())))
    return response


def _choose_encoding(response: Response) -> Callable[[bytes], bytes]:
    response.vary.add("Accept-Encoding")
    if not request.accept_encodings["gzip"]:
        return bytes
    response.content_encoding = "gzip"
    return deflate.gzip


def _type_of(name: str) -> str:
    return get_content_type(mimetypes.guess_type(name)[0] or "application/octet-stream", "utf-8")
