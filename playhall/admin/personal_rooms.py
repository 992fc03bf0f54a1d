"""What the directory of rooms holds of a person."""

import logging
from collections.abc import Collection
from functools import partial
from typing import Any

from sqlalchemy import delete, or_, select, update

from playhall.accounts.personal_data import Erased
from playhall.accounts.tables import Account, same_browser
from playhall.hall import Hall
from playhall.names import SURELY_A_NAME, Replacer, name_key
from playhall.rooms.model import Room
from playhall.rooms.tables import BarRow, MemberRow, RoomRow
from playhall.turns.model import Json

log = logging.getLogger(__name__)
_ALL = 2**31 - 1


def export(hall: Hall, account: Account) -> list[Json]:
    """The rooms that it made, has, is in or is kept out of. Their options may hold secrets."""
    own = {"account_id": account.id}
    with hall.server.database.reading() as session:
        members = {row.room_id: row for row in session.scalars(select(MemberRow).filter_by(**own))}
        bars = {row.room_id: row.until for row in session.scalars(select(BarRow).filter_by(**own))}
        which = or_(
            RoomRow.maker_id == account.id,
            RoomRow.owner_id == account.id,
            RoomRow.id.in_(select(MemberRow.room_id).filter_by(**own)),
            RoomRow.id.in_(select(BarRow.room_id).filter_by(**own)),
        )
        rows = session.scalars(select(RoomRow).where(which).order_by(RoomRow.number)).all()

    def shown(row: RoomRow) -> Json:
        member, is_maker = members.get(row.id), row.maker_id == account.id
        return {
            "id": row.id,
            "game": row.game,
            "name": (is_maker and row.hidden_name) or row.name,
            "made": is_maker,
            "owned": row.owner_id == account.id,
            "joinedAt": member and round(member.joined_at * 1000),
            "watching": member and member.watching,
            "kickedUntil": round(bars[row.id] * 1000) if row.id in bars else None,
        }

    return [shown(row) for row in rows]


def rename(hall: Hall, erased: Erased, visited: Collection[str]) -> None:
    """Take its names out of the rooms' names. Call it while it is still in them.

    Others' rooms lose only what is hardly a word, or taking a name would be a way to rename them.
    """
    pinned = {game.pinned() for game in hall.listing.games.values()}
    telling = erased.telling_names
    with hall.server.database.reading() as session:
        joined = session.scalars(select(MemberRow.room_id).filter_by(account_id=erased.id))
        visited = {*visited, *joined}
    long = [name for name in telling if len(name) >= SURELY_A_NAME]
    in_own = Replacer(dict.fromkeys(erased.names, erased.alias), any_case=True)
    in_visited, in_any = (Replacer(dict.fromkeys(each, erased.alias)) for each in (telling, long))
    named = (RoomRow.name_key.contains(name_key(name), autoescape=True) for name in telling)
    which = or_(RoomRow.maker_id == erased.id, RoomRow.hidden_name.is_not(None), *named)
    with hall.server.database.reading() as session:
        rows = session.scalars(select(RoomRow).where(which)).all()
    for row in rows:
        is_own = row.maker_id == erased.id
        without = in_own if is_own else in_visited if row.id in visited else in_any
        name = row.hidden_name or row.name
        if without(name) != name and row.id not in pinned:
            hall.rooms.edit_name(row.id, without)


def pass_on(hall: Hall, erased: Erased) -> None:
    """Of the rooms that it still has once it has left them, keep those that others have used."""
    its = or_(RoomRow.owner_id == erased.id, RoomRow.creator_id == erased.id)
    for room in hall.rooms.where(its, _ALL):
        people = hall.members.people([room.id], _ALL)[room.id]
        if room.owner_id != erased.id:
            hall.rooms.set_creator(room, room.owner_id)
        elif heir := next((person.account_id for person in people if person.account_id), None):
            hall.rooms.hand_over(room, heir)
        elif people or _is_shared(hall, room, erased.id):
            hall.rooms.disown(room)
        else:
            hall.rooms.delete(room)


def erase(hall: Hall, erased: Erased) -> None:
    """Forget which rooms it made. Call it last, since other parts find them by that."""
    for room in hall.rooms.where(RoomRow.maker_id == erased.id, _ALL):
        _clean_options(hall, room, erased)
    # A kick of it holds for its browser's other accounts.
    is_last = not hall.accounts.in_browser_of(erased.id)
    forgotten = dict.fromkeys(("maker_id", "hidden_name", "network", "request_key"))
    with hall.server.database.writing() as session:
        session.execute(update(RoomRow).filter_by(maker_id=erased.id).values(forgotten))
        if is_last:
            session.execute(delete(BarRow).where(BarRow.account_id.in_(same_browser(erased.id))))


def is_barred(hall: Hall, account: Account) -> bool:
    """Whether a kick keeps its browser out of some room."""
    in_force = BarRow.account_id.in_(same_browser(account.id)), BarRow.until > hall.tasks.time()
    with hall.server.database.reading() as session:
        return session.scalar(select(BarRow.room_id).where(*in_force).limit(1)) is not None


def _is_shared(hall: Hall, room: Room, account_id: int) -> bool:
    is_unknown = room.phase is None and room.game not in hall.listing.games | hall.listing.kinds
    # Such as a program's table, which went to the first person to sit at it.
    is_anothers = not hall.rooms.where(
        (RoomRow.id == room.id) & (RoomRow.maker_id == account_id), 1
    )
    parts = hall.personal_data.values()
    return is_unknown or is_anothers or any(part.is_shared(room.id, account_id) for part in parts)


def _clean_options(hall: Hall, room: Room, erased: Erased) -> None:
    """Unless its game could not then begin again."""
    without = Replacer(dict.fromkeys(erased.telling_names, erased.alias), any_case=True)
    options, runner = hall.rooms.options_of(room), hall.turns.get(room.game)
    if (cleaned := _cleaned(without, options)) != options:
        try:
            if runner:
                runner.game.begin(cleaned, None, runner.random)
        except Exception:  # noqa: BLE001
            log.warning("The options of a room of %s keep an erased name", room.game)
        else:
            hall.rooms.change_options(room, partial(_cleaned, without), large_too=True)


def _cleaned(without: Replacer, value: Any) -> Any:
    """A list, such as one of words, loses the item: an alias would be no word."""
    if isinstance(value, dict):
        return {
            key: item if key == "mode" else _cleaned(without, item) for key, item in value.items()
        }
    if isinstance(value, list):
        kept = (item for item in value if not isinstance(item, str) or without(item) == item)
        return [_cleaned(without, item) for item in kept]
    return without(value) if isinstance(value, str) else value
