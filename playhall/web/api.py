"""REST routes that describe themselves in OpenAPI and refuse bad input the same way."""

import functools
import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar, cast

import flask
import flask_smorest
import marshmallow
from flask import Flask, current_app, request
from marshmallow import fields

from playhall.refusals import Code, Refusal
from playhall.schemas import Schema, load, read_json

View = TypeVar("View", bound=Callable[..., Any])
_FORM_TYPES = {"application/x-www-form-urlencoded", "multipart/form-data"}


class RefusalSchema(Schema):
    """Why a request was refused. Nothing has changed."""

    code = fields.String(required=True)
    message = fields.String(required=True)
    errors = fields.Dict()


class _Api(flask_smorest.Api):  # type: ignore[misc]
    ERROR_SCHEMA = RefusalSchema

    def _register_error_handlers(self) -> None:
        """Leave errors to ``playhall.web.errors``."""


class _Parser:
    """Stands in for webargs, whose errors and body formats are not the ones that we promise."""

    DEFAULT_VALIDATION_STATUS = 400

    def use_args(
        self, schema: marshmallow.Schema, location: str
    ) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
        def decorate(view: Callable[..., Any]) -> Callable[..., Any]:
            @functools.wraps(view)
            def with_arguments(*args: object, **kwargs: object) -> Any:
                given = request.args.to_dict() if location == "query" else read_body()
                return view(*args, load(schema, given), **kwargs)

            return with_arguments

        return decorate


if TYPE_CHECKING:
    # flask-smorest has no types. Its blueprint is Flask's, with these more.
    class _Blueprint(flask.Blueprint):
        arguments: Callable[..., Any]
        doc: Callable[..., Callable[[View], View]]
        response: Callable[..., Any]
else:
    _Blueprint = flask_smorest.Blueprint


class Blueprint(_Blueprint):
    """flask-smorest's blueprint, with typed decorators."""

    ARGUMENTS_PARSER = _Parser()

    def body(self, schema: type[Schema]) -> Callable[[View], View]:
        """Pass the view its validated body, which may be JSON or a form."""
        return cast("Callable[[View], View]", self.arguments(schema(), required=False))

    def query(self, schema: type[Schema]) -> Callable[[View], View]:
        """Pass the view its validated query."""
        return cast("Callable[[View], View]", self.arguments(schema(), location="query"))

    def answer(
        self,
        status: int,
        schema: type[marshmallow.Schema] | Schema | None = None,
        content_type: str = "",
    ) -> Callable[[Callable[..., object]], Callable[..., flask.Response]]:
        """Describe the view's answer. Unless that is a ``Response``, ``schema`` also writes it."""
        if content_type:
            binary = {"type": "string", "format": "binary"}
            decorator = self.response(status, binary, content_type=content_type)
        else:
            decorator = self.response(status, schema)
        return cast("Callable[[Callable[..., object]], Callable[..., flask.Response]]", decorator)


def open_api(app: Flask) -> flask_smorest.Api:
    """Serve ``/api/openapi.json`` for the blueprints that will be registered on the result."""
    app.config.update(
        API_TITLE="Playhall",
        API_VERSION="1",
        OPENAPI_VERSION="3.0.3",
        OPENAPI_URL_PREFIX="/api",
        OPENAPI_JSON_PATH="openapi.json",
    )
    api = _Api(app, spec_kwargs={"servers": [{"url": ".."}], "security": [{}, {"bearer": []}]})
    api.spec.components.security_scheme("bearer", {"type": "http", "scheme": "bearer"})
    return api


def whole_body() -> bytes:
    """The request's body, or a refusal if it is over the limit."""
    body = request.get_data()
    # Werkzeug cuts a chunked body off at the limit, and refuses it only if asked for more.
    return body + request.stream.read(1) if request.content_length is None else body


def read_body() -> object:
    """The request's JSON or form, not yet validated."""
    data = whole_body().removeprefix(b"\xef\xbb\xbf").strip()
    # `curl -d` labels JSON as a form, so the first byte decides.
    if request.mimetype in _FORM_TYPES and not data.startswith((b"{", b"[")):
        return _read_form()
    if not data:
        return {}
    return read_json(data, current_app.extensions["playhall"].settings.limits.json_depth)


def _read_form() -> dict[str, Any]:
    """``a[b]`` and ``a.b`` nest. An empty box is one that was not filled in."""
    body: dict[str, Any] = {}
    for name, value in request.form.items():
        if not value:
            continue
        nested = re.fullmatch(r"(\w+)(?:\[(\w+)\]|\.(\w+))", name)
        group = body.setdefault(nested[1], {}) if nested else body
        key = (nested[2] or nested[3]) if nested else name
        if not isinstance(group, dict) or key in group:
            raise Refusal(Code.INVALID, "The form gives {field} twice.", field=name)
        group[key] = value
    return body
