"""A log's large append, written and deleted a piece at a time so that other rooms write between.

The pieces go first, and count for nothing until the log has a row with their number.
"""

from collections.abc import Collection

import sqlalchemy as sa

from playhall.slices import give_way
from playhall.storage.database import Database, Model
from playhall.storage.statements import Statement

PIECE_BYTES = 128 * 1024

_pieces = sa.Table(
    "log_pieces",
    Model.metadata,
    sa.Column("room_id", sa.ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("number", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("piece", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("data", sa.LargeBinary, nullable=False),
)
_rooms = sa.table("rooms", sa.column("id"))
_OWN = _pieces.c.room_id == sa.bindparam("room")
_NUMBERED = _pieces.c.number == sa.bindparam("at")
_KEYS = Statement(sa.select(_pieces.c.number, _pieces.c.piece).where(_OWN))
_READ = Statement(sa.select(_pieces.c.data).where(_OWN, _NUMBERED).order_by(_pieces.c.piece))
_DROP = Statement(_pieces.delete().where(_OWN, _NUMBERED, _pieces.c.piece == sa.bindparam("part")))
_ADD = Statement(
    _pieces.insert().from_select(
        list(_pieces.c),
        sa.select(
            _rooms.c.id,
            sa.bindparam("at", type_=sa.BigInteger),
            sa.bindparam("part", type_=sa.Integer),
            sa.bindparam("entry", type_=sa.LargeBinary),
        ).where(_rooms.c.id == sa.bindparam("room")),
    )
)


def write(database: Database, room_id: str, number: int, data: bytes) -> None:
    """Each piece has a commit of its own."""
    for piece, start in enumerate(range(0, len(data), PIECE_BYTES)):
        give_way()
        row = {"room": room_id, "at": number, "part": piece}
        with database.transaction() as db:
            _ADD.run(db, [row | {"entry": data[start : start + PIECE_BYTES]}])


def read(database: Database, room_id: str, number: int) -> bytes:
    """What was written under a number."""
    return b"".join(data for (data,) in database.query(_READ, room=room_id, at=number))


def drop_all_but(database: Database, room_id: str, numbers: Collection[int]) -> None:
    """Also those of an append that was cut short."""
    for number, piece in database.query(_KEYS, room=room_id):
        if number not in numbers:
            give_way()
            with database.transaction() as db:
                _DROP.run(db, [{"room": room_id, "at": number, "part": piece}])
