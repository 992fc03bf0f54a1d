"""``/api/rooms/<id>/replay``, and ``/review`` for a player who is looking back."""

from functools import partial
from typing import Any, NamedTuple

from flask import Flask, Response, request
from flask_smorest import Api
from marshmallow import fields

from playhall.accounts.credentials import identify, require_caller
from playhall.rates import Rates
from playhall.refusals import Code
from playhall.schemas import Flag, Schema, WholeNumber, described
from playhall.shares import network_of
from playhall.turns import steps
from playhall.turns.dependencies import Dependencies
from playhall.turns.registry import Turns
from playhall.turns.replays import Replay, Viewer, no_replay
from playhall.web.api import Blueprint
from playhall.web.app_state import AppState

_REVIEWS_PER_MINUTE = 60
# Each holds a page in memory for as long as its reader takes.
_LONG_REPLAYS_PER_MINUTE = 60


class Services(NamedTuple):
    """What the routes call."""

    turns: Turns
    deps: Dependencies
    rates: Rates


blueprint = Blueprint("replays", __name__, url_prefix="/api/rooms")
_services = AppState[Services](__name__)


def register(app: Flask, api: Api, services: Services) -> None:
    """Serve the routes."""
    _services.set(app, services)
    api.register_blueprint(blueprint)


class WhichRoundSchema(Schema):
    """By default the last that has ended."""

    round = WholeNumber(1, as_text=True, load_default=None)


class WhichStepsSchema(WhichRoundSchema):
    """``start`` is how many steps you have already."""

    start = WholeNumber(0, as_text=True, load_default=0)


class ReviewSchema(Schema):
    """True holds for two minutes, and may be sent again."""

    reviewing = Flag(load_default=True)


class SeatSchema(Schema):
    """Who had a seat."""

    number = fields.Integer(required=True)
    name = fields.String(required=True)
    account_id = fields.Integer(
        required=True, allow_none=True, attribute="accountId", data_key="accountId"
    )
    bot = fields.Boolean(required=True)
    away = fields.Boolean(required=True)


class StepEventSchema(Schema):
    """One of the game's own events."""

    name = fields.String(required=True)
    data = fields.Dict(required=True)


class StepSchema(Schema):
    """One change, and the game's own view after it."""

    at = fields.Integer(required=True, metadata=described("Milliseconds since 1970."))
    seats = fields.List(fields.Nested(SeatSchema), required=True)
    events = fields.List(fields.Nested(StepEventSchema), required=True)
    view = fields.Dict(required=True)
    phase = fields.String(required=True)


class ReplaySchema(Schema):
    """A round, as ``seat`` saw it."""

    round = fields.Integer(required=True)
    rounds = fields.List(fields.Integer(), required=True)
    seat = fields.Integer(required=True, allow_none=True)
    steps = fields.List(fields.Nested(StepSchema), required=True)


class ChangedStepSchema(Schema):
    """A step, as what it changes in the `{at, seats, phase, view}` of the one before."""

    events = fields.List(fields.Nested(StepEventSchema), required=True)
    changes = fields.List(
        fields.List(fields.Raw(allow_none=True)),
        required=True,
        metadata=described(
            'In order: `["set", path, value]`, `["delete", path]`, `["append", path, text]` or '
            '`["splice", path, start, count, items]`.'
        ),
    )


class ReplayPageSchema(Schema):
    """Some of a round's ``count`` steps."""

    round = fields.Integer(required=True)
    rounds = fields.List(fields.Integer(), required=True)
    count = fields.Integer(required=True)
    steps = fields.List(fields.Nested(ChangedStepSchema), required=True)


@blueprint.get("/<room_id>/replay")
@blueprint.query(WhichRoundSchema)
@blueprint.answer(200, ReplaySchema)
@blueprint.refuses(Code.UNAUTHORIZED, Code.NOT_FOUND, Code.DAMAGED, Code.RATE_LIMITED)
def replay(wanted: dict[str, Any], room_id: str) -> Response:
    """Read a finished round, as you saw it. For a long one, its changes are far smaller."""
    found = _replay(room_id, wanted["round"])
    key = "long replay", found.viewer.network
    pieces = found.whole(partial(_services.get().rates.spend, key, _LONG_REPLAYS_PER_MINUTE))
    return Response(pieces, mimetype="application/json")


@blueprint.get("/<room_id>/replay/changes")
@blueprint.query(WhichStepsSchema)
@blueprint.answer(200, ReplayPageSchema)
@blueprint.refuses(Code.UNAUTHORIZED, Code.NOT_FOUND, Code.DAMAGED)
def replay_changes(wanted: dict[str, Any], room_id: str) -> Response:
    """Read a finished round a page at a time, with each step as its changes."""
    page = _replay(room_id, wanted["round"]).changes_from(wanted["start"])
    return Response(page, mimetype="application/json")


@blueprint.put("/<room_id>/review")
@blueprint.body(ReviewSchema)
@blueprint.answer(204)
@blueprint.needs_account
@blueprint.refuses(Code.FORBIDDEN, Code.NOT_FOUND, Code.DAMAGED, Code.RATE_LIMITED)
def set_reviewing(body: dict[str, bool], room_id: str) -> None:
    """Say whether you are still looking at an earlier round, so that your clock waits.

    It has no effect once you have moved in the new round.
    """
    turns, deps, rates = _services.get()
    account = require_caller(deps.accounts, request)
    room = deps.listing.require_room(room_id)
    deps.members.require_member(room.id, account)
    rates.spend(("review", account.id), _REVIEWS_PER_MINUTE)
    if runner := turns.get(room.game):
        runner.set_reviewing(room, account, is_reviewing=body["reviewing"])


def _replay(room_id: str, wanted_round: int | None) -> Replay:
    turns, deps, _ = _services.get()
    room, account = deps.listing.require_room(room_id), identify(deps.accounts, request)
    if (runner := turns.get(room.game)) is None:
        raise no_replay()
    last = runner.last_finished_round(room)
    with deps.database.snapshot() as db:
        ended = [number for number in steps.rounds(db, room.id) if number <= last]
        chosen = wanted_round or max(ended, default=0)
        if chosen not in ended:
            raise no_replay()
        length = steps.RoundSteps(db, room.id, chosen).count()
    viewer = Viewer(account.id if account else None, network_of(request.remote_addr))
    return Replay(deps, runner.game, room.id, viewer, chosen, ended, length)
