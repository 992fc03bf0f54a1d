"""A room's large options, such as a list of words, which are stored apart from its row.

The row is read by every listing and arrival. In place of each it has a fingerprint.
"""

import json
from collections.abc import Mapping
from typing import Any

from sqlalchemy import String, Text, delete, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from playhall.rooms.tables import RoomRow, room_column
from playhall.storage.database import Model, read_stored_json
from playhall.tokens import fingerprint

Options = dict[str, Any]

_MOST_IN_ROW = 1024
_APART = "$apart"


class LargeOptionRow(Model):
    """``value`` is JSON."""

    __tablename__ = "large_options"

    room_id: Mapped[str] = room_column(primary_key=True)
    name: Mapped[str] = mapped_column(String(255), primary_key=True)
    value: Mapped[str] = mapped_column(Text)


def split(options: Mapping[str, Any]) -> tuple[Options, dict[str, str]]:
    """What the row keeps, and the JSON of each of the rest."""
    encoded = {name: json.dumps(value) for name, value in options.items()}
    large = {name: text for name, text in encoded.items() if len(text) > _MOST_IN_ROW}
    return {**options, **{name: {_APART: fingerprint(text)} for name, text in large.items()}}, large


def is_apart(value: object) -> bool:
    """Whether this stands in for a large option."""
    return isinstance(value, dict) and value.keys() == {_APART}


def rows_of(large: Mapping[str, str]) -> list[dict[str, str]]:
    """Their columns, but for the room's."""
    return [{"name": name, "value": text} for name, text in large.items()]


def load(session: Session, room_id: str, in_row: Options) -> Options:
    """All of a room's options. One that has been lost is left out."""
    query = select(LargeOptionRow.name, LargeOptionRow.value).filter_by(room_id=room_id)
    large = {name: read_stored_json(text) for name, text in session.execute(query)}
    return {name: value for name, value in in_row.items() if not is_apart(value)} | large


def store(session: Session, row: RoomRow, options: Options) -> None:
    """Replace the options of a locked row. A large one that is as it was is not written."""
    before = row.options if isinstance(row.options, dict) else {}
    row.options, large = split(options)
    stale = [name for name, old in before.items() if is_apart(old) and row.options.get(name) != old]
    if stale:
        own = delete(LargeOptionRow).filter_by(room_id=row.id)
        session.execute(own.where(LargeOptionRow.name.in_(stale)))
    new = {name: text for name, text in large.items() if row.options[name] != before.get(name)}
    session.add_all(LargeOptionRow(room_id=row.id, **each) for each in rows_of(new))
