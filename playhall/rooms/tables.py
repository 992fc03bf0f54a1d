"""How rooms and their members are stored."""

import time
from typing import Any

from sqlalchemy import JSON, Double, ForeignKey, Index, String
from sqlalchemy.orm import Mapped, mapped_column

from playhall.storage.database import Model


def room_column(**options: Any) -> Mapped[Any]:
    """A column for rows that go when their room does."""
    return mapped_column(ForeignKey("rooms.id", ondelete="CASCADE"), **options)


class RoomRow(Model):
    """``number`` gives the order of creation; ``id`` is what links hold. A canvas has no phase.

    ``maker_id`` made and named the room. ``owner_id`` has it now, and may delete it. ``creator_id``
    runs it: the owner, or a stand-in while the owner is away. While the maker is banned, or the
    name has a blocked word, it waits in ``hidden_name``, so no reader of ``name`` shows it.
    """

    __tablename__ = "rooms"
    __table_args__ = (Index("ix_rooms_network", "network", "phase"),)

    number: Mapped[int] = mapped_column(primary_key=True)
    id: Mapped[str] = mapped_column(String(32), unique=True)
    game: Mapped[str] = mapped_column(String(64), index=True)
    name: Mapped[str] = mapped_column(String(64))
    name_key: Mapped[str] = mapped_column(String(255), index=True)
    private: Mapped[bool]
    creator_id: Mapped[int | None] = mapped_column(ForeignKey("accounts.id"), index=True)
    options: Mapped[dict[str, Any]] = mapped_column(JSON)
    created_at: Mapped[float] = mapped_column(Double, default=time.time)
    phase: Mapped[str | None] = mapped_column(String(16))
    used_at: Mapped[float] = mapped_column(Double)
    use_level: Mapped[int] = mapped_column(default=0)
    name_shape: Mapped[str] = mapped_column(String(255), index=True)
    hidden_name: Mapped[str | None] = mapped_column(String(64))
    maker_id: Mapped[int | None] = mapped_column(index=True)
    owner_id: Mapped[int | None] = mapped_column(index=True)
    network: Mapped[str | None] = mapped_column(String(8))
    request_key: Mapped[str | None] = mapped_column(String(64), index=True)


NOT_OVER = RoomRow.phase.is_distinct_from("over")


class MemberRow(Model):
    """An account that is in a room, connected or not."""

    __tablename__ = "members"

    room_id: Mapped[str] = room_column(primary_key=True)
    account_id: Mapped[int] = mapped_column(ForeignKey("accounts.id"), primary_key=True, index=True)
    watching: Mapped[bool] = mapped_column(default=False)
    to_move: Mapped[bool] = mapped_column(default=False)
    joined_at: Mapped[float] = mapped_column(Double, default=time.time)


class BarRow(Model):
    """An account that was kicked, and may not come back yet."""

    __tablename__ = "bars"

    room_id: Mapped[str] = room_column(primary_key=True)
    account_id: Mapped[int] = mapped_column(ForeignKey("accounts.id"), primary_key=True)
    until: Mapped[float] = mapped_column(Double)
