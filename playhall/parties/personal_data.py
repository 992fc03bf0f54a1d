"""What parties hold of a person, besides what any room does."""

from sqlalchemy import String, cast, or_, select
from sqlalchemy.orm import Session

from playhall.accounts.personal_data import Erased
from playhall.accounts.tables import Account
from playhall.hall import Hall
from playhall.names import Replacer
from playhall.parties.progress import OF_ITS_PLAY
from playhall.parties.scores import earned_in
from playhall.parties.tables import PlayRoomRow, PlayRow
from playhall.parties.views import Json
from playhall.policy import PARTY
from playhall.rooms.personal_results import erase_from_notes
from playhall.rooms.results import PlaceRow, ResultRow
from playhall.rooms.tables import RoomRow
from playhall.slices import sliced


def export(hall: Hall, account: Account) -> list[Json]:
    """Each game that a party has sent it into, with what that was worth."""
    database = hall.server.database
    with database.reading() as session:
        sent = _sent(session, account.id)
    points = {
        (party_id, each.play): each.points
        for party_id in {play.party_id for play, _ in sent}
        for each in sliced(earned_in(database, party_id))
        if each.account_id == account.id
    }
    return [
        {
            "partyId": play.party_id,
            "game": play.game,
            "mode": play.mode,
            "roomId": room.room_id,
            "startedAt": round(play.started_at * 1000),
            "watching": account.id in room.watchers,
            "points": points.get((play.party_id, play.number)),
        }
        for play, room in sent
    ]


def erase(hall: Hall, erased: Erased) -> None:
    """A party's name and its leader's words are in all its rooms, not just in the account's own."""
    database, names = hall.server.database, erased.telling_names
    made = select(RoomRow.id).filter_by(game=PARTY, maker_id=erased.id)
    placed = (
        select(PlayRoomRow.party_id)
        .join(ResultRow, ResultRow.room_id == PlayRoomRow.room_id)
        .join(PlaceRow)
        .where(PlaceRow.account_id == erased.id)
    )
    with database.reading() as session:
        sent = _sent(session, erased.id)
        parties = {*session.scalars(made.union(placed)), *(play.party_id for play, _ in sent)}
        rooms = select(PlayRoomRow.room_id).where(PlayRoomRow.party_id.in_(parties))
        named = session.execute(select(RoomRow.id, RoomRow.name).where(RoomRow.id.in_(rooms))).all()
    without = Replacer(dict.fromkeys(names, erased.alias))
    for room_id, name in named:
        if without(name) != name:
            hall.rooms.edit_name(room_id, without)
    erase_from_notes(database, erased.alias, names, ResultRow.room_id.in_(rooms))
    for play, room in sent:
        with hall.server.bus.exclusive(f"party:{play.party_id}"), database.writing() as session:
            if row := session.get(PlayRoomRow, room.room_id):
                row.players = [each for each in row.players if each != erased.id]
                row.watchers = [each for each in row.watchers if each != erased.id]


def _sent(session: Session, account_id: int) -> list[tuple[PlayRow, PlayRoomRow]]:
    lists = PlayRoomRow.players, PlayRoomRow.watchers
    perhaps = or_(*(cast(each, String).contains(str(account_id)) for each in lists))
    query = select(PlayRow, PlayRoomRow).join(PlayRoomRow, OF_ITS_PLAY).where(perhaps)
    rows = session.execute(query.order_by(PlayRow.started_at))
    return [(play, room) for play, room in rows if account_id in room.players + room.watchers]
