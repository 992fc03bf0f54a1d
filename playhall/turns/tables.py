"""The tables that this process has for one game, and the task that fires their deadlines."""

import threading
from collections.abc import Callable
from weakref import WeakValueDictionary

from playhall.rooms.directory import Room
from playhall.tasks import Tasks
from playhall.turns.table import Table


class Tables:
    """A table lives while somebody is at it, or a change to it is under way or owed."""

    def __init__(self, tasks: Tasks, visit: Callable[[Table], None]) -> None:
        """``visit`` is called when a table is due, and must not fail."""
        self._clock = tasks.time
        self._visit = visit
        self._tables: WeakValueDictionary[str, Table] = WeakValueDictionary()
        self._kept: set[Table] = set()
        self._lock = threading.Lock()
        self._next_due: float | None = None
        self._wake = tasks.loop(self._fire_due)

    def of(self, room: Room) -> Table:
        """The one table of a room."""
        with self._lock:
            return self._tables.setdefault(room.id, Table(room))

    def in_use(self, room_id: str) -> Table | None:
        """A room's table, if anyone is at it."""
        return self._tables.get(room_id)

    def attended(self) -> list[Table]:
        """The tables that somebody is at, or has just left."""
        with self._lock:
            return list(self._kept)

    def note(self, table: Table) -> None:
        """With the table's lock held: keep it while it has anyone, and watch its deadline."""
        with self._lock:
            (self._kept.add if table.attendees or table.is_owed else self._kept.discard)(table)
            due, planned = table.due_at, self._next_due
            is_sooner = due is not None and (planned is None or due < planned)
            if is_sooner:
                self._next_due = due
        if is_sooner:
            self._wake()

    def _fire_due(self) -> float | None:
        for table in self.attended():
            if table.due_at is not None and table.due_at <= self._clock():
                self._visit(table)
        with self._lock:
            dues = [due for table in self._kept if (due := table.due_at) is not None]
            soonest = self._next_due = min(dues, default=None)
        return None if soonest is None else max(soonest - self._clock(), 0.001)
