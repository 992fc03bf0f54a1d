"""The page at ``/admin/``, and the route by which a page learns whether to offer it."""

from flask import Response, make_response, render_template, request
from marshmallow import fields

from playhall.accounts import cookies
from playhall.accounts.credentials import identify
from playhall.accounts.standings import Standing
from playhall.hall import Hall, current_hall
from playhall.refusals import Code
from playhall.schemas import NAME_LENGTH, ROOM_NAME_LENGTH, Schema
from playhall.storage import backups
from playhall.web.api import Blueprint

blueprint = Blueprint("roles", __name__, url_prefix="/api/accounts")


class RolesSchema(Schema):
    """An admin is a moderator too."""

    admin = fields.Boolean(required=True)
    moderator = fields.Boolean(required=True)


def register(hall: Hall) -> None:
    """Serve the two."""
    hall.add_routes(blueprint)
    hall.app.add_url_rule("/admin/", "console", _page)


@blueprint.get("/me/roles")
@blueprint.answer(200, RolesSchema)
@blueprint.refuses(Code.UNAUTHORIZED)
def read() -> Standing:
    """Read your roles. A caller with no account has none."""
    accounts = current_hall().accounts
    return accounts.standings.of(identify(accounts, request))


def _page() -> Response:
    """It holds no data, so a tab that has a credential and no cookie can open it all the same."""
    hall = current_hall()
    # A link from another site brings the cookie too, and the page's own requests count.
    remembered = cookies.recall(hall.accounts, request)
    account = remembered.account if remembered else identify(hall.accounts, request)
    is_admin = hall.accounts.standings.of(account).admin
    runners = map(hall.turns.get, hall.listing.games)
    page = render_template(
        "playhall/admin/console.html",
        is_admin=is_admin,
        served_games=list(hall.listing.games.values()),
        phaseless={runner.game.name for runner in runners if runner and not runner.game.status},
        longest={"account": NAME_LENGTH, "room": ROOM_NAME_LENGTH},
        is_postgresql=is_admin and backups.is_postgresql(hall.settings),
    )
    response = make_response(page, 200 if is_admin else 403 if account else 401)
    if account is None:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response
