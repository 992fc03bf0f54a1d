"""The directory of every game's rooms."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    bindparam,
    case,
    delete,
    insert,
    select,
    update,
)
from sqlalchemy.orm import Session

from playhall.accounts.personal_data import require_unerased
from playhall.accounts.standings import Standings
from playhall.events import Events
from playhall.limits import Limits
from playhall.policy import Policies
from playhall.rooms import large_options, new_rows
from playhall.rooms.large_options import Options
from playhall.rooms.lookups import RoomLookups
from playhall.rooms.model import (
    Draft,
    Origin,
    Room,
    RoomChanged,
    RoomCreated,
    RoomDeleted,
    RoomDeleting,
    Use,
    no_such_room,
)
from playhall.rooms.naming import hide_name, require_free_name, set_name
from playhall.rooms.quotas import require_space
from playhall.rooms.tables import RoomRow
from playhall.schemas import ROOM_NAME_LENGTH
from playhall.slices import sliced
from playhall.storage.database import Database
from playhall.storage.statements import Statement
from playhall.tokens import fingerprint

_SET_PROGRESS = Statement(
    update(RoomRow)
    .where(RoomRow.id == bindparam("room"))
    .values(
        phase=bindparam("to"),
        used_at=bindparam("now"),
        use_level=case(
            (RoomRow.use_level < bindparam("use"), bindparam("use")), else_=RoomRow.use_level
        ),
    )
)


def set_progress(db: Connection, room_id: str, phase: str, use: Use, now: float) -> None:
    """Record, inside a move's own transaction, where its game now stands."""
    _SET_PROGRESS.run(db, [{"room": room_id, "to": phase, "now": now, "use": use.value}])


