"""REST routes that describe themselves in OpenAPI and refuse bad input the same way."""

import threading
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar, cast

import flask
import flask_smorest
import marshmallow
import orjson
from flask import Flask, request
from webargs.flaskparser import FlaskParser

from playhall import slices
from playhall.refusals import Code
from playhall.schemas import LARGEST_NUMBER, Schema, invalid, read_json
from playhall.web import forms, openapi
from playhall.web.app_state import AppState
from playhall.web.errors import answer_error
from playhall.web.openapi import RefusalSchema, notes_of

View = TypeVar("View", bound=Callable[..., Any])
_FORM_TYPES = {forms.URL_ENCODED, forms.MULTIPART}
_json_depth = AppState[int](__name__)


class _Api(flask_smorest.Api):  # type: ignore[misc]
    ERROR_SCHEMA = RefusalSchema
    DEFAULT_ERROR_RESPONSE_NAME = None  # every refusal is listed under its own status
    handle_http_exception = staticmethod(answer_error)

    def __init__(self, app: Flask, **options: Any) -> None:
        super().__init__(app, **options)
        self.undescribed: list[Callable[[], None]] = []
        self._describing = threading.Lock()
        self._encoded = b""
        self.spec.to_dict = partial(self._document, self.spec.to_dict)

    def _openapi_json(self) -> flask.Response:
        if self.undescribed or not self._encoded:
            options = orjson.OPT_INDENT_2 | orjson.OPT_NON_STR_KEYS
            self._encoded = orjson.dumps(self.spec.to_dict(), option=options)
        return flask.Response(self._encoded, mimetype="application/json")

    def _document(self, to_dict: Callable[[], dict[str, Any]]) -> dict[str, Any]:
        with self._describing:
            while self.undescribed:
                self.undescribed.pop(0)()
            return to_dict()


class _Parser(FlaskParser):
    DEFAULT_VALIDATION_STATUS = 400

    def load_json(self, req: flask.Request, schema: marshmallow.Schema) -> object:
        return read_body()

    def load_querystring(self, req: flask.Request, schema: marshmallow.Schema) -> object:
        return req.args.to_dict()

    def handle_error(self, error: marshmallow.ValidationError, *_: Any, **__: Any) -> NoReturn:
        [errors] = error.messages_dict.values()  # webargs files them under their location
        raise invalid(cast("dict[str, Any]", errors)) from error


if TYPE_CHECKING:
    # flask-smorest has no types. Its blueprint is Flask's, with these more.
    class _Blueprint(flask.Blueprint):
        alt_response: Callable[..., Callable[[View], View]]
        arguments: Callable[..., Any]
        response: Callable[..., Any]

        def register_views_in_doc(self, api: Any, *more: Any, **options: Any) -> None: ...

else:
    _Blueprint = flask_smorest.Blueprint


