"""Saved copies of rooms that live in memory, each as a set of named parts."""

import threading
from collections.abc import Callable, Collection, Mapping
from typing import TypeVar

import sqlalchemy as sa

from playhall.tasks import Tasks

T = TypeVar("T")

metadata = sa.MetaData()
_parts = sa.Table(
    "checkpoints",
    metadata,
    sa.Column("room_id", sa.String(32), primary_key=True),
    sa.Column("part", sa.String(64), primary_key=True),
    sa.Column("data", sa.LargeBinary, nullable=False),
)


class Checkpoints:
    """Reads and writes the bulk database, off the thread that serves clients."""

    def __init__(self, engine: sa.Engine, tasks: Tasks) -> None:
        """Keep checkpoints in ``engine``."""
        self._engine = engine
        self._tasks = tasks
        self._lock = threading.Lock()

    def load(self, room_id: str) -> dict[str, bytes]:
        """Every part of a room; none if it was never saved."""
        query = sa.select(_parts.c.part, _parts.c.data).where(_parts.c.room_id == room_id)
        return self._run(lambda db: {row.part: row.data for row in db.execute(query)})

    def save(self, room_id: str, parts: Mapping[str, bytes], drop: Collection[str] = ()) -> None:
        """Replace ``parts`` and remove ``drop``, all or nothing. Other parts stay."""

        def replace(db: sa.Connection) -> None:
            named = _parts.c.part.in_([*parts, *drop])
            db.execute(_parts.delete().where(_parts.c.room_id == room_id, named))
            rows = [
                {"room_id": room_id, "part": part, "data": data} for part, data in parts.items()
            ]
            db.execute(_parts.insert(), rows)

        self._run(replace)

    def delete(self, room_id: str) -> None:
        """Remove every part of a room."""
        self._run(lambda db: db.execute(_parts.delete().where(_parts.c.room_id == room_id)))

    def _run(self, work: Callable[[sa.Connection], T]) -> T:
        def transaction() -> T:
            with self._engine.begin() as db:
                return work(db)

        # One at a time: the pool's locks are green, and hang if two real threads meet on one.
        with self._lock:
            return self._tasks.offload(transaction)
