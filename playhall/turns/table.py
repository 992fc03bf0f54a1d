"""The connections that this process has to one room, and the steps on their way to them."""

import logging
import threading
from collections import deque
from collections.abc import Iterable

from playhall.rooms.directory import Room
from playhall.turns.model import Roll
from playhall.turns.sights import Attendee, Scene

log = logging.getLogger(__name__)


class Table:
    """``lock`` is held from loading a match to queueing its steps, but never while sending.

    A send can find its client dead, which ends a seat, which is one more change to this table. So
    steps wait in a queue, and whoever finds nobody delivering them does it.
    """

    def __init__(self, room: Room) -> None:
        """Start with nobody."""
        self.room = room
        self.lock = threading.Lock()
        self.attendees: list[Attendee] = []
        self.due_at: float | None = None
        self.step = 0  # the last that was queued
        self.is_owed = False  # a departure, which could not be stored
        self._queue: deque[tuple[Scene, list[Attendee]]] = deque()
        self._delivering = threading.Lock()

    def queue(self, scene: Scene, audience: Iterable[Attendee]) -> None:
        """With ``lock`` held: line a step up."""
        self._queue.append((scene, list(audience)))

    def deliver(self) -> None:
        """Send what is queued, unless somebody is already doing that."""
        while self._queue and self._delivering.acquire(blocking=False):
            try:
                while self._queue:
                    self._show(*self._queue.popleft())
            finally:
                self._delivering.release()

    def _show(self, scene: Scene, audience: list[Attendee]) -> None:
        for attendee in audience:
            try:
                attendee.show(scene)
            except Exception:
                log.exception("A step of %s could not be sent", self.room.game)


def roll_of(attendees: Iterable[Attendee]) -> Roll:
    """Those who are there to play."""
    accounts, guests = {}, []
    for attendee in attendees:
        visit = attendee.visit
        if visit.watching:
            continue
        if visit.account:
            accounts[visit.account.id] = attendee.name
        else:
            guests.append(visit.sid)
    return Roll(accounts, frozenset(guests))
