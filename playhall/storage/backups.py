"""A SQLite server's data as one zip file, taken and put back while the server runs.

A restore is first *staged*: checked, and unpacked in the data folder. Whoever next locks the
folder moves it into place, so no server ever has its database changed under it.
"""

import os
import shutil
import sqlite3
import sys
import tempfile
import time
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import click
from alembic.script import ScriptDirectory

from playhall.settings import Settings
from playhall.storage.database import database_urls

_MAIN, _BULK = "playhall.sqlite3", "playhall-bulk.sqlite3"
_VERSION_TABLES = {_MAIN: "alembic_main", _BULK: "alembic_bulk"}
_REPLACED, _KEPT = "replaced", "before-restore-"
_UNREADABLE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    KeyError,
    RuntimeError,  # encrypted, or packed in a way that Python does not know
    ValueError,
    sqlite3.DatabaseError,
)


class BackupError(click.ClickException):
    """Stops the command with one line and no traceback."""


def is_waiting(settings: Settings) -> bool:
    """Whether a restore is staged for this server. Only a single one on SQLite can finish it."""
    is_single_sqlite = not settings.redis_url and not is_postgresql(settings)
    return is_single_sqlite and staging_folder(settings).exists()


def staging_folder(settings: Settings) -> Path:
    """It exists for as long as a restore waits."""
    return settings.data_dir / "restore-pending"


def kept_folders(settings: Settings) -> set[Path]:
    """What restores have replaced. Each is a data folder in its own right."""
    return set(settings.data_dir.glob(f"{_KEPT}*"))


def back_up(settings: Settings, file: Path) -> None:
    """Write ``file``, readable by its owner alone. If that fails, an older one stays whole."""
    live = _live_files(settings)
    if not all(live[name].is_file() for name in _VERSION_TABLES):
        raise BackupError(f"There is no database at {live[_MAIN]}. Check PLAYHALL_DATA_DIR.")
    if file.resolve() in {
        part for path in live.values() for part in _with_journals(path.resolve())
    }:
        raise BackupError(f"{file} is one of the server's own files. Choose another name.")
    with _explained(f"Cannot back up to {file}"), _scratch_folder(file.parent) as scratch:
        draft = draft_backup(settings, scratch)
        _flush(draft)
        draft.replace(file)


def draft_backup(settings: Settings, folder: Path) -> Path:
    """Make a backup in an empty folder. Nothing is synced, since commits would wait behind that."""
    draft = folder / "backup.zip"
    _copy_databases(_live_files(settings), folder)
    draft.touch(mode=0o600)
    with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in _VERSION_TABLES:
            archive.write(folder / name, name)
            (folder / name).unlink()
    return draft


def stage(settings: Settings, file: Path) -> None:
    """Check ``file``, and leave its contents for ``finish_restore``. A bad one changes nothing."""
    _live_files(settings)
    if settings.redis_url:
        raise BackupError("Stop every server, empty Redis, and restore with no PLAYHALL_REDIS_URL.")
    folder, staged = settings.data_dir, staging_folder(settings)
    if staged.exists():
        raise BackupError(f"Another restore is waiting. Start the server, or delete {staged}.")
    nearest = next(path for path in (folder, *folder.parents) if path.is_dir())
    with _explained(f"Cannot restore {file}"), _scratch_folder(nearest) as scratch:
        unpacked = scratch / staged.name
        unpacked.mkdir(mode=0o700)
        try:
            _unpack_and_check(file, unpacked)
        except _UNREADABLE as error:
            raise BackupError(
                f"{file} is not a whole Playhall backup ({error}). Nothing was changed."
            ) from error
        (unpacked / _REPLACED).mkdir(mode=0o700)
        folder.mkdir(parents=True, exist_ok=True)
        _give_to_owner_of(folder, [unpacked, *unpacked.iterdir()])
        unpacked.rename(staged)


def finish_restore(settings: Settings) -> Path | None:
    """Move a staged restore into place, with the data folder locked.

    Gives the folder that keeps what was replaced. After a crash it goes on where it stopped.
    """
    staged = staging_folder(settings)
    if not is_waiting(settings):
        return None
    live, kept = _live_files(settings), None
    with _explained(f"Cannot finish the restore in {staged}"):
        if (staged / _REPLACED).exists():
            kept = _set_aside(live, staged / _REPLACED, settings.data_dir)
        for name, path in live.items():
            if (staged / name).exists():
                shutil.move(staged / name, path)
        shutil.rmtree(staged)
    return kept


