"""A player's games.

Others see only the public ones of the last month, by day and not by hour: enough to size up an
opponent, and too little to learn when a child is online or who its friends are in private.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from urllib.parse import urlencode

from sqlalchemy import func, select
from sqlalchemy.orm import Session, aliased

from playhall.accounts.tables import Account, AccountRow
from playhall.hall import Hall
from playhall.limits import DAY
from playhall.refusals import Code, Refusal
from playhall.results.boards import Json, heading, ratings_of
from playhall.rooms.results import PlaceRow, ResultRow
from playhall.rooms.tables import MemberRow, RoomRow
from playhall.turns.steps import StepRow
from playhall.web.paging import page_of

_SHOWN_TO_OTHERS_SECONDS = 30 * DAY
_MOST_NAMED = 8


def read(hall: Hall, account: Account, viewer: Account | None, wanted: Mapping[str, int]) -> Json:
    """A page of an account's games, newest first, as ``viewer`` may see them."""
    is_own, games = viewer is not None and viewer.id == account.id, hall.listing.offered
    if not is_own and hall.accounts.is_banned(account):
        raise Refusal(Code.NOT_FOUND, "There is no account {id}. Check the id.", id=account.id)
    theirs = select(PlaceRow.result_id).filter_by(account_id=account.id)
    query = select(ResultRow).where(ResultRow.id.in_(theirs), ResultRow.game.in_(games))
    if not is_own:
        since = hall.tasks.time() - _SHOWN_TO_OTHERS_SECONDS
        query = query.where(ResultRow.is_public, ResultRow.at >= since // DAY * DAY)
        query = query.where(~ResultRow.by_program)  # anybody's program can claim anything
    with hall.server.database.reading() as session:
        rows, page = page_of(session, query.order_by(ResultRow.id.desc()), wanted)
        parts, replays = _parts(session, rows, account.id), _replays(hall, session, rows, viewer)
    results = [
        heading(hall, games[row.game], row.mode)
        | parts[row.id]
        | {
            "date": datetime.fromtimestamp(row.at, UTC).date(),
            "at": round(row.at * 1000) if is_own else None,
            "private": not row.is_public,
            "draw": row.is_draw,
            "replay": replays.get(row.id),
        }
        for row in rows
    ]
    ratings = {"ratings": ratings_of(hall, account)} if hall.policy.current.leaderboards else {}
    return {"account": account, "results": results} | page | ratings


def _parts(session: Session, results: Sequence[ResultRow], account_id: int) -> dict[int, Json]:
    """By result, how the account did, and the best placed of the others."""
    on_page = PlaceRow.result_id.in_([each.id for each in results])
    counting = select(PlaceRow.result_id, func.count()).where(on_page).group_by(PlaceRow.result_id)
    counts = dict(session.execute(counting).all())
    places = (
        select(PlaceRow, AccountRow.name)
        .outerjoin(AccountRow, AccountRow.id == PlaceRow.account_id)
        .where(on_page, (PlaceRow.position <= _MOST_NAMED) | (PlaceRow.account_id == account_id))
        .order_by(PlaceRow.position)
    )
    own: dict[int, PlaceRow] = {}
    others = defaultdict(list)
    for row, name in session.execute(places):
        if row.account_id == account_id:
            own.setdefault(row.result_id, row)
        else:
            other = {"id": row.account_id, "name": name, "bot": row.is_bot, "place": row.place}
            others[row.result_id].append(other)
    return {
        result_id: {
            "place": row.place,
            "points": row.points,
            "won": row.is_winner,
            "players": counts[result_id],
            "others": others[result_id][:_MOST_NAMED],
        }
        for result_id, row in own.items()
    }


def _replays(
    hall: Hall, session: Session, results: Sequence[ResultRow], viewer: Account | None
) -> dict[int, str]:
    """By result, the page of each replay that is still kept."""
    room_ids = {each.room_id for each in results}
    step = aliased(StepRow)
    first = select(step.round).where(step.room_id == RoomRow.id).order_by(step.round).limit(1)
    kept = select(RoomRow.id, first.scalar_subquery()).where(RoomRow.id.in_(room_ids))
    oldest = dict(session.execute(kept).all())
    seats = select(MemberRow.room_id).where(MemberRow.room_id.in_(room_ids), ~MemberRow.watching)
    seated = set(session.scalars(seats.filter_by(account_id=viewer.id))) if viewer else set()

    def path_of(row: ResultRow) -> str:
        # Looking at a replay must neither take a seat in the next round nor give one up.
        query = {"replay": 1, "round": row.round} | ({} if row.room_id in seated else {"watch": 1})
        page = hall.listing.games[row.game].room_path.format(id=row.room_id)
        return f"{page}{'&' if '?' in page else '?'}{urlencode(query)}"

    return {
        row.id: path_of(row)
        for row in results
        if (since := oldest.get(row.room_id)) and since <= row.round
    }