class Blueprint(_Blueprint):
    """flask-smorest's blueprint, with typed decorators."""

    ARGUMENTS_PARSER = _Parser(unknown=None)

    def register_views_in_doc(self, api: _Api, *more: Any, **options: Any) -> None:
        """Wait until the description is asked for: it takes half of the time to build an app."""
        api.undescribed.append(partial(super().register_views_in_doc, api, *more, **options))

    def doc(self, **fields: object) -> Callable[[View], View]:
        """Set fields of the view's OpenAPI operation, in place of those that are derived."""

        def decorate(view: View) -> View:
            notes_of(view).overrides |= fields
            return view

        return decorate

    def header(self, name: str, description: str) -> Callable[[View], View]:
        """Describe an optional header that the view reads."""

        def decorate(view: View) -> View:
            header = {"name": name, "in": "header", "description": description}
            notes_of(view).headers.append(header | {"schema": {"type": "string"}})
            return view

        return decorate

    def body(self, schema: type[Schema]) -> Callable[[View], View]:
        """Pass the view its validated body, which may be JSON or a form."""

        def decorate(view: View) -> View:
            notes_of(view).body = schema
            view = self.refuses(Code.INVALID, Code.TOO_LARGE)(view)
            return cast("View", self.arguments(schema())(view))

        return decorate

    def query(self, schema: type[Schema]) -> Callable[[View], View]:
        """Pass the view its validated query."""

        def decorate(view: View) -> View:
            view = self.refuses(Code.INVALID)(view)
            return cast("View", self.arguments(schema(), location="query")(view))

        return decorate

    def answer(
        self,
        status: int,
        schema: type[marshmallow.Schema] | Schema | None = None,
        content_type: str = "",
    ) -> Callable[[Callable[..., object]], Callable[..., flask.Response]]:
        """Describe the view's answer. Unless that is a ``Response``, ``schema`` also writes it."""
        shape = {"type": "string", "format": "binary"} if content_type else schema

        def decorate(view: Callable[..., object]) -> Callable[..., flask.Response]:
            notes_of(view).operation_id = f"{self.name}_{view.__name__}"
            describe = self.response(status, shape, content_type=content_type or None)
            return cast("Callable[..., flask.Response]", describe(view))

        return decorate

    def refuses(
        self, *codes: str, invalid_schema: type[RefusalSchema] | None = None
    ) -> Callable[[View], View]:
        """Describe the refusals that the view adds to its schemas', and the shape of its 400."""

        def decorate(view: View) -> View:
            notes = notes_of(view)
            notes.codes += codes
            notes.invalid_schema = invalid_schema or notes.invalid_schema
            notes.operation_id = f"{self.name}_{view.__name__}"
            return view

        return decorate

    def needs_account(self, view: View) -> View:
        """Describe a view that refuses a caller with no account."""
        notes_of(view).needs_account = True
        return self.refuses(Code.UNAUTHORIZED)(view)


def open_api(app: Flask, json_depth: int) -> flask_smorest.Api:
    """Serve ``/api/openapi.json`` for the blueprints that will be registered on the result."""
    _json_depth.set(app, json_depth)
    app.request_class = forms.Request
    app.config.update(
        API_TITLE="Playhall",
        API_VERSION="1",
        OPENAPI_VERSION="3.0.3",
        OPENAPI_URL_PREFIX="/api",
        OPENAPI_JSON_PATH="openapi.json",
    )
    whole = {
        "info": {"description": openapi.INTRODUCTION},
        "servers": [{"url": ".."}],
        "security": [{}, {"bearer": []}],
        "extra_plugins": [openapi.NotesPlugin(app)],
    }
    app.url_value_preprocessor(_require_storable_ids)
    api = _Api(app, spec_kwargs=whole)
    api.spec.components.schemas.pop("PaginationMetadata", None)  # our pages are counted in the body
    api.spec.components.parameter("lang", "query", openapi.LANGUAGE)
    add_credential(api, "bearer", "An account's `uuid`.")
    return api


def _require_storable_ids(_endpoint: str | None, parts: dict[str, Any] | None) -> None:
    # Not `int(max=...)`: Werkzeug answers its failure with 405 where a path has two methods.
    if any(isinstance(part, int) and part > LARGEST_NUMBER for part in (parts or {}).values()):
        flask.abort(404)


def add_credential(api: flask_smorest.Api, name: str, description: str) -> None:
    """Describe a bearer token, which a route can then name in its ``security``."""
    scheme = {"type": "http", "scheme": "bearer", "description": description}
    api.spec.components.security_scheme(name, scheme)


def guard_blueprint(app: Flask, name: str, guard: Callable[[], None], code: str) -> None:
    """Run ``guard`` before each route of a blueprint that is yet to be registered.

    ``code`` is that of its refusal, for OpenAPI.
    """
    app.before_request_funcs.setdefault(name, []).append(guard)
    openapi.guards_of(app)[name].append(code)


def whole_body() -> bytes:
    """The request's body, or a refusal if it is over the limit."""
    body = request.get_data()
    # Werkzeug cuts a chunked body off at the limit, and refuses it only if asked for more.
    return body + request.stream.read(1) if request.content_length is None else body


def read_body() -> object:
    """The request's JSON or form, not yet validated."""
    data = whole_body().removeprefix(b"\xef\xbb\xbf").strip()
    if len(data) > slices.LARGE_BYTES:
        slices.admit_large()  # until the request ends
    # `curl -d` labels JSON as a form, so the first byte decides.
    if request.mimetype in _FORM_TYPES and not data.startswith((b"{", b"[")):
        return forms.read_form()
    if not data:
        return {}
    return read_json(data, _json_depth.get())
