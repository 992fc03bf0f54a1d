"""A room, a draft of one, and the events of its life."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from types import MappingProxyType
from typing import Any, NamedTuple, Self

from sqlalchemy.orm import Session

from playhall.events import ClusterEvent
from playhall.refusals import Code, Refusal
from playhall.rooms.tables import RoomRow
from playhall.storage.database import Model


class Use(IntEnum):
    """What deleting a room would lose. It falls only when the room loses its owner."""

    NONE = 0
    PLAYED = 1
    GUESTS_WORK = 2  # painted, imported or set up, but by no account and for none
    WORK = 3


@dataclass(frozen=True)
class Room:
    """``options`` is the game's own versioned JSON. It may hold secrets, and is never sent.

    One of over 1 KiB is only stood in for: ``Rooms.options_of`` reads those.
    ``RoomRow`` explains the creator and the owner.
    """

    id: str
    game: str
    name: str
    private: bool
    creator_id: int | None
    options: dict[str, Any]
    phase: str | None = None
    owner_id: int | None = None
    use: Use = Use.NONE
    used_at: float = field(default=0, compare=False)

    @classmethod
    def of(cls, row: RoomRow) -> Self:
        """A copy that outlives its session."""
        options = row.options if isinstance(row.options, dict) else {}  # if damaged
        return cls(
            *(row.id, row.game, row.name, row.private, row.creator_id, options, row.phase),
            *(row.owner_id, Use(row.use_level), row.used_at),
        )

    def work_by(self, account_id: int | None) -> Use:
        """The use that it is to paint or set up this room."""
        return Use.WORK if account_id or self.owner_id else Use.GUESTS_WORK


@dataclass(frozen=True)
class RoomCreated:
    """Published once, in the process that made the room."""

    room: Room


@dataclass(frozen=True)
class RoomChanged(ClusterEvent):
    """A room has another name, owner, creator or options, or by ``note_use`` another use."""

    room: Room


@dataclass(frozen=True)
class RoomProgressed(ClusterEvent):
    """A move has changed a room's phase or raised its use. Rounds are short, so it is not read."""

    room_id: str
    game: str
    use: Use


@dataclass(frozen=True)
class OwnerClosing:
    """A room's owner has asked to delete it. It is still there."""

    room: Room


@dataclass(frozen=True)
class RoomDeleting:
    """Published inside ``transaction``, before the room's row is deleted in it."""

    room: Room
    transaction: Session


@dataclass(frozen=True)
class RoomDeleted(ClusterEvent):
    """A room is gone, with every row that hung on it."""

    room: Room


class Origin(NamedTuple):
    """Where a request for a room came from. Requests with the same ``key`` make one room."""

    network: str
    key: str | None = None


Rows = Mapping[type[Model], Sequence[Mapping[str, Any]]]


class Draft(NamedTuple):
    """A room that is ready to be stored.

    ``rows`` are the game's own, by table, with no ``room_id``.
    ``members`` are accounts' ids, and ``to_move`` those of them whom the game waits for.
    """

    name: str
    options: dict[str, Any]
    phase: str | None = None
    use: Use = Use.NONE
    creator_id: int | None = None
    rows: Rows = MappingProxyType({})
    members: Sequence[int] = ()
    to_move: Collection[int] = ()


def no_such_room() -> Refusal:
    """The same answer for a room that never was and for one that is gone."""
    return Refusal(Code.NOT_FOUND, "There is no such room. Check the link, or make a new one.")
