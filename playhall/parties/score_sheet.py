"""A party's scores as the leader downloads them: a row for each member."""

from sqlalchemy import select

from playhall.hall import Hall
from playhall.parties.scores import earned_in, notes_in
from playhall.parties.spreadsheets import Cell
from playhall.parties.tables import PlayRow
from playhall.parties.views import ranked
from playhall.phrases import Phrase
from playhall.slices import sliced

# A column's heading, and its cells by account.
_Column = tuple[str, dict[int, Cell]]


def score_sheet(hall: Hall, party_id: str, language: str) -> list[list[Cell]]:
    """The headings, and the members from the best. Those with no result come last."""
    database = hall.server.database
    members = {account.id: account for account in hall.members.accounts_in(party_id)}
    earned = [each for each in sliced(earned_in(database, party_id)) if each.account_id in members]
    totals = {row["id"]: row for row in ranked(earned, members)}
    notes = notes_in(database, party_id)

    def total(field: str) -> dict[int, Cell]:
        return {who: row[field] for who, row in totals.items()}

    columns: list[_Column] = [
        (Phrase("Place"), total("place")),
        (Phrase("Name"), {who: account.name for who, account in members.items()}),
        (Phrase("Points"), total("points")),
        (Phrase("Games"), total("games")),
        (Phrase("Wins"), total("wins")),
    ]
    points: dict[int, dict[int, Cell]] = {}
    for each in sliced(earned):
        points.setdefault(each.play, {})[each.account_id] = each.points
    with database.reading() as session:
        query = select(PlayRow).filter_by(party_id=party_id).order_by(PlayRow.number)
        plays = [play for play in session.scalars(query) if play.number in points]
    translate = hall.server.catalogs.translate
    for position, play in enumerate(plays, 1):
        game = f"{position}. {translate(_title(hall, play), language)}"
        columns.append((game, points[play.number]))
        missed, got = (
            {who: notes.pop((play.number, who, has_won), "") for who in sliced(members)}
            for has_won in (False, True)
        )
        if any(missed.values()) or any(got.values()):
            columns.append((Phrase("{game}: missed", game=game), {**missed}))
            columns.append((Phrase("{game}: got right", game=game), {**got}))
    headings: list[Cell] = [translate(heading, language) for heading, _ in columns]
    order = sliced({**totals, **members}, 16)
    return [headings, *([cells.get(who) for _, cells in columns] for who in order)]


def _title(hall: Hall, play: PlayRow) -> str:
    game = hall.listing.games.get(play.game)
    return game.modes.get(play.mode or "", game.title) if game else play.game
