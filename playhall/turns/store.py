"""The rows of matches, and of the steps that make their replays."""

import zlib
from collections.abc import Iterable

import msgspec
from sqlalchemy import LargeBinary, Text, delete, insert, select, update
from sqlalchemy.orm import Mapped, Session, mapped_column

from playhall.rooms.directory import no_such_room
from playhall.rooms.tables import RoomRow, room_column
from playhall.storage.database import Model
from playhall.turns.match import Step
from playhall.turns.model import Event

KEPT_ROUNDS = 10


class MatchRow(Model):
    """``attended`` marks those that a crash would leave believing that somebody is connected."""

    __tablename__ = "matches"

    room_id: Mapped[str] = room_column(primary_key=True)
    record: Mapped[str] = mapped_column(Text)
    attended: Mapped[bool] = mapped_column(default=False)


class StepRow(Model):
    """``record`` is zlib of the match's JSON as the step left it."""

    __tablename__ = "steps"

    room_id: Mapped[str] = room_column(primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    round: Mapped[int]
    events: Mapped[str] = mapped_column(Text)
    record: Mapped[bytes] = mapped_column(LargeBinary)


def add(session: Session, room_id: str, saved: bytes) -> None:
    """Store a new room's match."""
    session.add(MatchRow(room_id=room_id, record=saved.decode()))


def load(session: Session, room_id: str, *, lock: bool = False) -> bytes:
    """A match's record. With ``lock``, nobody else changes it until the transaction ends."""
    query = select(MatchRow.record).where(MatchRow.room_id == room_id)
    record = session.scalar(query.with_for_update() if lock else query)
    if record is None:
        raise no_such_room()
    return record.encode()


def save(session: Session, room_id: str, saved: bytes, *, attended: bool) -> None:
    """Replace a match's record."""
    change = update(MatchRow).where(MatchRow.room_id == room_id)
    session.connection().execute(change, {"record": saved.decode(), "attended": attended})


def keep_steps(session: Session, room_id: str, steps: Iterable[Step]) -> None:
    """Add to the replay."""
    rows = [
        {
            "room_id": room_id,
            "number": step.number,
            "round": step.round,
            "events": msgspec.json.encode(step.events).decode(),
            "record": zlib.compress(step.saved, 1),
        }
        for step in steps
    ]
    if rows:
        session.connection().execute(insert(StepRow), rows)


def forget_old_rounds(session: Session, room_id: str, newest: int) -> None:
    """Keep the replays of the latest finished rounds."""
    old = StepRow.round < newest - KEPT_ROUNDS
    session.execute(delete(StepRow).where(StepRow.room_id == room_id, old))


def rounds(session: Session, room_id: str) -> list[int]:
    """The rounds that have steps."""
    query = select(StepRow.round).filter_by(room_id=room_id).distinct().order_by(StepRow.round)
    return list(session.scalars(query))


def steps(session: Session, room_id: str, of_round: int) -> list[Step]:
    """One round's steps, in order."""
    query = select(StepRow).filter_by(room_id=room_id, round=of_round).order_by(StepRow.number)
    return [
        Step(
            row.number,
            row.round,
            msgspec.json.decode(row.events, type=list[Event]),
            zlib.decompress(row.record),
            deadline=None,
        )
        for row in session.scalars(query)
    ]


def attended(session: Session, game: str) -> list[str]:
    """The rooms that had somebody connected when they were last saved."""
    query = select(MatchRow.room_id).join(RoomRow).where(RoomRow.game == game, MatchRow.attended)
    return list(session.scalars(query))