def is_postgresql(settings: Settings) -> bool:
    """Whether the data is in PostgreSQL, which has tools of its own."""
    return (settings.database_url or "").startswith("postgresql")


def database_files(settings: Settings) -> list[Path]:
    """SQLite's files, the main one first. Not all of them exist at all times."""
    return [part for path in _live_files(settings).values() for part in _with_journals(path)]


def _live_files(settings: Settings) -> dict[str, Path]:
    if is_postgresql(settings):
        raise BackupError("This server's data is in PostgreSQL: use pg_dump and pg_restore.")
    with _explained("PLAYHALL_DATABASE_URL"):
        main, bulk = (Path(url.database or "") for url in database_urls(settings))
    return {_MAIN: main, _BULK: bulk}


def _with_journals(path: Path) -> list[Path]:
    return [path.with_name(path.name + ending) for ending in ("", "-wal", "-shm", "-journal")]


def _copy_databases(live: dict[str, Path], folder: Path) -> None:
    with ExitStack() as stack:
        sources = {
            name: stack.enter_context(closing(sqlite3.connect(live[name])))
            for name in _VERSION_TABLES
        }
        # Both snapshots begin before either is copied, and writers do not wait. The main one is
        # first: its logs are trimmed only behind checkpoints that the bulk one will then have.
        for source in sources.values():
            source.execute("BEGIN")
            source.execute("SELECT count(*) FROM sqlite_master").fetchall()
        for name, source in sources.items():
            with closing(sqlite3.connect(folder / name)) as copy:
                copy.execute("PRAGMA synchronous=OFF")
                source.backup(copy)
            (folder / name).chmod(0o600)


def _unpack_and_check(file: Path, folder: Path) -> None:
    with zipfile.ZipFile(file) as archive:
        for name in _VERSION_TABLES:
            (folder / name).touch(mode=0o600)
            with archive.open(name) as packed, (folder / name).open("wb") as unpacked:
                shutil.copyfileobj(packed, unpacked)
            _flush(folder / name)
    migrations = ScriptDirectory(str(Path(__file__).with_name("migrations")))
    known = {script.revision for script in migrations.walk_revisions()}
    for name, table in _VERSION_TABLES.items():
        with closing(sqlite3.connect(folder / name)) as db:
            if db.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                raise sqlite3.DatabaseError(f"{name} is damaged")
            [(version,)] = db.execute(f"SELECT version_num FROM {table}").fetchall()  # noqa: S608
        if version not in known:
            raise BackupError(f"A newer Playhall wrote {file}. Nothing was changed.")


def _set_aside(live: dict[str, Path], replaced: Path, data_dir: Path) -> Path | None:
    """Moved as they are, since a damaged database is the usual reason for a restore."""
    for name, path in live.items():
        for part, place in zip(_with_journals(path), _with_journals(replaced / name), strict=True):
            if part.exists():
                shutil.move(part, place)
    if not any(replaced.iterdir()):
        replaced.rmdir()
        return None
    prefix = _KEPT + time.strftime("%Y%m%d-%H%M%S")
    earlier = len(list(data_dir.glob(f"{prefix}*")))
    return replaced.rename(data_dir / (f"{prefix}-{earlier + 1}" if earlier else prefix))


def _give_to_owner_of(folder: Path, paths: list[Path]) -> None:
    """Root may restore for a server that runs as someone else."""
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        owner = folder.stat()
        for path in paths:
            os.chown(path, owner.st_uid, owner.st_gid)


def _flush(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())
        if sys.platform == "darwin":  # where fsync leaves the data in the drive's cache
            import fcntl

            with suppress(OSError):  # not every file system can
                fcntl.fcntl(file, fcntl.F_FULLFSYNC)


@contextmanager
def _scratch_folder(parent: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix=".playhall-", dir=parent) as folder:
        yield Path(folder)


@contextmanager
def _explained(problem: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, sqlite3.Error) as error:
        raise BackupError(f"{problem}: {getattr(error, 'strerror', None) or error}.") from error
