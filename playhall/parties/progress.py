"""Where a party's latest game stands. It is read from the rooms and their results, not kept."""

from dataclasses import dataclass

from sqlalchemy import Select, select

from playhall.hall import Hall
from playhall.parties.tables import PlayRoomRow, PlayRow
from playhall.rooms.results import ResultRow
from playhall.rooms.tables import RoomRow

OF_ITS_PLAY = (PlayRow.party_id == PlayRoomRow.party_id) & (PlayRow.number == PlayRoomRow.play)


@dataclass(frozen=True)
class PlayRoom:
    """``name`` and ``path`` are None once the room is gone, or its game is turned off."""

    id: str
    players: list[int]
    watchers: list[int]
    name: str | None
    path: str | None
    is_over: bool


@dataclass(frozen=True)
class Play:
    """A game, in all its rooms."""

    row: PlayRow
    rooms: list[PlayRoom]

    @property
    def is_over(self) -> bool:
        """Whether the leader has ended it, or every room has finished."""
        return self.row.ended_at is not None or all(each.is_over for each in self.rooms)

    def room_of(self, account_id: int) -> PlayRoom | None:
        """Where an account plays or watches."""
        return next((r for r in self.rooms if account_id in r.players + r.watchers), None)

    def places(self) -> dict[int, str]:
        """The page that each account belongs on."""
        rooms = [(each, each.path) for each in self.rooms if each.path]
        playing = {account: path for room, path in rooms for account in room.players}
        return playing | {a: f"{path}?watch=1" for room, path in rooms for a in room.watchers}


def latest_of(party_id: str) -> Select[PlayRow]:
    """The query for a party's latest play."""
    return select(PlayRow).filter_by(party_id=party_id).order_by(PlayRow.number.desc()).limit(1)


def latest_play(hall: Hall, party_id: str) -> PlayRow | None:
    """None before the first."""
    with hall.server.database.reading() as session:
        return session.scalar(latest_of(party_id))


def current(hall: Hall, party_id: str) -> Play | None:
    """The latest game, over or not."""
    if (play := latest_play(hall, party_id)) is None:
        return None
    is_finished = (
        select(ResultRow.id)
        .where(ResultRow.room_id == PlayRoomRow.room_id, ResultRow.is_final)
        .exists()
    )
    own = PlayRoomRow.room_id, PlayRoomRow.players, PlayRoomRow.watchers
    query = (
        select(*own, RoomRow.name, RoomRow.phase, is_finished)
        .outerjoin(RoomRow, RoomRow.id == PlayRoomRow.room_id)
        .where(PlayRoomRow.party_id == party_id, PlayRoomRow.play == play.number)
        .order_by(PlayRoomRow.position)
    )
    rooms, game = [], hall.listing.offered.get(play.game)
    for room_id, players, watchers, name, phase, has_result in hall.server.database.rows(query):
        path = game.room_path.format(id=room_id) if name and game else None
        is_over = has_result or path is None or phase == "over"
        rooms.append(PlayRoom(room_id, players, watchers, path and name, path, is_over))
    return Play(play, rooms)
