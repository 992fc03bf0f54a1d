"""Turns whatever a route raises into a refusal: JSON for programs, a page for people."""

import traceback

from flask import Flask, Response, jsonify, make_response, render_template, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound, RequestEntityTooLarge

from playhall.languages import Catalogs, known_language
from playhall.refusals import Code, Refusal, as_refusal
from playhall.web.app_state import AppState
from playhall.web.translation import page_language

_catalogs = AppState[Catalogs](__name__)


def register(app: Flask, catalogs: Catalogs) -> None:
    """Answer every exception in ``app``."""
    _catalogs.set(app, catalogs)
    app.register_error_handler(Exception, answer_error)


def answer_error(error: Exception) -> Response:
    """The response for an exception."""
    refusal = _as_refusal(error)
    catalogs = _catalogs.get()
    if wants_page():
        message = catalogs.translate(refusal.message, page_language())
        page = render_template(
            "playhall/error.html", status=refusal.http_status, code=refusal.code, message=message
        )
        response = make_response(page)
    else:
        response = jsonify(catalogs.explain(refusal, known_language(request.args.get("lang"))))
    response.status_code = refusal.http_status
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    if refusal.code == Code.UNAUTHORIZED:
        response.headers["WWW-Authenticate"] = "Bearer"
    if isinstance(error, Refusal):
        _clear_frames(error)
    return response


def _clear_frames(error: BaseException | None) -> None:
    """They refer back to their errors, and such a cycle would keep a refused body in memory."""
    while error:
        traceback.clear_frames(error.__traceback__)
        error = error.__context__


def wants_page() -> bool:
    """Whether the caller is a person's browser, and not a program."""
    return request.accept_mimetypes.best_match(["application/json", "text/html"]) == "text/html"


def _as_refusal(error: Exception) -> Refusal:
    match error:
        case NotFound():
            return Refusal(Code.NOT_FOUND, "There is nothing at this address. Check the link.")
        case MethodNotAllowed():
            methods = ", ".join(sorted(error.valid_methods or ()))
            return Refusal(Code.METHOD_NOT_ALLOWED, "Use one of: {names}.", names=methods)
        case RequestEntityTooLarge():
            most = request.max_content_length
            return Refusal(Code.TOO_LARGE, "Send at most {most} bytes at once.", most=most)
        case HTTPException():
            return Refusal(Code.INVALID, "{problem}", problem=error.description)
    return as_refusal(error, f"A request to {request.endpoint}")
