"""``/api/admin/rooms``."""

from typing import Any

from marshmallow import fields

from playhall.admin.access import admin_blueprint, record
from playhall.admin.lists import rooms_like
from playhall.hall import current_hall
from playhall.refusals import Code
from playhall.rooms.listing import Json
from playhall.rooms.model import Room
from playhall.rooms.naming import NAME_IN_USE
from playhall.rooms.schemas import PersonSchema, RoomSchema
from playhall.rooms.tables import RoomRow
from playhall.schemas import ROOM_NAME_LENGTH, Flag, Schema, Text, described
from playhall.web.paging import PageSchema, WhichPageSchema, page_of

_MOST_PEOPLE = 50

blueprint = admin_blueprint("rooms")


class WhichRoomsSchema(WhichPageSchema):
    """``search`` is an id, or part of a name. With ``online``, only rooms that are in use."""

    search = Text(ROOM_NAME_LENGTH, load_default=None)
    game = Text(ROOM_NAME_LENGTH, load_default=None)
    online = Flag(load_default=False)


class RenameRoomSchema(Schema):
    """The new name."""

    name = Text(ROOM_NAME_LENGTH, required=True)


class AdminRoomSchema(RoomSchema):
    """A room, with who is in it."""

    people = fields.List(
        fields.Nested(PersonSchema), required=True, metadata=described("The first 50.")
    )


class AdminRoomPageSchema(PageSchema):
    """Newest first."""

    rooms = fields.List(fields.Nested(AdminRoomSchema), required=True)


@blueprint.get("/rooms")
@blueprint.query(WhichRoomsSchema)
@blueprint.answer(200, AdminRoomPageSchema)
def search(wanted: dict[str, Any]) -> Json:
    """List every room, private and finished ones too."""
    hall = current_hall()
    games = [game for game in hall.listing.kinds if wanted["game"] in {None, game}]
    query = rooms_like(wanted["search"]).where(RoomRow.game.in_(games))
    if wanted["online"]:
        query = query.where(RoomRow.id.in_(hall.sessions.occupied()))
    with hall.server.database.reading() as session:
        rows, counts = page_of(session, query, wanted)
        rooms = [Room.of(row) for row in rows]
    return {"rooms": _shown(rooms), **counts}


@blueprint.patch("/rooms/<room_id>")
@blueprint.body(RenameRoomSchema)
@blueprint.answer(200, AdminRoomSchema)
@blueprint.refuses(Code.NOT_FOUND, NAME_IN_USE)
def rename(body: dict[str, str], room_id: str) -> Json:
    """Rename a room."""
    hall = current_hall()
    room = hall.listing.require_room(room_id)
    runner = hall.turns.get(room.game)
    hall.policy.require_clean(body["name"], field="name")
    hall.rooms.rename(room, body["name"], any_name=not (runner and runner.game.joins_by_name))
    record("rename-room", room=body["name"], game=room.game)
    return _shown([hall.listing.require_room(room_id)])[0]


@blueprint.delete("/rooms/<room_id>")
@blueprint.answer(204)
@blueprint.refuses(Code.NOT_FOUND)
def close(room_id: str) -> None:
    """Delete a room, with its chat and its replays."""
    hall = current_hall()
    room = hall.listing.require_room(room_id)
    hall.rooms.delete(room)
    record("close-room", room=room.name, game=room.game)


def _shown(rooms: list[Room]) -> list[Json]:
    hall = current_hall()
    people = hall.members.people([room.id for room in rooms], _MOST_PEOPLE)
    details = hall.listing.details(rooms)
    return [each | {"people": people[room.id]} for room, each in zip(rooms, details, strict=True)]
