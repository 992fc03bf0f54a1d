"""Lets a background task's queries give way while they run, however many rows they go through."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from sqlalchemy.orm import Session

from playhall import slices

_AT_ONCE = 3  # each keeps a connection from the pool while it waits, and moves need the rest
_PATIENCE_SECONDS = 1.0
_INSTRUCTIONS = 2000  # of SQLite's, which take about a tenth of a millisecond

_is_reading = ContextVar("is_reading", default=False)


class BackgroundReads:
    """Those of one database."""

    def __init__(self) -> None:
        """None is under way."""
        self._places = threading.Semaphore(_AT_ONCE)

    @contextmanager
    def sliced(self, session: Session) -> Iterator[None]:
        """For a session that is yet to connect. One that gets no place in time is not sliced."""
        if _is_reading.get() or not self._places.acquire(timeout=_PATIENCE_SECONDS):
            with slices.in_foreground():
                yield
            return
        _is_reading.set(True)
        try:
            slices.give_way()
            with _interrupted(session.connection().connection.driver_connection):
                yield
        finally:
            _is_reading.set(False)
            self._places.release()


@contextmanager
def _interrupted(driver: object) -> Iterator[None]:
    if not isinstance(driver, sqlite3.Connection):  # PostgreSQL's queries are waited for anyway
        yield
        return
    driver.set_progress_handler(slices.give_way_in_background, _INSTRUCTIONS)
    try:
        yield
    finally:
        driver.set_progress_handler(None, 0)
