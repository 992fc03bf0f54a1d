"""``/api/accounts`` and ``/api/online``."""

import base64

from flask import Response, jsonify, request
from marshmallow import fields

from playhall.accounts import credentials
from playhall.accounts.register import Account
from playhall.accounts.transfers import TRANSFER_SECONDS
from playhall.hall import current_hall
from playhall.refusals import Code, Refusal
from playhall.schemas import NAME_LENGTH, Schema, Text, described
from playhall.web.api import Blueprint
from playhall.web.links import link_to, qr_svg

blueprint = Blueprint("accounts", __name__, url_prefix="/api")


class SignUpSchema(Schema):
    """With no name, the server makes one up."""

    name = Text(NAME_LENGTH, load_default=None)


class RenameSchema(Schema):
    """The new name."""

    name = Text(NAME_LENGTH, required=True)


class AccountSchema(Schema):
    """An account as anyone may see it."""

    id = fields.Integer(required=True)
    name = fields.String(required=True)


class NewAccountSchema(AccountSchema):
    """An account with its credential."""

    uuid = fields.UUID(required=True, metadata=described("The bearer token. Keep it secret."))


class OnlineSchema(Schema):
    """``accounts`` has the first 200, by name."""

    count = fields.Integer(required=True)
    accounts = fields.List(fields.Nested(AccountSchema), required=True)


class TransferCodeSchema(Schema):
    """A code that works once."""

    code = Text(64, required=True)


class TransferSchema(TransferCodeSchema):
    """``qr`` is ``url`` as an image, in a data URI."""

    url = fields.String(required=True)
    qr = fields.String(required=True)
    expires_in = fields.Integer(required=True, data_key="expiresIn", metadata=described("Seconds."))


def current_account() -> Account:
    """The account behind this request, for routes that need one."""
    account = credentials.identify(current_hall().accounts, request)
    if account is None:
        raise Refusal(
            Code.UNAUTHORIZED, "This needs an account. Send its uuid as Authorization: Bearer."
        )
    return account


@blueprint.post("/accounts")
@blueprint.body(SignUpSchema)
@blueprint.answer(201, NewAccountSchema)
@blueprint.refuses(Code.RATE_LIMITED)
def create(body: dict[str, str | None]) -> Response:
    """Make an account."""
    hall = current_hall()
    hall.rates.spend(("accounts", request.remote_addr), hall.settings.limits.accounts_per_minute)
    account, uuid = hall.accounts.create(body["name"])
    response = jsonify(id=account.id, uuid=uuid, name=account.name)
    response.status_code = 201
    # Replacing a working cookie would lose that account, and its seats with it.
    if credentials.is_same_origin(request) and not credentials.cookie_account(
        hall.accounts, request
    ):
        credentials.remember(request, response, uuid)
    return response


@blueprint.get("/accounts/me")
@blueprint.answer(200, AccountSchema)
@blueprint.needs_account
def me() -> Account:
    """Read your account."""
    return current_account()


@blueprint.patch("/accounts/me")
@blueprint.body(RenameSchema)
@blueprint.answer(200, AccountSchema)
@blueprint.needs_account
def rename(body: dict[str, str]) -> Account:
    """Change your name."""
    return current_hall().accounts.rename(current_account(), body["name"])


@blueprint.post("/accounts/me/transfers")
@blueprint.answer(201, TransferSchema)
@blueprint.needs_account
@blueprint.refuses(Code.TOO_LARGE)
def start_transfer() -> dict[str, object]:
    """Make a link that carries your account to another device."""
    account = current_account()
    credential = credentials.bearer(request) or request.cookies[credentials.COOKIE]
    code = current_hall().transfers.issue(account, credential)
    url = link_to(f"/move#{code}")
    qr = "data:image/svg+xml;base64," + base64.b64encode(qr_svg(url)).decode()
    return {"code": code, "url": url, "qr": qr, "expires_in": TRANSFER_SECONDS}


@blueprint.post("/accounts/transfers/preview")
@blueprint.body(TransferCodeSchema)
@blueprint.answer(200, AccountSchema)
@blueprint.refuses(Code.NOT_FOUND)
def preview_transfer(body: dict[str, str]) -> Account:
    """See whose account a code carries, without using it up."""
    return current_hall().transfers.preview(body["code"])


@blueprint.post("/accounts/transfers/redeem")
@blueprint.body(TransferCodeSchema)
@blueprint.answer(200, NewAccountSchema)
@blueprint.refuses(Code.NOT_FOUND)
def redeem_transfer(body: dict[str, str]) -> Response:
    """Take on the account that a code carries."""
    account, uuid = current_hall().transfers.redeem(body["code"])
    response = jsonify(id=account.id, uuid=uuid, name=account.name)
    if credentials.is_same_origin(request):
        credentials.remember(request, response, uuid)
    return response


@blueprint.get("/online")
@blueprint.answer(200, OnlineSchema)
def online() -> dict[str, object]:
    """List the accounts that are online."""
    return current_hall().presence.roll()
