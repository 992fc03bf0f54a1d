"""The REST routes under ``/cardtable``."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from importlib.resources import files

from flask import Response, request
from marshmallow import fields

from cardtable import labels, updates
from cardtable.client import is_refereed
from cardtable.game import presets
from cardtable.game.commands import Lay
from cardtable.game.play import require_fits
from cardtable.game.table_state import Refereeing, TableState
from cardtable.handlers.players import no_export
from cardtable.limits import Limits
from cardtable.lineups import UNNAMED, read_table
from cardtable.markup import format as markup
from cardtable.modes import MODES
from cardtable.rules.model import Table
from cardtable.schemas import ExportSchema, ImportSchema, NewTableSchema
from cardtable.state import GameState
from cardtable.views.export import without_secrets
from playhall.accounts import Account, identify
from playhall.hall import current_hall
from playhall.hosting import HostToken
from playhall.kit import Runner, creates_room, current_creator
from playhall.languages import known_language
from playhall.names import is_visible
from playhall.refusals import Code, Refusal
from playhall.rooms import Room, no_such_room
from playhall.schemas import Schema
from playhall.turns.model import NOBODY, Json, Seat
from playhall.web import FORM, JSON, Blueprint, read_body, whole_body

GAME = "cardtable"
XML = "application/xml"
# Besides white space, what can stand before a document's "<": a BOM, or half of a UTF-16 unit.
_BEFORE_XML = b" \t\r\n\0\xef\xbb\xbf\xfe\xff"

blueprint = Blueprint(GAME, __name__, url_prefix="/cardtable")


class MadeTableSchema(Schema):
    """Connect to ``/cardtable`` with this as ``tableId``."""

    id = fields.String(required=True)


class NewlyMadeTableSchema(MadeTableSchema):
    """Only a ``refereed`` table with no ``mode`` has a ``hostToken``. It is given once."""

    host_token = fields.String(data_key="hostToken")


class CardModeSchema(Schema):
    """A built-in game, and how many play it."""

    mode = fields.String(required=True)
    title = fields.String(required=True)
    rules = fields.String(required=True)
    preset = fields.String(required=True)
    fewest = fields.Integer(required=True)
    most = fields.Integer(required=True)


class ListedTableSchema(MadeTableSchema):
    """``online`` counts people, seated or not."""

    name = fields.String(required=True)
    online = fields.Integer(required=True)


@blueprint.post("/tables")
@blueprint.doc(
    requestBody={
        "content": {
            JSON: {"schema": NewTableSchema},
            FORM: {"schema": NewTableSchema},
            XML: {"schema": {"type": "string", "description": "See /cardtable/gamestate.xsd"}},
        }
    }
)
@blueprint.query(ImportSchema)
@blueprint.answer(201, NewlyMadeTableSchema)
@blueprint.refuses(Code.TOO_LARGE)
@creates_room(blueprint)
def create(query: Json) -> Json:
    """Make a table, from a preset, for a built-in game, or from XML."""
    hall, runner = current_hall(), _runner()
    limits, random = hall.settings.limits_of(Limits), runner.random
    creator, origin = current_creator()
    request.max_content_length = max(hall.settings.limits.body_bytes, limits.table_bytes)
    body = whole_body()
    is_import = request.mimetype.endswith("xml") or body.lstrip(_BEFORE_XML).startswith(b"<")
    # Whoever finds an imported table can sit as one of its actors, and see that actor's hand.
    private = query.get("private", is_import)
    refereeing = Refereeing() if query["refereed"] else None
    if is_import:
        labels.require_clean(hall, document := markup.read(body, limits.xml_depth, whole=True))
        table = labels.with_allowed_names(hall, creator, updates.trusted(Table(), document))
        if query["name"]:
            table = replace(table, metadata=replace(table.metadata, name=query["name"]))
    else:
        options, refereeing = read_table(read_body(), is_refereed=query["refereed"])
        table = presets.lay(options["name"] or UNNAMED, options["preset"], random)
        private |= options["private"]
    require_fits(GameState(table), limits)
    laid = GameState.of(table, random)
    # An import may be large. It is laid on a blank table, since a change is stored in pieces.
    state = TableState(GameState() if is_import else laid, refereeing=refereeing)
    state.is_set_up = state.awaits_import = is_import
    name = table.metadata.name if is_visible(table.metadata.name) else UNNAMED
    token, stored = HostToken(origin), {}
    if refereeing:  # whoever makes a built-in game's table plays at it, and so gets no token
        stored = {"mode": refereeing.mode} if refereeing.mode else token.stored
    room = runner.create(name, stored, creator=creator, private=private, state=state, origin=origin)
    if is_import:
        _lay(room, laid)
    return {"id": room.id} | ({"host_token": token.of(room)} if "host" in room.options else {})


@blueprint.get("/modes")
@blueprint.answer(200, CardModeSchema(many=True))
def modes() -> list[Json]:
    """List the built-in games."""
    language = known_language(request.args.get("lang"))
    translate = partial(current_hall().server.catalogs.translate, language=language)
    return [
        {
            "mode": mode,
            "title": translate(game.title),
            "rules": translate(game.rules),
            "preset": game.room_options()["preset"],
            "fewest": game.seats[0],
            "most": game.seats[1],
        }
        for mode, game in MODES.items()
    ]


@blueprint.get("/tables")
@blueprint.answer(200, ListedTableSchema(many=True))
def tables() -> list[Json]:
    """List the public tables, oldest first."""
    hall = current_hall()
    return [
        {"id": room.id, "name": room.name, "online": hall.sessions.online(room.id)}
        for room in hall.rooms.public(GAME)
    ]


@blueprint.get("/tables/<table_id>/state.xml")
@blueprint.answer(200, content_type=XML)
@blueprint.refuses(Code.UNAUTHORIZED, Code.NOT_FOUND, Code.DAMAGED)
def state(table_id: str) -> Response:
    """Read your actor's view, or a spectator's."""
    record = _runner().record_of(_room(table_id))
    seat = _seat_of(identify(current_hall().accounts, request), record.seats)
    actor = None if seat is None else record.state.sitters[seat].actor
    return _as_xml(record.state.state.prepare_xml(actor))


@blueprint.get("/tables/<table_id>/export.xml")
@blueprint.query(ExportSchema)
@blueprint.answer(200, content_type=XML)
@blueprint.needs_account
@blueprint.refuses(Code.FORBIDDEN, Code.NOT_FOUND, Code.DAMAGED)
def export(query: Json, table_id: str) -> Response:
    """Read everything, as the creator, once everyone else seated has agreed."""
    room, account = _room(table_id), identify(current_hall().accounts, request)
    if account is None or account.id != room.creator_id:
        raise Refusal(Code.FORBIDDEN, "Only the room's creator may do this.")
    if is_refereed(room):
        raise no_export()
    record = _runner().record_of(room)
    game = record.state
    awaited = game.yet_to_agree(_seat_of(account, record.seats))
    away = {seat.number for seat in record.seats if seat.away_since is not None}
    if awaited and not (query["skip_away"] and awaited <= away):
        raise Refusal(Code.FORBIDDEN, "An export shows every hand. Ask the others to agree first.")
    table = game.state.table
    if absent := {game.sitters[seat].actor for seat in awaited}:
        agreed = {sitter.actor for sitter in game.sitters.values()} - absent
        table = without_secrets(table, absent, agreed, _runner().random)
    response = _as_xml(markup.write(table))
    response.headers["Content-Disposition"] = 'attachment; filename="table.xml"'
    return response


@blueprint.get("/gamestate.xsd")
@blueprint.answer(200, content_type=XML)
def schema() -> Response:
    """Read the schema of states, views and deltas."""
    return _as_xml((files(GAME) / "gamestate.xsd").read_text(encoding="utf-8"))


def _lay(room: Room, laid: GameState) -> None:
    try:
        with _runner().changing(room) as match:
            match.apply(NOBODY, Lay(laid))
    except Refusal:
        with suppress(Refusal):
            if _runner().record_of(room).state.awaits_import:  # a repeat finds its table laid
                current_hall().rooms.delete(room)
        raise


def _runner() -> Runner[TableState]:
    return current_hall().turns[GAME]


def _room(table_id: str) -> Room:
    if room := current_hall().rooms.find(GAME, table_id):
        return room
    raise no_such_room()


def _seat_of(account: Account | None, seats: list[Seat]) -> int | None:
    return next((seat.number for seat in seats if account and seat.account_id == account.id), None)


def _as_xml(text: str) -> Response:
    return Response(text, mimetype=XML, headers={"Cache-Control": "no-store"})
