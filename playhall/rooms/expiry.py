"""The task that deletes idle rooms."""

from collections.abc import Mapping

from sqlalchemy import ColumnElement, false, or_

from playhall.limits import NEVER, Limits
from playhall.policy import Policies
from playhall.rooms.directory import Rooms
from playhall.rooms.games import GameInfo, lifetime
from playhall.rooms.model import Use
from playhall.rooms.sessions import Sessions
from playhall.rooms.tables import NOT_OVER, RoomRow
from playhall.tasks import Tasks

_SWEEP_SECONDS = 60
_MOST_AT_ONCE = 200
# A server that has been off for a week gives its players this long to come back.
_GRACE_SECONDS = 3600


class Expiry:
    """Does nothing until ``start``."""

    def __init__(
        self,
        games: Mapping[str, GameInfo],
        rooms: Rooms,
        sessions: Sessions,
        tasks: Tasks,
        limits: Limits,
        policy: Policies,
    ) -> None:
        """Sweep the rooms of every game that ``games`` will have."""
        self._games = games
        self._rooms = rooms
        self._sessions = sessions
        self._tasks = tasks
        self._limits = limits
        self._policy = policy
        self._put_away: set[str] = set()
        self._started_at = self._touched_at = tasks.now()
        self.start = tasks.loop(self._sweep)

    def _sweep(self) -> float:
        self._follow_offer()
        kinds = self._kinds()
        uptime, now = self._tasks.now() - self._started_at, self._tasks.time()
        self._touch_occupied()
        due = [
            kind & (RoomRow.used_at < now - seconds)
            for seconds, kind in kinds
            if uptime >= min(seconds, _GRACE_SECONDS)
        ]
        rooms = self._rooms.where(or_(false(), *due), _MOST_AT_ONCE)
        for room in rooms:
            if self._sessions.online(room.id) or room.id == self._games[room.game].pinned():
                self._rooms.touch(room.id)
            else:
                self._rooms.delete(room)
        if len(rooms) == _MOST_AT_ONCE:
            return 1
        return min([_SWEEP_SECONDS, *(seconds for seconds, _ in kinds)])

    def _follow_offer(self) -> None:
        """Nobody can use a game that is not offered, so its rooms' time starts when it is back."""
        policy = self._policy.current
        put_away = {game for game in self._games if not policy.offers(game)}
        if back := self._put_away - put_away:
            self._rooms.touch_games(back)
        self._put_away = put_away

    def _touch_occupied(self) -> None:
        """A crash hides the last departure, so a long session is noted while it lasts."""
        if self._tasks.now() - self._touched_at >= _GRACE_SECONDS / 2:
            self._touched_at = self._tasks.now()
            if occupied := self._sessions.occupied():
                self._rooms.touch(*occupied)

    def _kinds(self) -> list[tuple[int, ColumnElement[bool]]]:
        """Each lifetime, with the rows that have it."""
        limits, kinds = self._limits, []
        for game in self._games.values():
            if game.name in self._put_away:
                continue
            own = RoomRow.game == game.name
            kinds.append((limits.replay_seconds, own & ~NOT_OVER))
            kinds += [
                (lifetime(limits, game, use), own & NOT_OVER & (RoomRow.use_level == use.value))
                for use in Use
            ]
        return [(seconds, kind) for seconds, kind in kinds if seconds < NEVER]
