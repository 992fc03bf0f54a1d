"""What Windows and macOS do differently, injected."""

import fcntl
import mimetypes
import sys

import pytest

from playhall.assets.routes import add_folder
from playhall.serving.selecting import select_in_parts
from playhall.storage import backups


@pytest.mark.parametrize(
    ("extension", "media_type"),
    [(".js", "text/javascript"), (".css", "text/css"), (".svg", "image/svg+xml")],
)
def test_the_registry_cannot_change_the_type_of_a_static_file(
    make_hall, tmp_path, extension, media_type
):
    mimetypes.add_type("text/plain", extension)
    memory = make_hall()
    (folder := tmp_path / "game").mkdir()
    (folder / f"file{extension}").touch()
    add_folder(memory.app, "game", folder)

    with memory.http.get(f"/static/game/file{extension}") as answer:
        assert answer.mimetype == media_type


def test_select_finds_every_ready_socket_and_waits_only_while_there_is_none():
    waits, ready = [], set()

    def select(*arguments):
        *lists, seconds = arguments
        assert max(map(len, lists)) <= 512
        waits.append(seconds)
        return [[each for each in sockets if each in ready] for sockets in lists]

    few, many = list(range(512)), list(range(700))
    select_in_parts(select, few, [], few, 60)
    select_in_parts(select, many, many, many * 2, 60)
    assert waits == [60, 0, 0, 0.005]

    ready |= {3, 699}
    readers, writers, _ = select_in_parts(select, many, [699], [*many, 699], 60)
    assert (set(readers), writers, waits[4:]) == (ready, [699], [0, 0])


def test_both_databases_ask_macos_for_a_full_sync(memory):
    database = memory.hall.server.database
    for engine in (database.main, database.bulk):
        with engine.connect() as db:
            assert db.exec_driver_sql("PRAGMA fullfsync").scalar() == 1


def test_a_backup_asks_macos_for_a_full_sync(memory, tmp_path, monkeypatch):
    asked = []
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        patch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
        patch.setattr(fcntl, "fcntl", lambda _file, command: asked.append(command))
        backups.back_up(memory.hall.settings, tmp_path / "monday.zip")

    assert asked == [51]
