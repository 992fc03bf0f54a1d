"""The latest versions of matches, within a budget. One that is let go is read again when needed."""

import threading
from collections import OrderedDict
from dataclasses import dataclass
from typing import Generic

from playhall.limits import MIB
from playhall.tasks import Tasks
from playhall.turns.cached_match import Version
from playhall.turns.model import State

MOST_BYTES = 64 * MIB  # as they are stored
IDLE_SECONDS = 300


@dataclass(frozen=True)
class _Entry(Generic[State]):
    versions: tuple[Version[State], ...]
    used_at: float

    @property
    def size(self) -> int:
        return self.versions[-1].size


class VersionCache(Generic[State]):
    """By room. The least lately used goes first, and the last one stays whatever its size."""

    def __init__(self, tasks: Tasks) -> None:
        """Start with none."""
        self._entries: OrderedDict[str, _Entry[State]] = OrderedDict()
        self._size = 0
        self._lock = threading.Lock()
        self._now = tasks.now
        self._wake = tasks.loop(self._drop_idle)

    def get(self, room_id: str) -> tuple[Version[State], ...]:
        """The first has been committed. A second is a later one, which may be about to be."""
        entry = self._entries.get(room_id)
        return entry.versions if entry else ()

    def put(self, room_id: str, *versions: Version[State]) -> None:
        """Replace a room's."""
        with self._lock:
            was_empty = not self._entries
            self._drop(room_id)
            entry = self._entries[room_id] = _Entry(versions, self._now())
            self._size += entry.size
            while self._size > MOST_BYTES and len(self._entries) > 1:
                self._drop(next(iter(self._entries)))
        if was_empty:
            self._wake()

    def _drop(self, room_id: str) -> None:
        if entry := self._entries.pop(room_id, None):
            self._size -= entry.size

    def _drop_idle(self) -> float | None:
        with self._lock:
            for room_id, entry in list(self._entries.items()):
                if (left := entry.used_at + IDLE_SECONDS - self._now()) > 0:
                    return max(left, 1)
                self._drop(room_id)
        return None
