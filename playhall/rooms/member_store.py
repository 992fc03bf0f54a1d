"""Which accounts are in which rooms. A closed tab changes nothing here."""

import math
import time
from collections.abc import Callable, Collection
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select, update
from sqlalchemy.orm import Session

from playhall.accounts.personal_data import require_unerased
from playhall.accounts.tables import Account, AccountRow, same_browser
from playhall.refusals import Refusal
from playhall.rooms.model import Room, no_such_room
from playhall.rooms.tables import BarRow, MemberRow, RoomRow
from playhall.storage.database import Database
from playhall.storage.statements import Statement

KICKED = "KICKED"
BAR_SECONDS = 15 * 60
_MOST_LISTED = 100
_IS_AWAITED = MemberRow.account_id == bindparam("awaited")
_MARK = update(MemberRow).where(MemberRow.room_id == bindparam("room")).values(to_move=_IS_AWAITED)
_SET_TO_MOVE, _ADD_TO_MOVE = Statement(_MARK), Statement(_MARK.where(_IS_AWAITED))
_MEMBER = Statement(
    select(MemberRow.watching, MemberRow.to_move).filter_by(
        room_id=bindparam("room"), account_id=bindparam("account")
    )
)
_BARS = Statement(select(BarRow.account_id).filter_by(room_id=bindparam("room")))
_ROOM = Statement(
    select(RoomRow.number)
    .filter_by(id=bindparam("room"))
    .with_for_update(read=True, key_share=True)
)
_IS_ERASED = Statement(
    select(AccountRow.is_erased).filter_by(id=bindparam("account")).with_for_update(read=True)
)
_COLUMNS = ("room_id", "account_id", "watching", "to_move", "joined_at")
_INSERT = Statement(insert(MemberRow).values({name: bindparam(name) for name in _COLUMNS}))


class Member(NamedTuple):
    """An account in a room."""

    account_id: int
    watching: bool
    to_move: bool

    @classmethod
    def of(cls, row: MemberRow) -> "Member":
        """A copy that outlives its session."""
        return cls(row.account_id, row.watching, row.to_move)


def require_room_row(session: Session, room_id: str) -> None:
    """Refuse, inside a transaction, to add to a room that has just been deleted."""
    query = select(RoomRow.number).filter_by(id=room_id)
    if session.scalar(query.with_for_update(read=True, key_share=True)) is None:
        raise no_such_room()


def set_to_move(db: Connection, room_id: str, account_ids: Collection[int]) -> None:
    """Record, inside a move's own transaction, whom the room now waits for."""
    first, *others = ({"room": room_id, "awaited": each} for each in account_ids or [0])
    _SET_TO_MOVE.run(db, [first])
    _ADD_TO_MOVE.run(db, others)


