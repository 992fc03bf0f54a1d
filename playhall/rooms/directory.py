"""The directory of every game's rooms."""

import unicodedata
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import Any, Self

from sqlalchemy import Connection, Select, bindparam, delete, func, select, update
from sqlalchemy.orm import Session

from playhall.cluster.bus import Bus, Signal
from playhall.limits import Limits
from playhall.refusals import Code, Refusal
from playhall.rooms.tables import MemberRow, RoomRow
from playhall.storage.database import Database
from playhall.storage.statements import Statement
from playhall.tokens import is_id, new_id

NAME_IN_USE = "NAME_IN_USE"
_NOT_OVER = RoomRow.phase.is_distinct_from("over")
_SET_PHASE = Statement(
    update(RoomRow)
    .where(RoomRow.id == bindparam("room"))
    .values(phase=bindparam("to"), used_at=bindparam("now"))
)


@dataclass(frozen=True)
class Room:
    """``options`` is the game's own versioned JSON. It may hold secrets, and is never sent."""

    id: str
    game: str
    name: str
    private: bool
    creator_id: int | None
    options: dict[str, Any]
    phase: str | None = None

    @classmethod
    def of(cls, row: RoomRow) -> Self:
        """A copy that outlives its session."""
        options = row.options if isinstance(row.options, dict) else {}  # if damaged
        return cls(row.id, row.game, row.name, row.private, row.creator_id, options, row.phase)


def name_key(name: str) -> str:
    """The same for names that differ only in case, outer spaces or how an accent is written."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", name.strip()).casefold())


def no_such_room() -> Refusal:
    """The same answer for a room that never was and for one that is gone."""
    return Refusal(Code.NOT_FOUND, "There is no such room. Check the link, or make a new one.")


def set_phase(db: Connection, room_id: str, phase: str, now: float) -> None:
    """Record, inside a move's own transaction, where its game now stands."""
    _SET_PHASE.run(db, [{"room": room_id, "to": phase, "now": now}])


class Rooms:
    """Makes, finds and deletes rooms."""

    def __init__(
        self, database: Database, limits: Limits, time: Callable[[], float], bus: Bus
    ) -> None:
        """``time`` gives seconds since 1970."""
        self._time = time
        self._database = database
        self._limits = limits
        self.before_delete: list[Callable[[Session, Room], None]] = []  # inside its transaction
        self.on_new_creator = Signal(bus, "new-creator", Room)
        self.on_delete = Signal(bus, "deleted", Room)

    def create(
        self,
        game: str,
        name: str,
        options: dict[str, Any],
        *,
        private: bool,
        creator_id: int | None,
        phase: str | None = None,
        any_name: bool = False,
        and_store: Callable[[Session, Room], None] = lambda *_: None,
    ) -> Room:
        """Add a room, if its creator and the server have space for one.

        One with a ``phase`` may not share its name with an open one, unless ``any_name`` will do.
        """
        room = Room(new_id(), game, name, private, creator_id, options, phase)
        with self._database.writing("rooms") as session:
            self._require_space(session, creator_id)
            if phase and not any_name and session.scalar(_open_rooms([game], name).limit(1)):
                raise Refusal(NAME_IN_USE, "An open game has this name. Choose another.")
            session.add(RoomRow(**vars(room), name_key=name_key(name), used_at=self._time()))
            session.flush()
            and_store(session, room)
            if creator_id is not None:
                session.add(MemberRow(room_id=room.id, account_id=creator_id))
        return room

    def get(self, room_id: str) -> Room | None:
        """The room with this id, private or not."""
        if not is_id(room_id):
            return None
        with self._database.reading() as session:
            row = session.scalar(select(RoomRow).filter_by(id=room_id))
            return Room.of(row) if row else None

    def find(self, game: str, room_id: str) -> Room | None:
        """As ``get``, among the rooms of one game."""
        room = self.get(room_id)
        return room if room and room.game == game else None

    def public(self, game: str, limit: int | None = None) -> list[Room]:
        """The rooms that anyone may join, oldest first."""
        return self._all(_open_rooms([game]).order_by(RoomRow.number).limit(limit))

    def newest(self, games: Collection[str], name: str | None, skip: int, most: int) -> list[Room]:
        """A page of the rooms that anyone may join, newest first."""
        query = _open_rooms(games, name).order_by(RoomRow.number.desc())
        return self._all(query.offset(skip).limit(most))

    def count(self, games: Collection[str], name: str | None = None) -> int:
        """How many rooms anyone may join."""
        query = _open_rooms(games, name).with_only_columns(func.count(RoomRow.number))
        with self._database.reading() as session:
            return session.execute(query).scalar_one()

    def census(self) -> dict[str, int]:
        """How many rooms each game has, private and finished ones too."""
        query = select(RoomRow.game, func.count()).group_by(RoomRow.game)
        with self._database.reading() as session:
            return {row[0]: row[1] for row in session.execute(query)}

    def unused(
        self, games: Collection[str], phase: str | None, since: float, most: int
    ) -> list[Room]:
        """Rooms in one phase that nobody has left, or been seen in, since then."""
        query = select(RoomRow).where(RoomRow.game.in_(games), RoomRow.used_at < since)
        return self._all(query.filter_by(phase=phase).limit(most))

    def touch(self, room_id: str) -> None:
        """Note that a room has been in use until now."""
        with self._database.writing() as session:
            session.execute(update(RoomRow).filter_by(id=room_id).values(used_at=self._time()))

    def set_options(self, room: Room, options: dict[str, Any]) -> None:
        """Replace a room's options."""
        with self._database.writing() as session:
            session.execute(update(RoomRow).filter_by(id=room.id).values(options=options))

    def hand_over(self, room: Room, account_id: int) -> None:
        """Give a room another creator."""
        with self._database.writing() as session:
            session.execute(update(RoomRow).filter_by(id=room.id).values(creator_id=account_id))
        self.on_new_creator.send(replace(room, creator_id=account_id))

    def delete(self, room: Room) -> None:
        """Remove a room, and every row that hangs on it."""
        with self._database.writing() as session:
            for listener in self.before_delete:
                listener(session, room)
            session.execute(delete(RoomRow).filter_by(id=room.id))
        self.on_delete.send(room)

    def _all(self, query: Select[RoomRow]) -> list[Room]:
        with self._database.reading() as session:
            return [Room.of(row) for row in session.scalars(query)]

    def _require_space(self, session: Session, creator_id: int | None) -> None:
        count = select(func.count()).select_from(RoomRow).where(_NOT_OVER)
        if session.execute(count).scalar_one() >= self._limits.rooms_per_server:
            raise Refusal(Code.LIMIT_REACHED, "This server is full of rooms. Join one instead.")
        most = self._limits.rooms_per_account
        own = count.filter_by(creator_id=creator_id)
        if creator_id is not None and session.execute(own).scalar_one() >= most:
            raise Refusal(Code.LIMIT_REACHED, "You have {most} rooms. Delete one first.", most=most)


def _open_rooms(games: Collection[str], name: str | None = None) -> Select[RoomRow]:
    query = select(RoomRow).where(RoomRow.game.in_(games), _NOT_OVER).filter_by(private=False)
    # No name has a NUL, and PostgreSQL would fail on being asked for one.
    return query.filter_by(name_key=name_key(name).replace("\0", "\1")) if name else query
