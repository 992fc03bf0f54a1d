"""Finding and counting rooms."""

from collections.abc import Collection

from sqlalchemy import (
    ColumnElement,
    Select,
    Text,
    bindparam,
    cast,
    func,
    select,
)

from playhall.rooms import large_options
from playhall.rooms.large_options import Options
from playhall.rooms.model import (
    Room,
    Use,
)
from playhall.rooms.naming import open_rooms
from playhall.rooms.tables import NOT_OVER, RoomRow
from playhall.storage.database import Database, read_stored_json
from playhall.storage.statements import Statement
from playhall.tokens import is_id

_GET = Statement(
    select(
        *(RoomRow.game, RoomRow.name, RoomRow.private, RoomRow.creator_id),
        cast(RoomRow.options, Text),
        *(RoomRow.phase, RoomRow.owner_id, RoomRow.use_level, RoomRow.used_at),
    ).filter_by(id=bindparam("room"))
)


class RoomLookups:
    """The half of the directory that only reads."""

    def __init__(self, database: Database) -> None:
        """Nothing is cached, so every process gives the same answers."""
        self._database = database

    def get(self, room_id: str) -> Room | None:
        """The room with this id, private or not."""
        if not (is_id(room_id) and (found := self._database.query(_GET, room=room_id))):
            return None
        game, name, private, creator_id, stored, phase, owner_id, use, used_at = found[0]
        options = read_stored_json(stored)
        return Room(
            *(room_id, game, name, bool(private), creator_id),
            options if isinstance(options, dict) else {},  # if damaged
            *(phase, owner_id, Use(use), used_at),
        )

    def find(self, game: str, room_id: str) -> Room | None:
        """As ``get``, among the rooms of one game."""
        room = self.get(room_id)
        return room if room and room.game == game else None

    def options_of(self, room: Room) -> Options:
        """All of them, with the large ones that ``room.options`` only stands in for."""
        if not any(map(large_options.is_apart, room.options.values())):
            return room.options
        with self._database.reading() as session:
            return large_options.load(session, room.id, room.options)

    def public(self, game: str, limit: int | None = None) -> list[Room]:
        """The rooms that anyone may join, oldest first."""
        return self._all(open_rooms([game]).order_by(RoomRow.number).limit(limit))

    def newest(self, games: Collection[str], name: str | None, skip: int, most: int) -> list[Room]:
        """A page of the rooms that anyone may join, newest first."""
        query = open_rooms(games, name).order_by(RoomRow.number.desc())
        return self._all(query.offset(skip).limit(most))

    def count(self, games: Collection[str], name: str | None = None) -> int:
        """How many rooms anyone may join."""
        query = open_rooms(games, name).with_only_columns(func.count(RoomRow.number))
        with self._database.reading() as session:
            return session.execute(query).scalar_one()

    def count_by_game(self) -> dict[str, int]:
        """How many rooms each game has, private and finished ones too."""
        query = select(RoomRow.game, func.count()).group_by(RoomRow.game)
        with self._database.reading() as session:
            return {row[0]: row[1] for row in session.execute(query)}

    def owned_by(self, account_id: int) -> list[Room]:
        """The rooms that count against an account's limit, newest first."""
        query = select(RoomRow).where(NOT_OVER).filter_by(owner_id=account_id)
        return self._all(query.order_by(RoomRow.number.desc()))

    def where(self, condition: ColumnElement[bool], most: int) -> list[Room]:
        """Some of the rooms whose rows meet a condition."""
        return self._all(select(RoomRow).where(condition).limit(most))

    def _all(self, query: Select[RoomRow]) -> list[Room]:
        with self._database.reading() as session:
            return [Room.of(row) for row in session.scalars(query)]
