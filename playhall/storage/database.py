"""Two databases: the main one, and a bulk one for large saves.

On SQLite they are two files, so that saving a large canvas never holds the write lock that a move
is waiting for. On PostgreSQL they are the same database.
"""

import json
import sqlite3
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any, TypeVarTuple

import flask_migrate
from alembic import command
from alembic.util import CommandError
from flask import Flask
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import URL, Connection, Engine, MetaData, Row, Select, event, make_url, text
from sqlalchemy.exc import (
    DBAPIError,
    InterfaceError,
    InternalError,
    OperationalError,
    SQLAlchemyError,
)
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.orm import DeclarativeBase, Session

from playhall import slices
from playhall.outages import Outages
from playhall.refusals import Unavailable
from playhall.settings import Settings, StartupError
from playhall.storage.background_reads import BackgroundReads
from playhall.storage.group_commit import GroupCommit
from playhall.storage.statements import Statement
from playhall.tasks import KeyedLocks

BULK = "bulk"
_ROWS_AT_ONCE = 50
_LINE_SECONDS = 10
_Columns = TypeVarTuple("_Columns")
_OUTAGES = (OperationalError, InterfaceError, InternalError)


class Model(DeclarativeBase):
    """A table of the main database."""

    # Named constraints are ones that a migration can find again on SQLite.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "ix": "ix_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
        }
    )


event.listen(Model, "load", slices.give_way_in_background, propagate=True)


