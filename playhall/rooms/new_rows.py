"""The rows that a new room is stored as."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from sqlalchemy import (
    insert,
)
from sqlalchemy.orm import Session

from playhall.rooms import large_options
from playhall.rooms.large_options import LargeOptionRow
from playhall.rooms.model import (
    Draft,
    Origin,
    Room,
)
from playhall.rooms.naming import set_name
from playhall.rooms.tables import MemberRow, RoomRow
from playhall.slices import give_way_in_background
from playhall.storage.database import Model
from playhall.tokens import fingerprint, new_id

# Enough of a hash to tell the busy addresses apart, and too little to find one by.
_NETWORK_LENGTH = 5


_Tables = dict[type[Model], list[dict[str, Any]]]


def room_row(
    game: str, draft: Draft, origin: Origin | None, now: float, *, private: bool
) -> RoomRow:
    """With a new id."""
    row = RoomRow(id=new_id(), game=game, private=private, options=draft.options)
    row.creator_id = row.owner_id = row.maker_id = draft.creator_id
    row.phase, row.used_at, row.use_level = draft.phase, now, int(draft.use)
    row.network = fingerprint(origin.network)[:_NETWORK_LENGTH] if origin else None
    set_name(row, draft.name)
    return row


def split(draft: Draft) -> Draft:
    """The same, with its large options in rows of their own."""
    in_row, large = large_options.split(draft.options)
    rows = dict(draft.rows)
    rows[LargeOptionRow] = large_options.rows_of(large)
    return draft._replace(options=in_row, rows=rows)


def by_table(drafts: Sequence[Draft], rooms: Sequence[Room]) -> _Tables:
    """The rows that hang on new rooms: their members, and what their drafts bring."""
    tables: _Tables = defaultdict(list)
    for draft, room in zip(drafts, rooms, strict=True):
        give_way_in_background()
        people = filter(None, dict.fromkeys([draft.creator_id, *draft.members]))
        own = dict(draft.rows)
        own[MemberRow] = [{"account_id": each, "to_move": each in draft.to_move} for each in people]
        for table, rows in own.items():
            for row in rows:
                tables[table].append({"room_id": room.id, **row})
    return tables


def insert_all(session: Session, tables: _Tables) -> None:
    """One statement for each table, since every other writer waits meanwhile."""
    for table, rows in tables.items():
        session.connection().execute(insert(table), rows)


def columns_of(row: RoomRow) -> dict[str, Any]:
    """For an insert with no ORM."""
    return {name: value for name, value in vars(row).items() if name in RoomRow.__table__.columns}
