"""Statements that run at every move. On SQLite, SQLAlchemy would take longer than the query."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, Delete, Insert, Select, Update
from sqlalchemy.dialects import sqlite


class Statement:
    """All its values must be ``bindparam``s, of types that the driver takes as they are."""

    def __init__(self, clause: Select[Any] | Insert | Update | Delete) -> None:
        """Compile ``clause`` once."""
        self._clause = clause
        self._sqlite = str(clause.compile(dialect=sqlite.dialect(paramstyle="named")))

    def scalar(self, db: Connection, **values: object) -> Any:
        """The first column of the first row, or None."""
        if db.dialect.name != "sqlite":
            return db.scalar(self._clause, values)
        rows = _driver(db).execute(self._sqlite, values).fetchall()
        return rows[0][0] if rows else None

    def run(self, db: Connection, rows: Sequence[Mapping[str, object]]) -> None:
        """Execute it for each of ``rows``."""
        if db.dialect.name == "sqlite":
            _driver(db).executemany(self._sqlite, rows)
            return
        # Given several rows, psycopg uses a pipeline, which it cannot leave if the server goes.
        for row in rows:
            db.execute(self._clause, row)


def _driver(db: Connection) -> Any:
    return db.connection.dbapi_connection
