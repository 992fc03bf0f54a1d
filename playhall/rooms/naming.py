"""Rooms' names: how they are stored, hidden, kept apart and found."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, Select, or_, select
from sqlalchemy.orm import Session

from playhall.names import name_key, name_shape
from playhall.refusals import Refusal
from playhall.rooms.tables import NOT_OVER, RoomRow

NAME_IN_USE = "NAME_IN_USE"
_KEY_LENGTH = 255


def set_name(row: RoomRow, name: str) -> None:
    """With the forms of it that are searched."""
    row.name, row.name_key = name, name_key(name)[:_KEY_LENGTH]
    row.name_shape = name_shape(name)[:_KEY_LENGTH]


def hide_name(row: RoomRow, *, is_hidden: bool) -> None:
    """Have a room go by its id, or by its own name again."""
    own = row.hidden_name or row.name
    row.hidden_name = own if is_hidden else None
    set_name(row, f"#{row.id[:6]}" if is_hidden else own)


def require_free_name(session: Session, row: RoomRow) -> None:
    """Refuse one that looks like an open room's of the same game."""
    alike = or_(RoomRow.name_key == row.name_key, RoomRow.name_shape == row.name_shape)
    if session.scalar(_open_among([row.game], alike).where(RoomRow.id != row.id).limit(1)):
        raise Refusal(NAME_IN_USE, "An open game has this name. Choose another.")


def open_rooms(games: Collection[str], name: str | None = None) -> Select[RoomRow]:
    """Those that anyone may join, or with ``name`` those of them that have it."""
    if not name:
        return select(RoomRow).where(RoomRow.game.in_(games), NOT_OVER).filter_by(private=False)
    # No name has a NUL, and PostgreSQL would fail on being asked for one. No name is this long.
    key = name_key(name[: 4 * _KEY_LENGTH])[:_KEY_LENGTH]
    return _open_among(games, RoomRow.name_key == key.replace("\0", "\1"))


def _open_among(games: Collection[str], named: ColumnElement[bool]) -> Select[RoomRow]:
    """The empty text keeps SQLite to the names' indexes, and off that of a whole game."""
    is_theirs = RoomRow.game.concat("").in_(games)
    return select(RoomRow).where(named, is_theirs, NOT_OVER).filter_by(private=False)