class Database:
    """Opens and migrates an app's databases. It needs no app context afterwards."""

    def __init__(self, app: Flask, settings: Settings) -> None:
        """Create what is missing, and bring the rest up to date."""
        self._outages = Outages("The database")
        self._background_reads = BackgroundReads()
        self._lines = KeyedLocks()
        self._querying = threading.Lock()
        self._reader: Connection | None = None
        variable = "PLAYHALL_DATABASE_URL" if settings.database_url else "PLAYHALL_DATA_DIR"
        try:
            self.main, self.bulk = _open(app, *database_urls(settings))
        except ImportError as error:
            raise StartupError(
                f"{variable} needs {error.name}: install playhall[cluster]."
            ) from error
        except CommandError as error:
            raise StartupError(f"{variable}: a newer Playhall wrote this database.") from error
        except (SQLAlchemyError, sqlite3.Error, ValueError) as error:
            reason = str(getattr(error, "orig", error)).splitlines()[0]
            raise StartupError(f"{variable}: cannot open the database ({reason}).") from error
        self._group_commit = GroupCommit(self.main) if self.main.dialect.name == "sqlite" else None

    @contextmanager
    def reading(self) -> Iterator[Session]:
        """A session for queries. In an HTTP request, they give way to other clients."""
        with self.guarded(), Session(self.main) as session:
            if kind := slices.background():
                with self._background_reads.sliced(session, kind):
                    yield session
            else:
                yield session

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """For several queries that must agree, with no ORM. They see no write made meanwhile."""
        with self.guarded(), self.main.connect() as connection:
            if self._group_commit:
                connection.connection.cursor().execute("BEGIN")  # the pool rolls it back
            else:
                connection.execution_options(isolation_level="REPEATABLE READ")
            yield connection

    def rows(self, query: Select[*_Columns]) -> Iterator[Row[*_Columns]]:
        """The many rows of a query for columns. In an HTTP request, it gives way between them.

        It keeps a connection until the last, so only compute meanwhile.
        """
        # A cursor that is left open would keep the pool's next reader from seeing new writes.
        with self.reading() as session, session.connection().execute(query) as result:
            for rows in result.partitions(_ROWS_AT_ONCE):
                yield from rows
                slices.give_way_in_background()

    def query(self, statement: Statement, **values: object) -> Sequence[Sequence[Any]]:
        """The rows of one query, with no ORM, for what a crowd asks as it arrives."""
        slices.give_way_in_background()
        with self.guarded():
            if not self._group_commit:
                with self.main.connect() as connection:
                    return statement.rows(connection, **values)
            with self._querying:  # on SQLite, taking one from the pool costs more than the query
                if self._reader is None or self._reader.closed:
                    self._reader = self.main.connect()
                return statement.rows(self._reader, **values)

    @contextmanager
    def writing(self, alone_on: str | None = None) -> Iterator[Session]:
        """A transaction, committed at the end of the block. See ``begin_write`` for ``alone_on``.

        Never wait for anything inside it: on SQLite, every other writer waits too.
        """
        group = self._group_commit
        slices.wait_turn()
        with (
            self._in_line(alone_on),
            self.paused(),
            self.guarded(),
            Session(self.main, expire_on_commit=False) as session,
            session.begin(),
        ):
            if group:
                group.write_lock.begin(session.connection())
            else:
                begin_write(session.connection(), alone_on)
            yield session

    @contextmanager
    def transaction(self, alone_on: str | None = None) -> Iterator[Connection]:
        """As ``writing``, with no ORM, for what happens at every move."""
        begin = self._group_commit.transaction if self._group_commit else self.main.begin
        with (
            self._in_line(alone_on) if alone_on else nullcontext(),
            slices.uninterrupted(),
            self.guarded(),
            begin() as connection,
        ):
            if not self._group_commit:
                begin_write(connection, alone_on)
            yield connection
        slices.give_way_in_background()  # or all who shared the commit would go on together

    @contextmanager
    def _in_line(self, alone_on: str | None) -> Iterator[None]:
        """Wait here and not in PostgreSQL, or one room's crowd would hold every connection."""
        if self._group_commit or not alone_on:
            yield
            return
        lock = self._lines(alone_on)
        if not lock.acquire(timeout=_LINE_SECONDS):
            raise Unavailable
        try:
            yield
        finally:
            lock.release()

    def commit_now(self, work: Callable[[Connection], object]) -> None:
        """As ``transaction``, for several callers' work that has been gathered already."""
        with slices.uninterrupted(), self.guarded():
            if self._group_commit:
                self._group_commit.commit_now(work)
            else:
                with self.main.begin() as connection:
                    work(connection)

    @contextmanager
    def paused(self) -> Iterator[None]:
        """On SQLite, keep this process's writers of the main database waiting."""
        group = self._group_commit
        with slices.uninterrupted(), group.paused() if group else nullcontext():
            yield

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Turn a database that is away, full or stuck into ``Unavailable``."""
        try:
            yield
        except (PoolTimeout, sqlite3.OperationalError) as error:
            raise self._outages.refusal(error) from error
        except DBAPIError as error:
            if isinstance(error, _OUTAGES) or error.connection_invalidated:
                raise self._outages.refusal(error.orig or error) from error
            raise

    def close(self) -> None:
        """Close the pooled connections."""
        if self._group_commit:
            self._group_commit.close()
        with self._querying:
            if self._reader:
                self._reader.close()
        self.main.dispose()
        self.bulk.dispose()


def begin_write(db: Connection, alone_on: str | None = None) -> None:
    """Begin a write, so that what it reads still holds when it commits.

    SQLite has one writer at a time. On PostgreSQL, those that give the same ``alone_on`` do.
    SQLite's wait stops the process, so a server that has clients uses a ``WriteLock``.
    """
    if db.dialect.name == "sqlite":
        db.connection.cursor().execute("BEGIN IMMEDIATE")
    elif alone_on:
        db.execute(text("SELECT pg_advisory_xact_lock(hashtext(:name))"), {"name": alone_on})


def database_urls(settings: Settings) -> tuple[URL, URL]:
    """The main database's, and the bulk one's."""
    url = make_url(settings.database_url or "sqlite://")
    if url.get_backend_name() == "postgresql":
        url = url.set(drivername="postgresql+psycopg")
        return url, url
    if url.database == ":memory:":
        raise ValueError("it must be a file")
    path = settings.data_dir / (url.database or "playhall.sqlite3")
    return url.set(database=str(path)), url.set(database=str(path.with_stem(f"{path.stem}-bulk")))


def _open(app: Flask, main: URL, bulk: URL) -> tuple[Engine, Engine]:
    options: dict[str, Any] = {"hide_parameters": True, "json_deserializer": read_stored_json}
    is_sqlite = main.get_backend_name() == "sqlite"
    if not is_sqlite:
        from playhall.storage import postgresql

        options |= postgresql.OPTIONS
    app.config["SQLALCHEMY_BINDS"] = {
        None: {"url": main, **options},
        BULK: {"url": bulk, **options},
    }
    db = SQLAlchemy(app, metadata=Model.metadata)
    migrate = flask_migrate.Migrate(app, db, str(Path(__file__).with_name("migrations")))
    with app.app_context():
        for engine in db.engines.values():
            if is_sqlite:
                event.listen(engine, "connect", _tune_sqlite)
            else:
                postgresql.prepare(engine)
        command.upgrade(migrate.get_config(), "head")
        if not is_sqlite:
            for engine in db.engines.values():
                postgresql.limit_waits(engine)
        return db.engines[None], db.engines[BULK]


def read_stored_json(stored: str | bytes) -> object:
    """One damaged row must not fail every list that it is in. Its own room will refuse."""
    slices.give_way_in_background()
    try:
        return json.loads(stored)
    except ValueError:
        return {}


def _tune_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    # Without fullfsync, macOS leaves a commit in the drive's cache. Other systems ignore it.
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")
    connection.execute("PRAGMA secure_delete=ON")  # many builds' default; see ``Purge``
