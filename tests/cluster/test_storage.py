"""What PostgreSQL is asked, by a hall in this process."""

import threading
from contextlib import closing

import psycopg
import pytest

from playhall.factory import create_app
from playhall.settings import Settings
from playhall.turns import feed, steps, store
from playhall.turns.match import Step
from tests.harness.waiting import wait_until

STEPS = [Step(number, 1, [], b"{}", None) for number in (1, 2)]


@pytest.fixture
def hall(cluster, tmp_path):
    app = create_app(Settings(tmp_path, cluster.postgres.new_database(), games=("hangman",)))
    hall = app.extensions["playhall"]
    with closing(hall.server.lifecycle):
        yield hall


@pytest.fixture
def room(hall):
    made = hall.app.test_client().post("/hangman/game/", json={"name": "Two", "playerCount": 2})
    return hall.rooms.get(made.json["id"])


def test_no_write_opens_a_pipeline_in_which_a_pause_would_keep_its_locks(hall, room, monkeypatch):
    monkeypatch.delattr(psycopg.Cursor, "executemany")

    hall.server.checkpoints.save(room.id, {"a": b"1", "b": b"2"})
    with hall.server.database.transaction() as db:
        feed.add(db, room.id, STEPS)
        steps.keep(db, room.id, STEPS, ())

    assert hall.server.checkpoints.load(room.id) == {"a": b"1", "b": b"2"}


def test_deleting_a_room_waits_for_a_move_and_is_no_deadlock(cluster, hall, room):
    deleting = threading.Thread(target=hall.rooms.delete, args=[room])

    with hall.server.database.transaction() as db:
        store.load(db, room.id, lock=True)
        deleting.start()
        wait_until(lambda: cluster.sql("SELECT 1 FROM pg_locks WHERE NOT granted"), "it to wait")
        feed.add(db, room.id, STEPS)
    deleting.join()

    assert hall.rooms.get(room.id) is None
