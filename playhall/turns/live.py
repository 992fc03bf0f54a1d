"""The matches that this process has connections to, and the task that fires their deadlines."""

import logging
import threading
from collections import deque
from collections.abc import Callable, Iterable
from typing import Any
from weakref import WeakValueDictionary

from playhall.rooms.model import Room
from playhall.tasks import Tasks
from playhall.turns.match import BotTurn, Decision
from playhall.turns.snapshots import Snapshot
from playhall.turns.updates import Participant, StepUpdates
from playhall.worker_pool import Job

log = logging.getLogger(__name__)
_DELIVERY_SECONDS = 10


class LiveMatch:
    """``lock`` is held from loading a match to queueing its steps, but never while sending.

    A send can find its client dead, which ends a seat, which is one more change to this match. So
    steps wait in a queue, and whoever finds nobody delivering them does it.
    """

    def __init__(self, room: Room) -> None:
        """Start with nobody."""
        self.room = room
        self.lock = threading.Lock()
        self.participants: list[Participant] = []
        self.due_at: float | None = None  # since 1970, so that a retry comes in a pause too
        self.step = 0  # the last that was queued
        self.replayed = b""  # the record of the last step that was added to the replay from here
        self.needs_retry = False  # a change could not be stored
        self.thoughts: dict[BotTurn, Job] = {}  # under way
        self.decisions: dict[BotTurn, Decision] = {}
        self.latest: Snapshot[Any] | None = None  # for a game that relays
        self._queue: deque[tuple[StepUpdates, list[Participant]]] = deque()
        self._delivering = threading.Lock()
        self._deliverer: int | None = None

    def queue(self, updates: StepUpdates, audience: Iterable[Participant]) -> None:
        """With ``lock`` held: add a step to those that are to be sent."""
        self._queue.append((updates, list(audience)))

    def deliver(self) -> None:
        """Send what is queued, unless somebody is already doing that."""
        while self._queue and self._delivering.acquire(blocking=False):
            self._send_queued()

    def await_delivery(self) -> None:
        """Wait until what is queued has been sent, unless this task is in the middle of that."""
        is_another = self._deliverer != threading.get_ident()
        if is_another and self._delivering.acquire(timeout=_DELIVERY_SECONDS):
            self._send_queued()
            self.deliver()

    def _send_queued(self) -> None:
        self._deliverer = threading.get_ident()
        try:
            while self._queue:
                self._show(*self._queue.popleft())
        finally:
            self._deliverer = None
            self._delivering.release()

    def _show(self, updates: StepUpdates, audience: list[Participant]) -> None:
        for participant in audience:
            try:
                participant.show(updates)
            except Exception:
                log.exception("A step of %s could not be sent", self.room.game)


class LiveMatches:
    """One game's. A match stays while it has a participant, or a change in hand or to retry."""

    def __init__(self, tasks: Tasks, advance: Callable[[LiveMatch], None]) -> None:
        """``advance`` is called when a match is due, and must not fail."""
        self._clock = tasks.time
        self._advance = advance
        self._by_room: WeakValueDictionary[str, LiveMatch] = WeakValueDictionary()
        self._kept: set[LiveMatch] = set()
        self._lock = threading.Lock()
        self._next_due: float | None = None
        self._wake = tasks.loop(self._fire_due)

    def of(self, room: Room) -> LiveMatch:
        """The one live match of a room."""
        with self._lock:
            return self._by_room.setdefault(room.id, LiveMatch(room))

    def get(self, room_id: str) -> LiveMatch | None:
        """A room's, if it is in use."""
        return self._by_room.get(room_id)

    def all(self) -> list[LiveMatch]:
        """Those that have a participant, or a change to retry."""
        with self._lock:
            return list(self._kept)

    def track(self, live: LiveMatch) -> None:
        """With its lock held: keep a match while it is needed, and watch its deadline."""
        with self._lock:
            (self._kept.add if live.participants or live.needs_retry else self._kept.discard)(live)
            due, planned = live.due_at, self._next_due
            is_sooner = due is not None and (planned is None or due < planned)
            if is_sooner:
                self._next_due = due
        if is_sooner:
            self._wake()

    def _fire_due(self) -> float | None:
        for live in self.all():
            if live.due_at is not None and live.due_at <= self._clock():
                self._advance(live)
        with self._lock:
            dues = [due for live in self._kept if (due := live.due_at) is not None]
            soonest = self._next_due = min(dues, default=None)
        return None if soonest is None else max(soonest - self._clock(), 0.001)
