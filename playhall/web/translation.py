"""The language of a page, and what templates translate with."""

from flask import Flask, Response, request

from playhall.languages import ENGLISH, LANGUAGES, Catalogs
from playhall.phrases import Phrase

_LANGUAGE_COOKIE = "playhall_language"
_YEAR = 365 * 24 * 3600


def register(app: Flask, catalogs: Catalogs) -> None:
    """Give every template ``_``, the language and its catalog."""

    def translate(template: str, /, **values: object) -> str:
        return catalogs.translate(Phrase(template, **values), page_language())

    def context() -> dict[str, object]:
        return {"language": page_language(), "page_catalog": catalogs.for_pages(page_language())}

    app.jinja_env.globals.update(_=translate, languages=LANGUAGES)
    app.context_processor(context)
    app.after_request(_remember_language)


def page_language() -> str:
    """The language asked for in the address, or before, or by the browser."""
    for asked in (request.args.get("lang"), request.cookies.get(_LANGUAGE_COOKIE)):
        if asked in LANGUAGES:
            return asked
    for tag, _quality in request.accept_languages:
        if (language := tag[:2].lower()) in LANGUAGES:
            return language
    return ENGLISH


def _remember_language(response: Response) -> Response:
    if response.mimetype == "text/html" and request.args.get("lang") in LANGUAGES:
        path = request.root_path or "/"
        response.set_cookie(_LANGUAGE_COOKIE, page_language(), _YEAR, path=path, samesite="Lax")
    return response
