"""The pages that belong to no game, and what every template knows of the hall."""

from functools import partial

import orjson
from flask import Flask, after_this_request, render_template, request
from werkzeug.wrappers import Response

from playhall.accounts import cookies
from playhall.accounts.service import Accounts
from playhall.names import lookalikes
from playhall.rooms.chat import ChatGateway
from playhall.rooms.listing import Listing
from playhall.web.requests import is_from_screen


def register(app: Flask, accounts: Accounts, listing: Listing, chat: ChatGateway) -> None:
    """Add the context and the pages to ``app``."""

    def context() -> dict[str, object]:
        on_screen = is_from_screen(request)
        remembered = None if on_screen else cookies.recall(accounts, request)
        if remembered:
            after_this_request(partial(_renew_cookie, remembered.credential))
        return {
            "games": list(listing.offered.values()),
            "on_screen": on_screen,
            "has_chat": chat.store is not None and not on_screen,
            # A link from another site brings the cookie too, and the page's own requests count.
            "has_account": remembered is not None,
            "account_id": remembered and remembered.account.id,
            "account": remembered
            and {"id": remembered.account.id, "name": remembered.account.name},
            # With chat, a page is told its standing, and follows it.
            "is_moderator": remembered
            and chat.store is None
            and accounts.standings.of(remembered.account).moderator,
        }

    app.jinja_env.globals.update(lookalikes=orjson.dumps(lookalikes()).decode())
    app.context_processor(context)
    app.add_url_rule("/", "home", lambda: render_template("playhall/home.html"))
    app.add_url_rule("/move", "move", lambda: render_template("playhall/move.html"))
    app.add_url_rule("/api/docs", "api_viewer", lambda: render_template("playhall/api.html"))


def _renew_cookie(credential: str, response: Response) -> Response:
    cookies.remember(request, response, credential)
    return response