class Rooms(RoomLookups):
    """Makes, changes and deletes rooms, as well as finding them."""

    def __init__(
        self,
        database: Database,
        limits: Limits,
        time: Callable[[], float],
        events: Events,
        policy: Policies,
    ) -> None:
        """``time`` gives seconds since 1970."""
        super().__init__(database)
        self._time = time
        self._limits = limits
        self._policy = policy
        self._events = events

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
        origin: Origin | None = None,
        use: Use = Use.NONE,
        and_store: Callable[[Session, Room], None] = lambda *_: None,
    ) -> Room:
        """Add a room, if its creator, its address and the server have space for one.

        One with a ``phase`` may not look like an open one by name, unless ``any_name`` will do.
        """
        if origin or creator_id:  # the server's own rooms are made whatever the settings
            self._policy.require_offered(game)
            self._policy.require_clean(name, field="name")
        draft = new_rows.split(Draft(name, options, phase, use, creator_id))
        row = new_rows.room_row(game, draft, origin, self._time(), private=private)
        if origin and origin.key:
            row.request_key = fingerprint(f"{game} {creator_id or origin.network} {origin.key}")
        earlier = select(RoomRow).filter_by(request_key=row.request_key)
        with self._database.writing("rooms") as session:
            if row.request_key and (made := session.scalar(earlier)):
                return Room.of(made)
            require_unerased(session, creator_id)
            require_space(session, row, self._limits, self._policy)
            if phase and not any_name:
                require_free_name(session, row)
            session.add(row)
            session.flush()
            and_store(session, Room.of(row))
            new_rows.insert_all(session, new_rows.by_table([draft], [Room.of(row)]))
        room = Room.of(row)
        self._events.publish(RoomCreated(room))
        return room

    def create_all(
        self,
        game: str,
        drafts: Sequence[Draft],
        maker_id: int,
        origin: Origin,
        and_store: Callable[[Session, list[Room]], None],
    ) -> list[Room]:
        """Add several private rooms, or none of them. Their maker need not own them."""
        self._policy.require_offered(game)
        drafts = [new_rows.split(draft) for draft in sliced(drafts, 1)]
        new_row = partial(new_rows.room_row, game, origin=origin, now=self._time(), private=True)
        rows = [new_row(draft) for draft in sliced(drafts, 4)]
        for row in rows:
            row.maker_id = maker_id
        rooms = [Room.of(row) for row in sliced(rows, 32)]
        columns = [new_rows.columns_of(row) for row in sliced(rows, 32)]
        tables = new_rows.by_table(drafts, rooms)
        with self._database.writing("rooms") as session:
            require_space(session, rows[0], self._limits, self._policy, len(rows))
            session.connection().execute(insert(RoomRow), columns)
            new_rows.insert_all(session, tables)
            and_store(session, rooms)
        for room in sliced(rooms, 8):
            self._events.publish(RoomCreated(room))
        return rooms

    def touch(self, *room_ids: str) -> None:
        """Note that some rooms have been in use until now."""
        with self._database.writing() as session:
            rows = update(RoomRow).where(RoomRow.id.in_(room_ids))
            session.execute(rows.values(used_at=self._time()))

    def touch_games(self, games: Collection[str]) -> None:
        """As ``touch``, for every room of some games."""
        with self._database.writing() as session:
            rows = update(RoomRow).where(RoomRow.game.in_(games))
            session.execute(rows.values(used_at=self._time()))

    def note_use(self, room: Room, use: Use) -> None:
        """Have a room kept as long as ``use`` calls for. Costs nothing if ``room`` says so."""

        def change(row: RoomRow) -> None:
            row.use_level = max(row.use_level, int(use))

        if room.use < use:
            self._change(RoomRow.id == room.id, change)

    def change_options(
        self, room: Room, change: Callable[[Options], Options], *, large_too: bool = False
    ) -> None:
        """Replace a room's options with what ``change`` makes of them, under the row's lock."""
        with self._database.writing() as session:
            own = select(RoomRow).filter_by(id=room.id).with_for_update(key_share=True)
            if (row := session.scalar(own)) is None:
                return
            given = large_options.load(session, row.id, row.options) if large_too else row.options
            large_options.store(session, row, change(given))
        self._events.publish(RoomChanged(Room.of(row)))

    def rename(self, room: Room, name: str, *, any_name: bool) -> None:
        """Give a room another name. See ``create`` for ``any_name``."""
        with self._database.writing("rooms") as session:
            own = select(RoomRow).filter_by(id=room.id).with_for_update(key_share=True)
            if (row := session.scalar(own)) is None:
                raise no_such_room()
            row.hidden_name = None
            set_name(row, name)
            if not any_name:
                require_free_name(session, row)
        self._events.publish(RoomChanged(Room.of(row)))

    def edit_name(self, room_id: str, edit: Callable[[str], str]) -> None:
        """Replace a room's name with what ``edit`` makes of it. A hidden one stays hidden."""

        def change(row: RoomRow) -> None:
            if row.hidden_name:
                row.hidden_name = edit(row.hidden_name)[:ROOM_NAME_LENGTH]
            else:
                set_name(row, edit(row.name)[:ROOM_NAME_LENGTH])

        self._change(RoomRow.id == room_id, change)

    def disown(self, room: Room) -> None:
        """Leave a room to nobody. It is then kept as long as one that a guest made."""

        def change(row: RoomRow) -> None:
            row.creator_id = row.owner_id = None
            row.use_level = min(row.use_level, Use.GUESTS_WORK.value)

        self._change(RoomRow.id == room.id, change)

    def hand_over(self, room: Room, account_id: int) -> None:
        """Give a room another owner."""

        def change(row: RoomRow) -> None:
            row.creator_id = row.owner_id = account_id

        self._change(RoomRow.id == room.id, change)

    def set_creator(self, room: Room, account_id: int | None) -> None:
        """Let an account run a room that it may not own, or with None any seated guest."""

        def change(row: RoomRow) -> None:
            row.creator_id = account_id

        self._change(RoomRow.id == room.id, change)

    def hide_names(self, maker_id: int, *, is_hidden: bool) -> None:
        """Have the rooms that an account made go by their ids, or by their own names again."""

        def change(row: RoomRow) -> None:
            hide_name(row, is_hidden=is_hidden or self._has_blocked_name(row))

        is_due = RoomRow.hidden_name.is_(None) == is_hidden
        which = (RoomRow.maker_id == maker_id) & is_due
        for (room_id,) in list(self._database.rows(select(RoomRow.id).where(which))):
            self._change((RoomRow.id == room_id) & is_due, change)

    def review_names(self, room_ids: Collection[str], standings: Standings) -> None:
        """Have some rooms go by their ids for as long as their names have a blocked word."""
        with self._database.reading() as session:
            rows = session.scalars(select(RoomRow).where(RoomRow.id.in_(room_ids))).all()
        makers = standings.of_all([row.maker_id for row in rows if row.maker_id])
        for row in rows:
            is_blocked = self._has_blocked_name(row)
            is_banned = row.maker_id and makers[row.maker_id].banned
            if is_blocked != bool(row.hidden_name) and (is_blocked or not is_banned):
                unchanged = (RoomRow.id == row.id) & (RoomRow.name == row.name)
                self._change(unchanged, partial(hide_name, is_hidden=is_blocked))

    def delete(self, room: Room) -> None:
        """Remove a room, and every row that hangs on it."""
        with self._database.writing() as session:
            self._events.publish(RoomDeleting(room, session))
            session.execute(delete(RoomRow).filter_by(id=room.id))
        self._events.publish(RoomDeleted(room))

    def _has_blocked_name(self, row: RoomRow) -> bool:
        return self._policy.words.finds(row.hidden_name or row.name)

    def _change(self, which: ColumnElement[bool], change: Callable[[RoomRow], None]) -> None:
        with self._database.writing() as session:
            # Not FOR UPDATE, which would wait for every move that adds a row to the room.
            rows = session.scalars(select(RoomRow).where(which).with_for_update(key_share=True))
            rooms = []
            for row in rows.all():
                change(row)
                rooms.append(Room.of(row))
        for room in rooms:
            self._events.publish(RoomChanged(room))
