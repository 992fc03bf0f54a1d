"""Lets a background task's queries give way while they run, however many rows they go through."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar

from sqlalchemy.orm import Session

from playhall import slices
from playhall.tasks import KeyedLocks

_AT_ONCE = 4  # each keeps a connection from the pool while it waits, and moves need the rest
_PATIENCE_SECONDS = 1.0
_INSTRUCTIONS = 2000  # of SQLite's, which take about a tenth of a millisecond

_is_reading = ContextVar("is_reading", default=False)


class BackgroundReads:
    """Those of one database. One of each kind runs at a time, so no flood takes every place."""

    def __init__(self) -> None:
        """None is under way."""
        self._kinds = KeyedLocks()
        self._places = threading.Semaphore(_AT_ONCE)
        self._progress: dict[str, float] = {}  # by kind: when its read was last seen to get on

    @contextmanager
    def sliced(self, session: Session, kind: str) -> Iterator[None]:
        """For a session that is yet to connect.

        A read inside another is not sliced. Nor is one behind reads that stand still, since those
        may be waiting for a lock that this task holds.
        """
        with ExitStack() as stack:
            if _is_reading.get() or not self._take_place(stack, kind):
                stack.close()
                stack.enter_context(slices.uninterrupted())
            else:
                _is_reading.set(True)
                stack.callback(_is_reading.set, False)
                self._go_on(kind)
                driver = session.connection().connection.driver_connection
                if isinstance(driver, sqlite3.Connection):  # PostgreSQL is waited for anyway
                    driver.set_progress_handler(lambda: self._go_on(kind), _INSTRUCTIONS)
                    stack.callback(driver.set_progress_handler, None, 0)
            yield

    def _take_place(self, stack: ExitStack, kind: str) -> bool:
        own = self._kinds(kind)
        while not own.acquire(timeout=_PATIENCE_SECONDS):
            if not self._is_moving(kind):
                return False
        stack.callback(own.release)
        stack.callback(self._progress.pop, kind, None)
        while not self._places.acquire(timeout=_PATIENCE_SECONDS):
            if not any(map(self._is_moving, self._progress.keys() - {kind})):
                return False
        stack.callback(self._places.release)
        return True

    def _is_moving(self, kind: str) -> bool:
        """A kind that is not listed is between two reads, or waits for a place."""
        now = time.monotonic()
        return now - self._progress.get(kind, now) < _PATIENCE_SECONDS

    def _go_on(self, kind: str) -> None:
        self._progress[kind] = time.monotonic()
        slices.give_way_in_background()
