"""Searches all that a server has stored: its files' bytes, and what is compressed in its rows."""

import sqlite3
import zlib
from contextlib import closing, suppress
from pathlib import Path

from playhall.turns import packing


def places_of(folder: Path, *texts: str) -> list[str]:
    """Where any of `texts` is, in any case."""
    wanted = [text.lower().encode() for text in texts]
    return sorted(
        {place for place, data in _contents(folder) for each in wanted if each in data.lower()}
    )


def _contents(folder):
    files = [path for path in folder.rglob("*") if path.is_file() and path.suffix != ".sqlite3-shm"]
    for path in files:
        yield path.name, path.read_bytes()
    for path in folder.glob("*.sqlite3"):
        with closing(sqlite3.connect(f"file:{path}?mode=ro", uri=True)) as db:
            for (table,) in db.execute(
                "SELECT name FROM sqlite_master WHERE type = 'table'"
            ).fetchall():
                for row in db.execute(f'SELECT * FROM "{table}"'):
                    for value in row:
                        yield table, unpacked(value)
                if table == "steps":
                    yield from ((table, record) for record in step_records(db))


def step_records(db):
    """Those that are stored as differences too, which no search of bytes would see into."""
    base = None
    order = "ORDER BY room_id, round, number"
    for row in db.execute(f"SELECT record, distance, checksum FROM steps {order}"):
        with suppress(*packing.UNREADABLE):
            yield (base := packing.unpack(packing.Packed(*row), base))


def unpacked(value) -> bytes:
    if not isinstance(value, bytes):
        return str(value).encode()
    with suppress(zlib.error):
        return zlib.decompress(value)
    return value
