"""Deletes the rooms that nobody has used for too long."""

from playhall.hall import Hall
from playhall.rooms.directory import Room

_SWEEP_SECONDS = 60
_MOST_AT_ONCE = 200
# A server that has been off for a week gives its players this long to come back.
_GRACE_SECONDS = 3600


class Expiry:
    """One task, started with the hall."""

    def __init__(self, hall: Hall) -> None:
        """Take each phase's lifetime from the limits."""
        limits = hall.settings.limits
        self._hall = hall
        self._started_at = hall.tasks.now()
        self._lifetimes = {
            "waiting": limits.idle_room_seconds,
            "playing": limits.idle_room_seconds,
            "over": limits.replay_seconds,
            None: limits.idle_canvas_seconds,
        }
        hall.on_start.append(hall.tasks.loop(self._sweep))

    def _sweep(self) -> float:
        hall, has_more = self._hall, False
        for phase, lifetime in self._lifetimes.items():
            if hall.tasks.now() - self._started_at >= min(lifetime, _GRACE_SECONDS):
                since = hall.tasks.time() - lifetime
                rooms = hall.rooms.unused(list(hall.games), phase, since, _MOST_AT_ONCE)
                has_more |= len(rooms) == _MOST_AT_ONCE
                for room in rooms:
                    self._expire(room)
        return 1 if has_more else min(_SWEEP_SECONDS, *self._lifetimes.values())

    def _expire(self, room: Room) -> None:
        hall = self._hall
        if hall.usher.online(room.id):
            hall.rooms.touch(room.id)
        else:
            (hall.games[room.game].expire or hall.rooms.delete)(room)
