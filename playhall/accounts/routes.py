"""``/api/accounts``."""

from flask import Response, jsonify, request
from marshmallow import fields

from playhall.accounts import credentials
from playhall.accounts.register import Account
from playhall.hall import current_hall
from playhall.refusals import Code, Refusal
from playhall.schemas import NAME_LENGTH, Schema, Text
from playhall.web.api import Blueprint

blueprint = Blueprint("accounts", __name__, url_prefix="/api/accounts")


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

    uuid = fields.UUID(required=True)


def current_account() -> Account:
    """The account behind this request, for routes that need one."""
    account = credentials.identify(current_hall().accounts, request)
    if account is None:
        raise Refusal(
            Code.UNAUTHORIZED, "This needs an account. Send its uuid as Authorization: Bearer."
        )
    return account


@blueprint.post("")
@blueprint.body(SignUpSchema)
@blueprint.answer(201, NewAccountSchema)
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


@blueprint.get("/me")
@blueprint.answer(200, AccountSchema)
def me() -> Account:
    """Read your account."""
    return current_account()


@blueprint.patch("/me")
@blueprint.body(RenameSchema)
@blueprint.answer(200, AccountSchema)
def rename(body: dict[str, str]) -> Account:
    """Change your name."""
    return current_hall().accounts.rename(current_account(), body["name"])
