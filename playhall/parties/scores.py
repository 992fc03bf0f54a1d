"""A party's scores, which are derived from its games' results."""

from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Select, or_, select

from playhall.parties.progress import OF_ITS_PLAY
from playhall.parties.tables import PlayRoomRow, PlayRow
from playhall.rooms.results import PlaceRow, ResultRow
from playhall.slices import sliced
from playhall.storage.database import Database

_Query = TypeVar("_Query", bound=Select[*tuple[Any, ...]])


class Earned(NamedTuple):
    """What one account got from one game: its average over the rounds, and how many it won."""

    play: int
    account_id: int
    points: int
    wins: int


def earned_in(database: Database, party_id: str) -> list[Earned]:
    """An average, so that a room gains nothing by getting through more rounds than another."""
    query = select(PlayRow.number, PlaceRow.account_id, PlaceRow.score, PlaceRow.is_winner)
    # Not GROUP BY, since SQLite cannot give way while it sorts.
    sums: dict[tuple[int, int], tuple[float, int, int]] = {}
    for play, who, score, has_won in database.rows(_counting(query, party_id)):
        total, rounds, wins = sums.get(key := (play, who or 0), (0, 0, 0))
        sums[key] = total + score, rounds + 1, wins + has_won
    return [
        Earned(play, who, round(total / rounds), wins)
        for (play, who), (total, rounds, wins) in sliced(sums.items())
    ]


def notes_in(database: Database, party_id: str) -> dict[tuple[int, int, bool], str]:
    """What the rounds were about, in order: by game, by account, and by whether it won."""
    query = select(
        ResultRow.id, PlayRow.number, PlaceRow.account_id, PlaceRow.is_winner, PlaceRow.note
    )
    query = _counting(query, party_id).where(PlaceRow.note.is_not(None))
    notes: dict[tuple[int, int, bool], list[tuple[int, str]]] = {}
    for result_id, play, who, has_won, note in database.rows(query):
        notes.setdefault((play, who or 0, has_won), []).append((result_id, note or ""))
    return {
        key: ", ".join(note for _, note in sorted(notes.pop(key))) for key in sliced(list(notes))
    }


def _counting(query: _Query, party_id: str) -> _Query:
    """Accounts' places in the rounds that ended while their game was on."""
    return (
        query.join_from(PlayRow, PlayRoomRow, OF_ITS_PLAY)
        .join(ResultRow, ResultRow.room_id == PlayRoomRow.room_id)
        .join(PlaceRow)
        .where(PlayRow.party_id == party_id, PlaceRow.account_id.is_not(None))
        .where(or_(PlayRow.ended_at.is_(None), ResultRow.at <= PlayRow.ended_at))
    )
