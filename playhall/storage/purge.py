"""Makes what has been deleted leave the database's files."""

import logging
import sqlite3
from contextlib import AbstractContextManager, suppress
from functools import partial
from pathlib import Path
from typing import cast

from sqlalchemy import Engine, delete
from sqlalchemy.exc import DBAPIError

from playhall.limits import MIB
from playhall.rates import Rates
from playhall.refusals import Refusal
from playhall.storage.checkpoints import Checkpoints
from playhall.storage.database import Database
from playhall.storage.run_once import DoneRow
from playhall.tasks import Tasks

log = logging.getLogger(__name__)
# Rewriting a file of this size holds up its writers for a few tenths of a second.
QUICK_BYTES = 32 * MIB
# Anyone can make accounts and erase them, so players are made to wait only this often.
_REWRITES_PER_MINUTE = 1
_REWRITTEN, _OWED = "playhall.rewritten", "playhall.rewrite-owed"


class Purge:
    """SQLite zeroes what is deleted, but not its log, nor the gaps left by rows that it has moved.

    So the log is emptied and the file is rewritten. That stops every move for as long as it takes,
    so beside games it is rationed, and a large main file is rewritten only the first time.
    """

    def __init__(
        self, database: Database, checkpoints: Checkpoints, tasks: Tasks, rates: Rates
    ) -> None:
        """For both halves of ``database``."""
        self._database = database
        self._checkpoints = checkpoints
        self._tasks = tasks
        self._rates = rates

    def is_owed(self) -> bool:
        """Whether a rewrite has been put off."""
        return self._is_noted(_OWED)

    def run(self, *, is_quiet: bool) -> None:
        """Raises ``Unavailable`` if a reader, such as a backup, still needs the log."""
        if self._database.main.dialect.name != "sqlite":
            self._vacuum_postgresql()
            return
        has_turn = is_quiet or self._take_turn()
        self._purge_both(bulk=has_turn, main=has_turn and (is_quiet or self._is_quick()))

    def catch_up(self, *, is_quiet: bool) -> None:
        """Do what has been put off, if it can be done now."""
        if self.is_owed() and (is_quiet or (self._is_quick() and self._take_turn())):
            self._purge_both(bulk=True, main=True)

    def _purge_both(self, *, bulk: bool, main: bool) -> None:
        database = self._database
        is_done = self._purge(database.bulk, self._checkpoints.paused(), rewrite=bulk)
        is_done &= self._purge(database.main, database.paused(), rewrite=main)
        with database.writing() as session:
            session.execute(delete(DoneRow).filter_by(name=_OWED))
            session.merge(DoneRow(name=_REWRITTEN if is_done else _OWED))

    def _is_quick(self) -> bool:
        size = Path(self._database.main.url.database or "").stat().st_size
        return size <= QUICK_BYTES or not self._is_noted(_REWRITTEN)

    def _take_turn(self) -> bool:
        try:
            self._rates.spend("rewrites", _REWRITES_PER_MINUTE)
        except Refusal:
            return False
        return True

    def _is_noted(self, name: str) -> bool:
        with self._database.reading() as session:
            return session.get(DoneRow, name) is not None

    def _purge(
        self, engine: Engine, paused: AbstractContextManager[object], *, rewrite: bool
    ) -> bool:
        with paused, self._database.guarded(), engine.connect() as db:
            driver = cast("sqlite3.Connection", db.connection.driver_connection)
            is_rewritten = rewrite and self._tasks.offload(partial(_rewrite, driver))
            if rewrite and not is_rewritten:
                log.warning("There is no space to rewrite %s after an erasure", engine.url.database)
            if not self._tasks.offload(partial(_empty_log, driver)):
                raise sqlite3.OperationalError("a reader still needs the log")
        return is_rewritten

    def _vacuum_postgresql(self) -> None:
        """It frees the old rows' space for reuse. Only the operator can afford ``VACUUM FULL``."""
        with suppress(DBAPIError), self._database.main.connect() as db:
            db.execution_options(isolation_level="AUTOCOMMIT").exec_driver_sql(
                "VACUUM (SKIP_LOCKED)"
            )


def _rewrite(driver: sqlite3.Connection) -> bool:
    try:
        driver.execute("VACUUM")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_FULL:
            raise
        return False
    return True


def _empty_log(driver: sqlite3.Connection) -> bool:
    is_blocked, *_ = driver.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not is_blocked
