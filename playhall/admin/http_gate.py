"""Keeps outsiders from every route of a private or closed server, but those that are named here."""

import re

from flask import Response, make_response, render_template, request

from playhall.accounts import cookies
from playhall.accounts.credentials import cookie_account
from playhall.accounts.tables import Account
from playhall.assets.routes import hide_outside_games, sources_of
from playhall.hall import Hall, current_hall
from playhall.languages import Catalogs
from playhall.refusals import Code, Refusal
from playhall.sockets.open_connections import account_ids_of
from playhall.web.errors import wants_page
from playhall.web.health import has_metrics_token
from playhall.web.requests import bearer, is_navigation
from playhall.web.translation import page_language

_FOR_ANYONE = {
    "GET /healthz",
    "POST /api/accounts",
    "POST /api/accounts/resume",
    "GET /move",
    "POST /api/accounts/transfers/preview",
    "POST /api/accounts/transfers/redeem",
    "GET /admin/claim",
    "POST /api/accounts/claim",
}
_FOR_THE_BANNED = {"GET /api/accounts/me", "DELETE /api/accounts/me", "GET /api/accounts/me/export"}
# What those pages and the join page are built from. It is the same on every server.
_PAGE_FILES = re.compile(
    r"playhall/(chat/|css/|css-fallbacks/)?[\w-]+\.(css|js|svg)"
    r"|client/(api|refusal)\.js"
    r"|vendor/montserrat[\w-]+\.woff2"
)


def register(hall: Hall) -> None:
    """Call it after whatever tells templates of the hall, which it takes back from outsiders."""
    own_texts = Catalogs(["playhall"])

    def hide_hall() -> dict[str, object]:
        if not hall.admission.is_restricted or not hall.admission.refusal_for(_caller(hall)):
            return {}
        hide_outside_games()
        shown = hall.policy.current.shown()
        return {
            "is_outsider": True,
            "games": [],
            "has_chat": False,
            "page_catalog": own_texts.for_pages(page_language()),
            "server_settings": {name: shown[name] for name in ("private", "newAccounts")},
        }

    hall.app.before_request(_check)
    hall.app.context_processor(hide_hall)


def _check() -> Response | None:
    hall = current_hall()
    if not hall.admission.is_restricted or _is_for_anyone():
        return None
    account = _caller(hall)
    refusal = hall.admission.refusal_for(account)
    if account and (refusal is None or _route() in _FOR_THE_BANNED):
        account_ids_of(request.environ).add(account.id)
        return None
    return _turn_away(refusal) if refusal else None


def _route() -> str:
    return f"{'GET' if request.method == 'HEAD' else request.method} {request.url_rule}"


def _is_for_anyone() -> bool:
    if request.endpoint == "static":
        return all(map(_PAGE_FILES.fullmatch, sources_of((request.view_args or {})["filename"])))
    return _route() in _FOR_ANYONE or (_route() == "GET /metrics" and has_metrics_token())


def _caller(hall: Hall) -> Account | None:
    """A bearer token that is no account's may be a host's, beside the cookie."""
    rule, accounts = request.url_rule, hall.accounts
    is_socket = (rule and rule.websocket) or request.blueprint in hall.admission.socket_blueprints
    token = bearer(request) or (request.args.get("uuid") if is_socket else None)
    if token and (account := accounts.find(token)):
        return account
    # Another site may send a browser here, since it cannot read what that is shown.
    if is_navigation(request) and (remembered := cookies.recall(accounts, request)):
        return remembered.account
    return cookie_account(accounts, request)


def _turn_away(refusal: Refusal) -> Response:
    if request.method == "OPTIONS":  # a preflight never has a credential
        return Response(status=204)
    is_home = _route() == "GET /"
    if request.method not in {"GET", "HEAD"} or not (is_home or wants_page()):
        raise refusal
    is_banned = refusal.code == Code.FORBIDDEN
    page = render_template("playhall/banned.html" if is_banned else "playhall/join.html")
    response = make_response(page, 200 if is_home and not is_banned else refusal.http_status)
    if response.status_code == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response
