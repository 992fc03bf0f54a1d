"""Exporting and erasing an account."""

from collections.abc import Iterator

import orjson
from flask import Response, request
from marshmallow import fields

from playhall.accounts import cookies
from playhall.accounts.credentials import require_caller
from playhall.accounts.tables import Account, AccountRow
from playhall.admin import erasure, orders, personal_rooms
from playhall.admin.access import admin_blueprint, record
from playhall.hall import Hall, current_hall
from playhall.refusals import Code, Refusal
from playhall.schemas import Schema, described
from playhall.shares import network_of
from playhall.slices import sliced
from playhall.web.api import Blueprint

_EXPORTS_PER_MINUTE = 10
_ERASURES_PER_MINUTE = 60  # a class shares one address

blueprint = Blueprint("personal_data", __name__, url_prefix="/api/accounts/me")
for_admins = admin_blueprint("erasure")


class ExportSchema(Schema):
    """Each part of the server that holds something of a person adds a field of its own."""

    exported_at = fields.Integer(
        required=True, data_key="exportedAt", metadata=described("Milliseconds since 1970.")
    )
    account = fields.Dict(required=True)
    standing = fields.Dict(required=True)
    rooms = fields.List(fields.Dict(), required=True)
    games = fields.List(fields.Dict(), required=True)
    record = fields.List(fields.Dict(), required=True)


def register(hall: Hall) -> None:
    """Serve the routes."""
    erasure.register(hall)
    hall.add_routes(blueprint)
    hall.add_routes(for_admins)


@blueprint.get("/export")
@blueprint.answer(200, ExportSchema)
@blueprint.needs_account
@blueprint.refuses(Code.RATE_LIMITED)
def export() -> Response:
    """Download all that the server holds of you."""
    hall = current_hall()
    account = require_caller(hall.accounts, request)
    hall.server.rates.spend(("export", account.id), _EXPORTS_PER_MINUTE)
    with hall.server.database.reading() as session:
        row = session.get_one(AccountRow, account.id)
    standing = hall.accounts.standings.of(account)
    name, *former = row.names
    held = {
        "exportedAt": round(hall.tasks.time() * 1000),
        "account": {
            "id": account.id,
            "name": name,
            "chosenName": row.chosen_name,
            "formerNames": former,
            "createdAt": round(row.created_at * 1000),
            "sameBrowser": [o.id for o in hall.accounts.in_browser_of(row.id) if o.id != row.id],
        },
        "standing": standing.shown() | {"admin": standing.admin},
        "rooms": personal_rooms.export(hall, account),
    } | {key: part.export(account) for key, part in hall.personal_data.items()}
    response = Response(list(_indented(held)), mimetype="application/json")
    response.content_length = sum(map(len, response.iter_encoded()))
    response.headers["Content-Disposition"] = f'attachment; filename="playhall-{account.id}.json"'
    response.headers["Cache-Control"] = "no-store"
    return response


@blueprint.delete("")
@blueprint.answer(204)
@blueprint.needs_account
@blueprint.refuses(Code.FORBIDDEN, Code.RATE_LIMITED)
def erase_own() -> Response:
    """Erase your account, with your name and your chat. It cannot be undone."""
    hall, response = current_hall(), Response(status=204)
    account = require_caller(hall.accounts, request)
    hall.server.rates.spend(("erasures", network_of(request.remote_addr)), _ERASURES_PER_MINUTE)
    _clear_cookies(hall, account, response)
    orders.carry_out(hall, _order_erasure(hall, account.id))
    return response


@for_admins.delete("/accounts/<int:account_id>")
@for_admins.answer(204)
@for_admins.refuses(Code.NOT_FOUND)
def erase(account_id: int) -> None:
    """Erase an account, with its name and its chat. It cannot be undone."""
    hall = current_hall()
    hall.accounts.get(account_id)
    order_id = _order_erasure(hall, account_id)
    record("erase", account_id)
    orders.carry_out(hall, order_id)


def _indented(held: dict[str, object]) -> Iterator[bytes]:
    """Its JSON, with each item of a list as a piece of its own."""

    def dumped(value: object, margin: bytes) -> bytes:
        text = orjson.dumps(value, option=orjson.OPT_INDENT_2 | orjson.OPT_NON_STR_KEYS)
        return text.replace(b"\n", b"\n" + margin)

    for place, (key, part) in enumerate(held.items()):
        yield b"%b\n  %b: " % (b"," if place else b"{", orjson.dumps(key))
        if isinstance(part, list) and part:
            for number, item in enumerate(sliced(part, 1)):
                yield b"%b\n    %b" % (b"," if number else b"[", dumped(item, b"    "))
            yield b"\n  ]"
        else:
            yield dumped(part, b"  ")
    yield b"\n}"


def _clear_cookies(hall: Hall, account: Account, response: Response) -> None:
    """A browser that is banned, muted or kicked gets a new account, for which that holds too."""
    own = cookies.recall(hall.accounts, request)
    if own and own.account.id == account.id and _must_stay_restricted(hall, account):
        _, credential = hall.accounts.create(beside=account)
        cookies.remember(request, response, credential, replacing=own.credential)
    else:
        cookies.forget(hall.accounts, request, response, account.id)


def _must_stay_restricted(hall: Hall, account: Account) -> bool:
    """Where no new account is admitted, it is kept out anyway."""
    standing = hall.accounts.standings.of(account)
    if standing.admin or not hall.policy.current.new_accounts:
        return False
    return bool(standing.banned or standing.muted_until) or personal_rooms.is_barred(hall, account)


def _order_erasure(hall: Hall, account_id: int) -> int:
    standings = hall.accounts.standings
    with hall.server.bus.exclusive("admins"):  # or two could each erase the other
        admins = standings.admins()
        if admins == {account_id}:
            raise Refusal(Code.FORBIDDEN, "This is the only admin. Appoint another first.")
        order_id = orders.add(hall.server.database, "erase", account_id)
        if account_id in admins:
            standings.change(hall.accounts.get(account_id), admin=False)
    return order_id
