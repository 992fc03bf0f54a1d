"""What results hold of a person: its account's id, and perhaps its name in a note."""

import functools
from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, select, true, update

from playhall.accounts.personal_data import Erased
from playhall.accounts.tables import Account
from playhall.names import SURELY_A_NAME, Replacer
from playhall.rooms.results import NOTE_LENGTH, PlaceRow, ResultRow
from playhall.rooms.tables import RoomRow
from playhall.slices import chunks
from playhall.storage.database import Database

_PLACES_AT_ONCE, _NOTES_AT_ONCE = 100, 8


def export(database: Database, account: Account) -> list[dict[str, Any]]:
    """Its own place in each result, oldest first."""
    columns = {
        "roomId": ResultRow.room_id,
        "game": ResultRow.game,
        "mode": ResultRow.mode,
        "round": ResultRow.round,
        "at": ResultRow.at,
        "place": PlaceRow.place,
        "points": PlaceRow.points,
        "won": PlaceRow.is_winner,
        "score": PlaceRow.score,
        "note": PlaceRow.note,
    }
    query = select(*columns.values()).join_from(ResultRow, PlaceRow)
    rows = database.rows(query.where(PlaceRow.account_id == account.id).order_by(ResultRow.id))
    return [dict(zip(columns, row, strict=True)) | {"at": round(row.at * 1000)} for row in rows]


def erase(database: Database, erased: Erased) -> None:
    """Its places stay, as nobody's, so that the others' places and scores stand."""
    played = select(ResultRow.room_id).join(PlaceRow).where(PlaceRow.account_id == erased.id)
    made = select(RoomRow.id).filter_by(maker_id=erased.id)
    its_rooms = ResultRow.room_id.in_(played.correlate(None)) | ResultRow.room_id.in_(made)
    long = [name for name in erased.telling_names if len(name) >= SURELY_A_NAME]
    erase_from_notes(database, erased.alias, erased.telling_names, its_rooms)
    erase_from_notes(database, erased.alias, long, true())
    some = select(PlaceRow.result_id).filter_by(account_id=erased.id).limit(_PLACES_AT_ONCE)
    own = update(PlaceRow).filter_by(account_id=erased.id).values(account_id=None, note=None)
    while True:
        with database.writing() as session:
            if not (result_ids := session.scalars(some).all()):
                return
            session.connection().execute(own.where(PlaceRow.result_id.in_(result_ids)))


def erase_from_notes(
    database: Database, alias: str, names: Collection[str], which: ColumnElement[bool]
) -> None:
    """Put an alias for some names, in the notes of some results."""
    if not names:
        return
    without = functools.cache(Replacer(dict.fromkeys(names, alias), any_case=True))
    notes = select(PlaceRow.result_id, PlaceRow.note).join(ResultRow)
    named = {
        (result_id, note)
        for result_id, note in database.rows(notes.where(which, PlaceRow.note.is_not(None)))
        if note and without(note) != note
    }
    for some in chunks(named, _NOTES_AT_ONCE):
        with database.writing() as session:
            for result_id, note in some:
                same = update(PlaceRow).filter_by(result_id=result_id, note=note)
                session.connection().execute(same.values(note=without(note)[:NOTE_LENGTH]))
