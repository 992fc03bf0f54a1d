"""The latest steps of a match, kept while other processes have connections to show them to."""

from collections.abc import Collection, Sequence

import msgspec
from sqlalchemy import Connection, LargeBinary, delete, func, insert, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from playhall.rooms.tables import room_column
from playhall.storage.database import Model
from playhall.turns.match import Step

KEPT_STEPS = 32


class FeedRow(Model):
    """``step`` is MessagePack. It is read within seconds, so its form is not a promise."""

    __tablename__ = "feed"

    room_id: Mapped[str] = room_column(primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    step: Mapped[bytes] = mapped_column(LargeBinary)


def add(db: Connection, room_id: str, steps: Sequence[Step]) -> None:
    """Keep some steps, and let the oldest go."""
    rows = [
        {"room_id": room_id, "number": step.number, "step": msgspec.msgpack.encode(step)}
        for step in steps
    ]
    db.execute(insert(FeedRow), rows)
    too_old = FeedRow.number <= steps[-1].number - KEPT_STEPS
    db.execute(delete(FeedRow).where(FeedRow.room_id == room_id, too_old))


def between(db: Connection, room_id: str, after: int, last: int) -> list[Step] | None:
    """The steps after one and up to another, or None unless all of them are here."""
    wanted = FeedRow.room_id == room_id, FeedRow.number > after, FeedRow.number <= last
    rows = db.scalars(select(FeedRow.step).where(*wanted).order_by(FeedRow.number)).all()
    is_whole = len(rows) == last - after
    return [msgspec.msgpack.decode(row, type=Step) for row in rows] if is_whole else None


def newest(session: Session, room_ids: Collection[str]) -> dict[str, int]:
    """The number of each room's last step."""
    query = select(FeedRow.room_id, func.max(FeedRow.number)).where(FeedRow.room_id.in_(room_ids))
    return {row[0]: row[1] for row in session.execute(query.group_by(FeedRow.room_id))}
