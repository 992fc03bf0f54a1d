"""How a request or a connection says whose it is."""

from werkzeug.wrappers import Request

from playhall.accounts import cookies
from playhall.accounts.service import Accounts
from playhall.accounts.tables import Account
from playhall.refusals import Code, Refusal
from playhall.web.requests import bearer, is_from_screen, is_same_origin


def identify(accounts: Accounts, request: Request, explicit: str | None = None) -> Account | None:
    """The account whose rights the caller has. A big screen has none, in anybody's browser."""
    return None if is_from_screen(request) else presented(accounts, request, explicit)


def presented(accounts: Accounts, request: Request, explicit: str | None = None) -> Account | None:
    """The account that a caller shows. A wrong credential is refused; a stale cookie is nobody."""
    credential, browsers = explicit or bearer(request), cookie_account(accounts, request)
    if not credential:
        return browsers
    account = require_account(accounts, credential)
    return accounts.link(account, browsers) if browsers else account


def require_caller(accounts: Accounts, request: Request) -> Account:
    """As ``identify``, for a route that needs an account."""
    account = identify(accounts, request)
    if account is None:
        raise Refusal(
            Code.UNAUTHORIZED, "This needs an account. Send its uuid as Authorization: Bearer."
        )
    return account


def require_account(accounts: Accounts, uuid: str | None, own: Account | None = None) -> Account:
    """The account of a message's ``uuid``, or without one, its connection's ``own``."""
    account = accounts.find(uuid) if uuid else own
    if account is None and not uuid:
        raise Refusal(Code.UNAUTHORIZED, "This needs an account. Log in, or send its uuid.")
    if account is None:
        raise Refusal(
            Code.UNAUTHORIZED, "That account is not known here. Make one with POST /api/accounts."
        )
    return account


def cookie_account(accounts: Accounts, request: Request) -> Account | None:
    """The account that the cookie names, if the cookie counts."""
    counts = "HTTP_COOKIE" in request.environ and is_same_origin(request)
    found = cookies.recall(accounts, request) if counts else None
    return found.account if found else None
