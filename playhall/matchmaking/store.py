"""What "Play now" stores, so that any process can carry on with it, after a crash too."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Double, Exists, ForeignKey, delete, select, union, update
from sqlalchemy.orm import Mapped, mapped_column

from playhall.rooms.member_store import require_room_row
from playhall.rooms.tables import RoomRow, room_column
from playhall.storage.database import Database, Model


class LobbyRow(Model):
    """A room that the server opened and will start. ``starts_at`` is on the games' clock."""

    __tablename__ = "lobbies"

    room_id: Mapped[str] = room_column(primary_key=True)
    seats: Mapped[int]
    starts_at: Mapped[float | None] = mapped_column(Double)


class HoldRow(Model):
    """A seat whose account is not connected, and loses it at ``until``."""

    __tablename__ = "seat_holds"

    room_id: Mapped[str] = room_column(primary_key=True)
    account_id: Mapped[int] = mapped_column(ForeignKey("accounts.id"), primary_key=True)
    until: Mapped[float] = mapped_column(Double)


class Plan(NamedTuple):
    """See ``LobbyRow``."""

    seats: int
    starts_at: float | None


class Ledger(NamedTuple):
    """By a room's id: its plan, and until when each account's seat is held."""

    plans: dict[str, Plan]
    holds: dict[str, dict[int, float]]


class Store:
    """Whoever writes holds the game's lock."""

    def __init__(self, database: Database) -> None:
        """Keep nothing in memory."""
        self._database = database

    def games(self) -> list[str]:
        """Those that have a plan or a held seat."""
        own = (
            select(RoomRow.game).where(RoomRow.id.in_(select(table.room_id)))
            for table in (LobbyRow, HoldRow)
        )
        with self._database.reading() as session:
            return list(session.scalars(union(*own)))

    def read(self, game: str, room_id: str | None = None) -> Ledger:
        """All that is stored of a game's rooms, or of one."""
        which = [RoomRow.game == game, *([RoomRow.id == room_id] if room_id else [])]
        plans = select(LobbyRow.room_id, LobbyRow.seats, LobbyRow.starts_at)
        holds = select(HoldRow.room_id, HoldRow.account_id, HoldRow.until)
        ledger = Ledger({}, {})
        with self._database.reading() as session:
            for room, seats, starts_at in session.execute(plans.where(_in(LobbyRow, *which))):
                ledger.plans[room] = Plan(seats, starts_at)
            for room, account_id, until in session.execute(holds.where(_in(HoldRow, *which))):
                ledger.holds.setdefault(room, {})[account_id] = until
        return ledger

    def add_plan(self, room_id: str, seats: int) -> None:
        """Have the server start a room."""
        self._put(room_id, LobbyRow(room_id=room_id, seats=seats))

    def set_start(self, room_id: str, at: float | None) -> None:
        """Begin a countdown, or call it off."""
        with self._database.writing() as session:
            session.execute(update(LobbyRow).filter_by(room_id=room_id).values(starts_at=at))

    def drop_plan(self, room_id: str) -> None:
        """Leave a room to its players."""
        with self._database.writing() as session:
            session.execute(delete(LobbyRow).filter_by(room_id=room_id))

    def hold(self, room_id: str, account_id: int, until: float) -> None:
        """Begin or renew the wait for an account."""
        self._put(room_id, HoldRow(room_id=room_id, account_id=account_id, until=until))

    def release(self, room_id: str, account_id: int) -> None:
        """Stop waiting for an account."""
        with self._database.writing() as session:
            session.execute(delete(HoldRow).filter_by(room_id=room_id, account_id=account_id))

    def _put(self, room_id: str, row: Model) -> None:
        with self._database.writing() as session:
            require_room_row(session, room_id)
            session.merge(row)


def _in(table: type[LobbyRow | HoldRow], *which: ColumnElement[bool]) -> Exists:
    """With a join, SQLite would go through all the game's rooms for these few rows."""
    return select(RoomRow.id).where(RoomRow.id == table.room_id, *which).exists()
