"""The rows of matches, and of their results."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection, Text, bindparam, select, update
from sqlalchemy.orm import Mapped, Session, mapped_column

from playhall.rooms.model import Room, no_such_room
from playhall.rooms.results import Exit, Place, RoundResult, store_result
from playhall.rooms.tables import BarRow, RoomRow, room_column
from playhall.storage.database import Model
from playhall.storage.statements import Statement
from playhall.turns import edit_store
from playhall.turns.match import Match
from playhall.turns.model import Outcome, Report, State
from playhall.turns.record import Record


class MatchRow(Model):
    """``attended`` marks those that a crash would leave believing that somebody is connected."""

    __tablename__ = "matches"

    room_id: Mapped[str] = room_column(primary_key=True)
    record: Mapped[str] = mapped_column(Text)
    attended: Mapped[bool] = mapped_column(default=False)


_OWN = MatchRow.room_id == bindparam("id")
_LOAD = Statement(select(MatchRow.record).where(_OWN))
_LOCK = Statement(select(MatchRow.record).where(_OWN).with_for_update())
_SAVE = Statement(
    update(MatchRow).where(_OWN).values(record=bindparam("saved"), attended=bindparam("is_on"))
)


def add(session: Session, room_id: str, saved: bytes) -> None:
    """Store a new room's match."""
    session.add(MatchRow(room_id=room_id, record=saved.decode()))


def load(db: Connection | Session, room_id: str, *, lock: bool = False) -> bytes:
    """A match's record, with its state inside. See ``row`` for ``lock``."""
    connection = db.connection() if isinstance(db, Session) else db
    saved = row(connection, room_id, lock=lock)
    if head := edit_store.head_in(saved):
        stored = edit_store.read_at_once(connection, room_id, head.edits)
        return edit_store.whole_record(head, stored)
    return saved


def row(connection: Connection, room_id: str, *, lock: bool = False) -> bytes:
    """A record, or a head. With ``lock``, nobody else changes it until the transaction ends."""
    record: str | None = (_LOCK if lock else _LOAD).scalar(connection, id=room_id)
    if record is None:
        raise no_such_room()
    return record.encode()


def lock(db: Connection, room_id: str) -> None:
    """Keep everyone else from changing a match, if there is one, until the transaction ends."""
    db.execute(select(MatchRow.room_id).filter_by(room_id=room_id).with_for_update())


def save(db: Connection, room_id: str, saved: bytes, *, attended: bool) -> None:
    """Replace a match's record."""
    _SAVE.run(db, [{"id": room_id, "saved": saved.decode(), "is_on": attended}])


def keep_result(db: Connection, room: Room, match: Match[State], at: float) -> bool:
    """Store how a round ended, if an account had a part in it. Says whether it did."""
    record, result = match.record, match.status.result
    if not any(seat.account_id for seat in (*record.seats, *record.departed)):
        return False
    outcome = record.outcome
    places = _places_of(outcome, result.notes if result else {}) if outcome else []
    places = places and _with_exits(db, room, record, places, at)
    ended = RoundResult(record.round, places, is_draw=bool(outcome and outcome.draw))
    return store_result(db, room, ended, at)


def keep_report(db: Connection, room: Room, report: Report, at: float) -> bool:
    """As ``keep_result``, for a game that a host has run."""
    number, outcome, mode = report
    kicked = _kicked(db, room, at)
    places = [
        each._replace(exit=Exit.KICKED) if each.account_id in kicked else each
        for each in _places_of(outcome, {})
    ]
    ended = RoundResult(number, places, outcome.draw, mode=mode, by_program=mode is None)
    return any(each.account_id for each in places) and store_result(db, room, ended, at)


def attended(session: Session, game: str, node: str | None = None) -> list[str]:
    """The rooms that had somebody connected, to ``node`` if given, when they were last saved."""
    query = select(MatchRow.room_id).join(RoomRow).where(RoomRow.game == game, MatchRow.attended)
    if node:
        query = query.where(MatchRow.record.contains(node, autoescape=True))
    return list(session.scalars(query))


def _places_of(outcome: Outcome, notes: Mapping[int, str]) -> list[Place]:
    teams = list(dict.fromkeys(row.team for row in outcome.standings))
    return [
        Place(
            row.account_id,
            row.place,
            row.points,
            is_winner=row.seat in outcome.winners,
            is_bot=row.bot,
            team=None if row.team is None else teams.index(row.team),
            note=notes.get(row.seat),
        )
        for row in outcome.standings
    ]


def _kicked(db: Connection, room: Room, at: float) -> set[int]:
    bars = select(BarRow.account_id).where(BarRow.room_id == room.id, BarRow.until > at)
    return set(db.scalars(bars))


def _with_exits(
    db: Connection, room: Room, record: Record[Any], places: list[Place], at: float
) -> list[Place]:
    """Mark the accounts that went before the end. One whose seat was taken again comes last."""
    here = {seat.account_id for seat in record.seats}
    gone = {seat.account_id for seat in record.departed if seat.account_id} - here
    if not gone:
        return places
    kicked = _kicked(db, room, at)
    exits: dict[int | None, Exit] = {
        each: Exit.KICKED if each in kicked else Exit.QUIT for each in gone
    }
    unplaced = sorted(gone - {each.account_id for each in places})
    everyone = [*places, *(Place(each, len(places) + 1) for each in unplaced)]
    return [each._replace(exit=exits.get(each.account_id)) for each in everyone]
