"""The directory of every game's rooms."""

import time
from dataclasses import dataclass
from typing import Any

from sqlalchemy import JSON, Double, ForeignKey, String, delete, func, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from playhall.limits import Limits
from playhall.refusals import Code, Refusal
from playhall.storage.database import Database, Model
from playhall.tokens import is_id, new_id


class RoomRow(Model):
    """``number`` gives the order of creation; ``id`` is what links hold."""

    __tablename__ = "rooms"

    number: Mapped[int] = mapped_column(primary_key=True)
    id: Mapped[str] = mapped_column(String(32), unique=True)
    game: Mapped[str] = mapped_column(String(64), index=True)
    name: Mapped[str] = mapped_column(String(64))
    private: Mapped[bool]
    creator_id: Mapped[int | None] = mapped_column(ForeignKey("accounts.id"), index=True)
    options: Mapped[dict[str, Any]] = mapped_column(JSON)
    created_at: Mapped[float] = mapped_column(Double, default=time.time)


@dataclass(frozen=True)
class Room:
    """``options`` is the game's own versioned JSON. It may hold secrets, and is never sent."""

    id: str
    game: str
    name: str
    private: bool
    creator_id: int | None
    options: dict[str, Any]


class Rooms:
    """Makes, finds and deletes rooms."""

    def __init__(self, database: Database, limits: Limits) -> None:
        """Keep rooms in ``database``."""
        self._database = database
        self._limits = limits

    def create(
        self,
        game: str,
        name: str,
        options: dict[str, Any],
        *,
        private: bool,
        creator_id: int | None,
    ) -> Room:
        """Add a room, if its creator and the server have space for one."""
        room = Room(new_id(), game, name, private, creator_id, options)
        with self._database.writing() as session:
            self._require_space(session, creator_id)
            session.add(RoomRow(**vars(room)))
        return room

    def find(self, game: str, room_id: str) -> Room | None:
        """The room of ``game`` with this id, private or not."""
        if not is_id(room_id):
            return None
        with self._database.reading() as session:
            row = session.scalar(select(RoomRow).filter_by(game=game, id=room_id))
            return _room(row) if row else None

    def public(self, game: str, limit: int | None = None) -> list[Room]:
        """The rooms that anyone may join, oldest first."""
        query = select(RoomRow).filter_by(game=game, private=False).order_by(RoomRow.number)
        with self._database.reading() as session:
            return [_room(row) for row in session.scalars(query.limit(limit))]

    def delete(self, room: Room) -> None:
        """Remove a room."""
        with self._database.writing() as session:
            session.execute(delete(RoomRow).filter_by(id=room.id))

    def _require_space(self, session: Session, creator_id: int | None) -> None:
        count = select(func.count()).select_from(RoomRow)
        if session.execute(count).scalar_one() >= self._limits.rooms_per_server:
            raise Refusal(Code.LIMIT_REACHED, "This server is full of rooms. Join one instead.")
        most = self._limits.rooms_per_account
        own = count.filter_by(creator_id=creator_id)
        if creator_id is not None and session.execute(own).scalar_one() >= most:
            raise Refusal(Code.LIMIT_REACHED, "You have {most} rooms. Delete one first.", most=most)


def _room(row: RoomRow) -> Room:
    return Room(row.id, row.game, row.name, row.private, row.creator_id, row.options)
