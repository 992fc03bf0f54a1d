"""A room's ordered log: its interface, and the one that a lone server keeps in its database."""

import threading
import time
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

import msgspec
import sqlalchemy as sa

from playhall.refusals import Unavailable
from playhall.slices import give_way
from playhall.storage import log_pieces
from playhall.storage.database import Database, Model
from playhall.storage.log_pieces import PIECE_BYTES
from playhall.storage.statements import Statement
from playhall.tasks import KeyedLocks

_ROWS_AT_ONCE = 32
_IN_PIECES = msgspec.msgpack.encode(None)

# A row has the entries of one append, as a MessagePack array. Its number is the last one's.
# If they are large it has nil, and the array is in `log_pieces`.
_log = sa.Table(
    "log",
    Model.metadata,
    sa.Column("room_id", sa.ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("number", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("data", sa.LargeBinary, nullable=False),
    sqlite_with_rowid=False,  # one tree, so that a commit writes one page
)
_rooms = sa.table("rooms", sa.column("id"))
_OWN = _log.c.room_id == sa.bindparam("room")
_LAST = Statement(sa.select(sa.func.max(_log.c.number)).where(_OWN))
_SIZES = Statement(
    sa.select(_log.c.number, sa.func.length(_log.c.data)).where(_OWN).order_by(_log.c.number)
)
_TRIM = Statement(_log.delete().where(_OWN, _log.c.number <= sa.bindparam("up_to")))
# By way of the room's row, so that a room which has just been deleted fails no other's entry.
_APPEND = Statement(
    _log.insert().from_select(
        list(_log.c),
        sa.select(
            _rooms.c.id,
            sa.bindparam("at", type_=sa.BigInteger),
            sa.bindparam("entry", type_=sa.LargeBinary),
        ).where(_rooms.c.id == sa.bindparam("room")),
    )
)


class Log(Protocol):
    """Entries are numbered upward from 1. Any method may raise ``Unavailable``.

    Other processes append to one that ``is_shared``.
    """

    is_shared: bool

    @property
    def is_leading(self) -> bool:
        """Whether no other process can have the lead, even if this one has just been paused."""

    def append(self, entries: Sequence[bytes], read_up_to: int) -> int:
        """Store all durably, or none. Gives the first one's number, above ``read_up_to``."""

    def read(self, after: int, *, wait: bool) -> list[tuple[int, bytes]]:
        """The next entries. With ``wait``, a shared log gives none only after a second."""

    def last(self) -> int:
        """The number of the newest entry. It may be 0 once all are trimmed."""

    def trim(self, up_to: int) -> None:
        """Forget entries that a checkpoint holds."""

    def lead(self) -> bool:
        """Take or keep the right to do what must be done once. Ask again each second."""

    def step_down(self) -> None:
        """Let another process lead at once."""

    def delete(self) -> None:
        """Remove the log of a room that has been deleted."""


@dataclass(slots=True)
class _Append:
    room_id: str
    data: bytes
    count: int
    read_up_to: int
    is_done: bool = False
    first: int = 0  # its first entry's number, once it is stored


class Logs:
    """The logs in the main database. Entries that arrive together share a commit, in any rooms."""

    def __init__(self, database: Database) -> None:
        """Keep them in ``database``."""
        self.database = database
        self.pieces_lock = KeyedLocks()  # by room: held from an append's first piece to its row
        self._waiting: deque[_Append] = deque()
        self._writer = threading.Lock()
        self._last_room = ""

    def of(self, room_id: str) -> Log:
        """One room's."""
        return _DatabaseLog(self, room_id)

    def in_use(self) -> list[str]:
        """The rooms whose logs have entries."""
        with self.database.reading() as session:
            return list(session.scalars(sa.select(_log.c.room_id).distinct()))

    def append(self, room_id: str, data: bytes, count: int, read_up_to: int) -> int:
        """If other rooms are writing, yield to them first. The first to resume writes for all."""
        own = _Append(room_id, data, count, read_up_to)
        self._waiting.append(own)
        if room_id != self._last_room:
            self._last_room = room_id
            time.sleep(0)
        with self._writer:
            if not own.is_done:
                self._write([self._waiting.popleft() for _ in range(len(self._waiting))])
        if not own.first:
            raise Unavailable
        return own.first

    def _write(self, appends: list[_Append]) -> None:
        firsts = []

        def insert(db: sa.Connection) -> None:
            for each in appends:
                before = max(_LAST.scalar(db, room=each.room_id) or 0, each.read_up_to)
                last = before + each.count
                _APPEND.run(db, [{"room": each.room_id, "at": last, "entry": each.data}])
                firsts.append(before + 1)

        try:
            self.database.commit_now(insert)
            for each, first in zip(appends, firsts, strict=True):
                each.first = first
        finally:
            for each in appends:
                each.is_done = True


class _DatabaseLog:
    """See ``Log``. The only process always leads."""

    is_shared = False
    is_leading = True

    def __init__(self, logs: Logs, room_id: str) -> None:
        self._logs = logs
        self._database = logs.database
        self._room_id = room_id

    def append(self, entries: Sequence[bytes], read_up_to: int) -> int:
        data, count = msgspec.msgpack.encode(entries), len(entries)
        if len(data) <= PIECE_BYTES:
            return self._logs.append(self._room_id, data, count, read_up_to)
        give_way()
        # A room has one writer, so the row's number is known beforehand.
        with self._logs.pieces_lock(self._room_id):
            numbers = self._drop_unused_pieces()
            before = max([read_up_to, *numbers])
            log_pieces.write(self._database, self._room_id, before + count, data)
            return self._logs.append(self._room_id, _IN_PIECES, count, before)

    def read(self, after: int, *, wait: bool) -> list[tuple[int, bytes]]:
        query = sa.select(_log.c.number, _log.c.data).where(_OWN, _log.c.number > after)
        query = query.order_by(_log.c.number).limit(_ROWS_AT_ONCE)
        with self._database.reading() as session:
            rows = session.execute(query, {"room": self._room_id}).all()
        return [entry for row in rows for entry in self._entries(*row) if entry[0] > after]

    def last(self) -> int:
        with self._database.reading() as session:
            return _LAST.scalar(session.connection(), room=self._room_id) or 0

    def trim(self, up_to: int) -> None:
        ends, total = {}, 0  # the last number of each piece's worth of rows
        for number, size in self._database.query(_SIZES, room=self._room_id):
            if number <= up_to:
                ends[total // PIECE_BYTES], total = number, total + size
        for end in ends.values():
            give_way()
            with self._database.transaction() as db:
                _TRIM.run(db, [{"room": self._room_id, "up_to": end}])
        with self._logs.pieces_lock(self._room_id):
            self._drop_unused_pieces()

    def lead(self) -> bool:
        return True

    def step_down(self) -> None:
        pass

    def delete(self) -> None:
        pass  # its rows went with the room's

    def _drop_unused_pieces(self) -> set[int]:
        """Gives the numbers of the rows."""
        numbers = {number for number, _ in self._database.query(_SIZES, room=self._room_id)}
        log_pieces.drop_all_but(self._database, self._room_id, numbers)
        return numbers

    def _entries(self, last: int, data: bytes) -> Iterable[tuple[int, bytes]]:
        if data == _IN_PIECES:
            data = log_pieces.read(self._database, self._room_id, last)
        try:
            entries = msgspec.msgpack.decode(data, type=list[bytes])
        except msgspec.DecodeError:
            entries = [b""]  # which its reader will find damaged, and pass over
        return enumerate(entries, last - len(entries) + 1)