class MemberStore:
    """The stored side of being in a room."""

    def __init__(self, database: Database, time: Callable[[], float]) -> None:
        """``time`` gives seconds since 1970."""
        self._database = database
        self._time = time

    def add(self, room_id: str, account_id: int, *, watching: bool) -> Member | None:
        """Make an account a member, unless it is barred. Gives the member that it was.

        One that has played stays a player.
        """
        known = self._database.query(_MEMBER, room=room_id, account=account_id)
        before = Member(account_id, *map(bool, known[0])) if known else None
        if before and (watching or not before.watching):
            self.require_unbarred(room_id, account_id)
            return before
        if before is None and self._add_newcomer(room_id, account_id, watching=watching):
            return None
        with self._database.writing(room_id) as session:
            require_room_row(session, room_id)
            require_unerased(session, account_id)
            self._require_unbarred(session, room_id, account_id)
            session.merge(MemberRow(room_id=room_id, account_id=account_id, watching=watching))
        return before

    def make_spectator(self, room_id: str, account_id: int) -> None:
        """Mark a member as one who only watches."""
        own = MemberRow.room_id == room_id, MemberRow.account_id == account_id
        with self._database.reading() as session:
            is_spectator = session.scalar(select(MemberRow.watching).where(*own))
        if not is_spectator:
            with self._database.writing(room_id) as session:
                session.execute(update(MemberRow).where(*own).values(watching=True))

    def restore(self, room_id: str, account_id: int, before: Member | None) -> None:
        """Undo an ``add``."""
        own = MemberRow.room_id == room_id, MemberRow.account_id == account_id
        with self._database.writing(room_id) as session:
            if before:
                session.execute(update(MemberRow).where(*own).values(watching=before.watching))
            else:
                session.execute(delete(MemberRow).where(*own))

    def require_unbarred(self, room_id: str, account_id: int) -> None:
        """Refuse an account that was lately kicked out of a room."""
        if self._database.query(_BARS, room=room_id):
            with self._database.reading() as session:
                self._require_unbarred(session, room_id, account_id)

    def barred_with(self, room_id: str, account_id: int) -> set[int]:
        """The accounts for which a kick of this one holds."""
        with self._database.reading() as session:
            return _barred_with(session, room_id, account_id)

    def copy_bars(self, account_id: int, to: int) -> None:
        """Keep another account out of the rooms that this one's browser is kept out of."""
        in_force = BarRow.account_id.in_(same_browser(account_id)), BarRow.until > self._time()
        query = select(BarRow).join(RoomRow).where(*in_force, RoomRow.owner_id.is_distinct_from(to))
        with self._database.writing() as session:
            for bar in session.scalars(query.order_by(BarRow.until)).all():
                session.merge(BarRow(room_id=bar.room_id, account_id=to, until=bar.until))

    def remove(self, room_id: str, account_id: int, *, bar: bool) -> None:
        """End a membership. With ``bar``, the account cannot come straight back."""
        now = self._time()
        with self._database.writing(room_id) as session:
            require_room_row(session, room_id)
            session.execute(delete(MemberRow).filter_by(room_id=room_id, account_id=account_id))
            if bar:
                session.execute(delete(BarRow).where(BarRow.until <= now))
                session.merge(
                    BarRow(room_id=room_id, account_id=account_id, until=now + BAR_SECONDS)
                )

    def among(self, room_id: str, account_ids: Collection[int]) -> set[int]:
        """Those of the accounts that are members."""
        query = select(MemberRow.account_id).filter_by(room_id=room_id)
        with self._database.reading() as session:
            return set(session.scalars(query.where(MemberRow.account_id.in_(account_ids))))

    def of(self, room_id: str) -> list[Member]:
        """A room's members, in the order that they joined."""
        query = select(MemberRow).filter_by(room_id=room_id).order_by(MemberRow.joined_at)
        with self._database.reading() as session:
            return [Member.of(row) for row in session.scalars(query)]

    def of_all(self, room_ids: Collection[str]) -> list[tuple[str, Account, bool]]:
        """Some rooms' members as they joined: the room's id, the account, and if it watches."""
        columns = MemberRow.room_id, AccountRow.id, AccountRow.name, MemberRow.watching
        query = select(*columns).join(AccountRow).where(MemberRow.room_id.in_(room_ids))
        rows = self._database.rows(query.order_by(MemberRow.joined_at))
        return [(room_id, Account(who, name), watching) for room_id, who, name, watching in rows]

    def rooms_of(
        self, account_id: int, most: int | None = _MOST_LISTED
    ) -> list[tuple[Room, Member]]:
        """An account's rooms: those where it is to move first, then the latest."""
        query = (
            select(RoomRow, MemberRow)
            .join(MemberRow)
            .where(MemberRow.account_id == account_id)
            .order_by(MemberRow.to_move.desc(), MemberRow.joined_at.desc())
        )
        with self._database.reading() as session:
            return [
                (Room.of(room), Member.of(own)) for room, own in session.execute(query.limit(most))
            ]

    def _add_newcomer(self, room_id: str, account_id: int, *, watching: bool) -> bool:
        """The usual case, in which a crowd shares its commits. False if anything is in the way."""
        with self._database.transaction(room_id) as db:
            if (
                _ROOM.scalar(db, room=room_id) is None
                or _IS_ERASED.scalar(db, account=account_id)
                or _BARS.rows(db, room=room_id)
                or _MEMBER.rows(db, room=room_id, account=account_id)
            ):
                return False
            values = room_id, account_id, watching, False, time.time()
            _INSERT.run(db, [dict(zip(_COLUMNS, values, strict=True))])
        return True

    def _require_unbarred(self, session: Session, room_id: str, account_id: int) -> None:
        query = select(BarRow.account_id, BarRow.until).filter_by(room_id=room_id)
        bars = session.execute(query.where(BarRow.until > self._time())).all()
        own = _barred_with(session, room_id, account_id) if bars else set()
        if until := max((until for barred, until in bars if barred in own), default=None):
            raise Refusal(
                KICKED,
                "You were put out of this room. You can come back in {minutes} min.",
                minutes=math.ceil((until - self._time()) / 60),
            )


def _barred_with(session: Session, room_id: str, account_id: int) -> set[int]:
    """Those of its browser, unless that runs the room: then they are its host's test players."""
    together = set(session.scalars(same_browser(account_id)))
    hosts = session.execute(select(RoomRow.owner_id, RoomRow.creator_id).filter_by(id=room_id))
    return together if together.isdisjoint(hosts.first() or ()) else {account_id}
