"""Deleting a public room in the middle of one's own game is quitting it, and so is emptying it."""

from typing import Any

from playhall.hall import Hall
from playhall.results.boards import has_board
from playhall.results.tables import NO_MODE
from playhall.rooms.members import CreatorKicking
from playhall.rooms.model import OwnerClosing, Room
from playhall.rooms.results import Exit, Place, ResultStored, RoundResult, store_result
from playhall.turns import store as matches
from playhall.turns.model import Phase
from playhall.turns.record import Record


def follow_closing(hall: Hall, closing: OwnerClosing) -> None:
    """The room's owner loses."""
    if record := _rated_match(hall, closing.room):
        _store(hall, closing.room, record, closing.room.owner_id)


def follow_kick(hall: Hall, kick: CreatorKicking) -> None:
    """A creator loses by kicking the only other account, unless that one is away."""
    room = kick.room
    if record := _rated_match(hall, room):
        rivals = [seat for seat in record.seats if seat.account_id not in {None, room.creator_id}]
        if [(seat.account_id, seat.away_since) for seat in rivals] == [(kick.account_id, None)]:
            _store(hall, room, record, room.creator_id)


def _rated_match(hall: Hall, room: Room) -> Record[Any] | None:
    runner, is_playing = hall.turns.get(room.game), room.phase == Phase.PLAYING
    if room.private or not is_playing or runner is None:
        return None
    if not has_board(hall.listing.games[room.game], NO_MODE):
        return None
    return runner.match_of(room).record


def _store(hall: Hall, room: Room, record: Record[Any], quitter: int | None) -> None:
    """End the round with one player last, and everyone else level."""
    stayers = [seat for seat in record.seats if seat.account_id != quitter]
    players = {seat.account_id for seat in (*record.seats, *record.departed) if seat.account_id}
    if quitter not in players or not any(seat.account_id for seat in stayers):
        return
    places = [Place(each.account_id, 1, is_winner=True, is_bot=bool(each.bot)) for each in stayers]
    places.append(Place(quitter, len(stayers) + 1, exit=Exit.QUIT))
    with hall.server.database.transaction() as db:
        matches.lock(db, room.id)  # the last move may be storing its own result
        is_new = store_result(db, room, RoundResult(record.round, places), hall.tasks.time())
    if is_new:
        hall.events.publish(ResultStored(room))
