"""Takes each public result into the ratings, once.

A result is marked in the transaction that stores the ratings which follow from it. A mark on each,
unlike a latest id, also finds the one that PostgreSQL commits after a higher id.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from sqlalchemy import delete, false, func, insert, select, true, update
from sqlalchemy.orm import Session

from playhall.accounts.personal_data import Erased
from playhall.accounts.tables import AccountRow
from playhall.cluster.bus import NodeLost
from playhall.hall import Hall
from playhall.lifecycle import ServerStarted
from playhall.results.rating import GAMES_FOR_A_RANK, Player, Skill, rate
from playhall.results.tables import NO_MODE, RatingRow
from playhall.rooms.results import Exit, PlaceRow, ResultRow, ResultStored
from playhall.slices import set_background

_BATCH = 100
_LOCK = "ratings"

Board = tuple[str, str]
Skills = dict[Board, dict[int, Skill]]


class _Result(NamedTuple):
    id: int
    board: Board
    players: list[Player]
    is_draw: bool
    by_program: bool


class _Batch(NamedTuple):
    """The oldest uncounted results, and their players' skills before them."""

    results: list[_Result]
    skills: Skills


class Counting:
    """Any process may count. It sleeps until there can be something new."""

    def __init__(self, hall: Hall) -> None:
        """Nothing runs before ``listen``."""
        self._hall = hall
        self._database = hall.server.database

    def listen(self) -> None:
        """Count new results, and those that a crash has left."""
        events, wake = self._hall.events, self._hall.tasks.loop(self._count_batch)
        events.listen(ResultStored, lambda stored: None if stored.room.private else wake())
        events.listen(ServerStarted, lambda _: wake())
        events.listen(NodeLost, lambda _: wake())

    def erase(self, erased: Erased) -> None:
        """Under the lock, so that a batch which is being stored cannot put a rating back."""
        with self._database.writing(_LOCK) as session:
            session.execute(delete(RatingRow).filter_by(account_id=erased.id))

    def _count_batch(self) -> float | None:
        set_background("ratings")
        with self._database.reading() as session:
            batch = _next_batch(session)
        if not batch.results:
            return None
        rated = [each for each in batch.results if not each.by_program]
        changed = self._hall.tasks.offload(partial(_rate_all, rated, batch.skills))
        with self._database.writing(_LOCK) as session:
            # It differs if another process has counted meanwhile, or a player was erased.
            if _next_batch(session, len(batch.results)) == batch:
                _store(session, batch, changed)
        return 0


def _next_batch(session: Session, most: int = _BATCH) -> _Batch:
    waiting = select(ResultRow.__table__).where(
        ResultRow.is_public == true(), ResultRow.is_counted == false()
    )
    rows = session.execute(waiting.order_by(ResultRow.id).limit(most)).all()
    if not rows:
        return _Batch([], {})
    in_batch = PlaceRow.result_id.in_([row.id for row in rows])
    browser = func.coalesce(AccountRow.main_id, AccountRow.id).label("browser")
    places = (
        select(PlaceRow.__table__, browser)
        .outerjoin(AccountRow, (AccountRow.id == PlaceRow.account_id) & ~AccountRow.is_erased)
        .where(in_batch)
        .order_by(PlaceRow.result_id, PlaceRow.position)
    )
    players: dict[int, list[Player]] = defaultdict(list)
    for row in session.execute(places):
        # Otherwise a room's host could deal out losses.
        rated_as = None if row.exit == Exit.KICKED else row.browser
        account_id, has_quit = row.account_id if rated_as else 0, row.exit == Exit.QUIT
        players[row.result_id].append(
            Player(account_id, rated_as, row.place, row.is_winner, row.team, has_quit)
        )
    results = [
        _Result(
            row.id, (row.game, row.mode or NO_MODE), players[row.id], row.is_draw, row.by_program
        )
        for row in rows
    ]
    theirs = RatingRow.account_id.in_(select(PlaceRow.account_id).where(in_batch))
    skills: Skills = {each.board: {} for each in results}
    for row in session.execute(select(RatingRow.__table__).where(theirs)):
        if (board := (row.game, row.mode)) in skills:
            skills[board][row.account_id] = Skill(row.mu, row.sigma, row.games, row.wins)
    return _Batch(results, skills)


def _rate_all(results: Iterable[_Result], before: Skills) -> Skills:
    current = {board: dict(skills) for board, skills in before.items()}
    changed: Skills = defaultdict(dict)
    for _, board, players, is_draw, _ in results:
        new = rate(players, current[board], is_draw=is_draw)
        current[board] |= new
        changed[board] |= new
    return changed


def _store(session: Session, batch: _Batch, changed: Skills) -> None:
    added, updated = [], []
    for (game, mode), skills in changed.items():
        for account_id, skill in skills.items():
            key = {"account_id": account_id, "game": game, "mode": mode}
            order = {"rating": skill.rating, "is_ranked": skill.games >= GAMES_FOR_A_RANK}
            if account_id in batch.skills[game, mode]:
                updated.append(key | order | skill._asdict())
            else:
                added.append(key | order | skill._asdict())
    if added:
        session.execute(insert(RatingRow), added)
    if updated:
        session.execute(update(RatingRow), updated)
    counted = ResultRow.id.in_([each.id for each in batch.results])
    session.execute(update(ResultRow).where(counted).values(is_counted=True))
