"""Two databases: the main one, and a bulk one for large saves.

On SQLite they are two files, so that saving a large canvas never holds the write lock that a move
is waiting for. On PostgreSQL they are the same database.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import flask_migrate
from alembic import command
from alembic.util import CommandError
from flask import Flask
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import URL, Connection, Engine, MetaData, event, make_url, text
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.orm import DeclarativeBase, Session

from playhall.settings import Settings, StartupError

BULK = "bulk"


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


class Database:
    """Opens and migrates an app's databases. It needs no app context afterwards."""

    def __init__(self, app: Flask, settings: Settings) -> None:
        """Create what is missing, and bring the rest up to date."""
        variable = "PLAYHALL_DATABASE_URL" if settings.database_url else "PLAYHALL_DATA_DIR"
        try:
            self.main, self.bulk = _open(app, *_urls(settings))
        except ImportError as error:
            raise StartupError(f"{variable} needs the package {error.name}.") from error
        except CommandError as error:
            raise StartupError(f"{variable}: a newer Playhall wrote this database.") from error
        except (SQLAlchemyError, ValueError) as error:
            reason = str(getattr(error, "orig", error)).splitlines()[0]
            raise StartupError(f"{variable}: cannot open the database ({reason}).") from error

    @contextmanager
    def reading(self) -> Iterator[Session]:
        """A session for queries."""
        with Session(self.main) as session:
            yield session

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """A transaction, committed at the end of the block.

        Never wait for anything inside it: under eventlet, a second writer would freeze the process.
        """
        with Session(self.main, expire_on_commit=False) as session, session.begin():
            if self.main.dialect.name == "sqlite":
                # Take the write lock before reading, so that what was read still holds at commit.
                session.execute(text("BEGIN IMMEDIATE"))
            yield session

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """As ``writing``, with no ORM, for what happens at every move."""
        with self.main.begin() as connection:
            if self.main.dialect.name == "sqlite":
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def close(self) -> None:
        """Close the pooled connections."""
        self.main.dispose()
        self.bulk.dispose()


def _urls(settings: Settings) -> tuple[URL, URL]:
    url = make_url(settings.database_url or "sqlite://")
    if url.get_backend_name() == "postgresql":
        url = url.set(drivername="postgresql+psycopg")
        return url, url
    if url.database == ":memory:":
        raise ValueError("it must be a file")
    path = settings.data_dir / (url.database or "playhall.sqlite3")
    return url.set(database=str(path)), url.set(database=str(path.with_stem(f"{path.stem}-bulk")))


def _open(app: Flask, main: URL, bulk: URL) -> tuple[Engine, Engine]:
    options = {"hide_parameters": True}
    app.config["SQLALCHEMY_BINDS"] = {
        None: {"url": main, **options},
        BULK: {"url": bulk, **options},
    }
    db = SQLAlchemy(app, metadata=Model.metadata)
    migrate = flask_migrate.Migrate(app, db, str(Path(__file__).with_name("migrations")))
    with app.app_context():
        for engine in db.engines.values():
            if engine.dialect.name == "sqlite":
                event.listen(engine, "connect", _tune_sqlite)
        command.upgrade(migrate.get_config(), "head")
        return db.engines[None], db.engines[BULK]


def _tune_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")
