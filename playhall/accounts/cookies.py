"""The cookies that hold a browser's account.

Cookies ignore ports, so every server on a host is sent all of them. Each account therefore has a
cookie of its own name, and no server writes over one that it does not know. The plain name, which
programs use, gets a copy while it is free.
"""

from typing import NamedTuple

from werkzeug.wrappers import Request, Response

from playhall.accounts.service import Accounts
from playhall.accounts.tables import Account
from playhall.tokens import fingerprint

COOKIE = "playhall_account"
_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow; each visit renews it
# These fill half of the 8 KiB that servers and proxies allow a header.
_MOST_COOKIES = 64


class Remembered(NamedTuple):
    """An account, with its uuid."""

    account: Account
    credential: str


def recall(accounts: Accounts, request: Request) -> Remembered | None:
    """This server's account among the request's cookies."""
    held = _held(request)
    known = accounts.find_all([credential for _, credential in held]) if held else {}
    return next((Remembered(known[each], each) for _, each in held if each in known), None)


def remember(
    request: Request, response: Response, credential: str, replacing: str | None = None
) -> None:
    """Make ``credential`` this browser's account, in place of the uuid ``replacing``."""
    own, held, path = _name_of(credential), _held(request), request.root_path or "/"
    others = [name for name, _ in held if name not in {own, COOKIE}]
    # Browsers send the oldest first.
    for name in {*others[:-_MOST_COOKIES], _name_of(replacing or credential)} - {own}:
        response.delete_cookie(name, path)
    is_plain_free = request.cookies.get(COOKIE) in {None, credential, replacing}
    for name in (COOKIE, own) if is_plain_free else (own,):
        response.set_cookie(
            name,
            credential,
            max_age=_COOKIE_SECONDS,
            path=path,
            secure=request.is_secure,
            httponly=True,
            samesite="Lax",
        )


def forget(accounts: Accounts, request: Request, response: Response, account_id: int) -> None:
    """Remove the cookies that hold an account, and no others."""
    held = _held(request)
    known = accounts.find_all([credential for _, credential in held])
    for name, credential in held:
        if credential in known and known[credential].id == account_id:
            response.delete_cookie(name, request.root_path or "/")


def _name_of(credential: str) -> str:
    return f"{COOKIE}_{fingerprint(credential)[:8]}"


def _held(request: Request) -> list[tuple[str, str]]:
    cookies = request.cookies.items(multi=True)
    held = [(name, value) for name, value in cookies if name.startswith(COOKIE)]
    return sorted(held, key=lambda cookie: cookie[0] == COOKIE)
