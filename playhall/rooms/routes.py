"""``/api/rooms``."""

from collections.abc import Callable
from typing import Any, NamedTuple

from flask import Flask, Response, request
from flask_smorest import Api

from playhall.accounts.admission import Admission
from playhall.accounts.credentials import require_caller
from playhall.accounts.service import Accounts
from playhall.accounts.standings import Moderated
from playhall.accounts.tables import Account
from playhall.events import Events
from playhall.refusals import Code, Refusal
from playhall.rooms import schemas
from playhall.rooms.chat import ChatGateway
from playhall.rooms.directory import Rooms
from playhall.rooms.listing import Json, Listing
from playhall.rooms.members import Members
from playhall.rooms.model import OwnerClosing, Room
from playhall.web.api import Blueprint
from playhall.web.app_state import AppState
from playhall.web.links import qr_image


class Services(NamedTuple):
    """``notify`` sends a notice to every tab of an account."""

    accounts: Accounts
    admission: Admission
    rooms: Rooms
    members: Members
    listing: Listing
    chat: ChatGateway
    notify: Callable[[int, object], None]
    events: Events


blueprint = Blueprint("rooms", __name__, url_prefix="/api/rooms")
_services = AppState[Services](__name__)


def register(app: Flask, api: Api, services: Services) -> None:
    """Serve the routes."""
    _services.set(app, services)
    api.register_blueprint(blueprint)


@blueprint.get("")
@blueprint.query(schemas.SearchSchema)
@blueprint.answer(200, schemas.RoomPageSchema)
def search(wanted: dict[str, Any]) -> Json:
    """List the open rooms of all games, newest first."""
    return _services.get().listing.open_rooms(**wanted)


@blueprint.get("/mine")
@blueprint.answer(200, schemas.OwnRoomListSchema)
@blueprint.needs_account
def mine() -> Json:
    """List the rooms that you are in."""
    services, account = _services.get(), _caller()
    own = [
        pair
        for pair in services.members.rooms_of(account.id)
        if pair[0].game in services.listing.offered
    ]
    details = services.listing.details([room for room, _ in own])
    roles = ({"your_turn": member.to_move, "watching": member.watching} for _, member in own)
    listed = {room.id for room, _ in own}
    owned = [room for room in services.rooms.owned_by(account.id) if room.id not in listed]
    return {
        "rooms": [each | role for each, role in zip(details, roles, strict=True)],
        "owned": services.listing.details(
            [room for room in owned if room.game in services.listing.offered]
        ),
    }


@blueprint.get("/<room_id>")
@blueprint.answer(200, schemas.LinkedRoomSchema)
@blueprint.refuses(Code.NOT_FOUND)
def read(room_id: str) -> Json:
    """Read a room, private or not."""
    room = _services.get().listing.require_room(room_id)
    return _services.get().listing.details([room])[0] | {"invite_url": _invite_url(room)}


@blueprint.delete("/<room_id>")
@blueprint.answer(204)
@blueprint.needs_account
@blueprint.refuses(Code.FORBIDDEN, Code.NOT_FOUND)
def delete(room_id: str) -> None:
    """Delete a room that you own, or as an admin any, with its chat and its replays."""
    services, account = _services.get(), _caller()
    room = services.listing.require_room(room_id)
    is_owner = account.id == room.owner_id
    if not (is_owner or services.accounts.standings.of(account).admin):
        raise Refusal(Code.FORBIDDEN, "Only the room's creator may do this.")
    if is_owner:
        services.events.publish(OwnerClosing(room))
    services.rooms.delete(room)
    if not is_owner:
        _record(account, "close-room", room)


@blueprint.get("/<room_id>/people")
@blueprint.answer(200, schemas.PeopleSchema)
@blueprint.needs_account
@blueprint.refuses(Code.FORBIDDEN, Code.NOT_FOUND)
def people(room_id: str) -> Json:
    """List the players and spectators of a room that you are in, or as a moderator of any."""
    services, account = _services.get(), _caller()
    room = services.listing.require_room(room_id)
    if account.id != room.creator_id and not services.accounts.standings.of(account).moderator:
        services.members.require_member(room.id, account)
    return {"people": services.members.people([room.id], schemas.MOST_PEOPLE)[room.id]}


@blueprint.get("/<room_id>/qr.svg")
@blueprint.answer(200, content_type="image/svg+xml")
@blueprint.refuses(Code.NOT_FOUND, Code.TOO_LARGE)
def qr(room_id: str) -> Response:
    """Draw a room's invite link as a QR code."""
    room = _services.get().listing.require_room(room_id)
    return Response(qr_image(_invite_url(room)), mimetype="image/svg+xml")


@blueprint.post("/<room_id>/invite")
@blueprint.body(schemas.InviteSchema)
@blueprint.answer(204)
@blueprint.needs_account
@blueprint.refuses(Code.FORBIDDEN, Code.NOT_FOUND, Code.RATE_LIMITED)
def invite(body: dict[str, int], room_id: str) -> None:
    """Send another account a notice with the way to a room that you are in."""
    services, account = _services.get(), _caller()
    room = services.listing.require_room(room_id)
    services.members.require_member(room.id, account)
    guest = services.accounts.get(body["account_id"])
    services.chat.check_invitation(account)
    notice = {"type": "invite", "room": services.listing.summary(room), "from": account}
    if guest.id not in services.chat.blocks.blockers_of(account):
        services.notify(guest.id, notice)


@blueprint.post("/<room_id>/kick")
@blueprint.body(schemas.KickSchema)
@blueprint.answer(204)
@blueprint.needs_account
@blueprint.refuses(Code.FORBIDDEN, Code.NOT_FOUND)
def kick(body: dict[str, Any], room_id: str) -> None:
    """Put a player out of a room that you made, or as a moderator out of any.

    Give exactly one of ``accountId``, ``sid`` and ``seat``.
    """
    services, account = _services.get(), _caller()
    room = services.listing.require_room(room_id)
    is_moderator = services.accounts.standings.of(account).moderator
    if account.id != room.creator_id and not is_moderator:
        raise Refusal(Code.FORBIDDEN, "Only the room's creator may do this.")
    who = body["account_id"] or body["sid"]
    if body["seat"] is not None:
        who = services.listing.kinds[room.game].seat_holder(room, body["seat"])
    kicked = services.members.kick(room, who or "", by_moderator=is_moderator)
    if account.id != room.creator_id:
        _record(account, "kick", room, kicked)


@blueprint.post("/<room_id>/leave")
@blueprint.answer(204)
@blueprint.needs_account
@blueprint.refuses(Code.FORBIDDEN, Code.NOT_FOUND)
def leave(room_id: str) -> None:
    """Leave a room, in every tab."""
    services, account = _services.get(), _caller()
    services.members.leave(services.listing.require_room(room_id), account)


def _invite_url(room: Room) -> str:
    return _services.get().admission.invite_url(f"/r/{room.id}")


def _record(actor: Account, action: str, room: Room, account_id: int | None = None) -> None:
    details: dict[str, object] = {"room": room.name, "game": room.game}
    _services.get().events.publish(Moderated(actor.id, action, account_id, details))


def _caller() -> Account:
    return require_caller(_services.get().accounts, request)
