import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from playhall.settings import StartupError
from playhall.storage import checkpoints
from playhall.storage.database import Model


def test_the_migrations_build_the_tables_that_the_models_describe(memory):
    database = memory.hall.database
    for name, engine, metadata in (
        ("main", database.main, Model.metadata),
        ("bulk", database.bulk, checkpoints.metadata),
    ):
        with engine.connect() as connection:
            context = MigrationContext.configure(
                connection, opts={"version_table": f"alembic_{name}"}
            )
            assert compare_metadata(context, metadata) == []


def test_a_save_in_progress_does_not_hold_the_main_write_lock(memory):
    with closing(sqlite3.connect(memory.hall.database.bulk.url.database)) as saving:
        saving.execute("BEGIN IMMEDIATE")
        assert memory.account("Ada")["name"] == "Ada"


def test_a_database_from_a_newer_version_is_refused_in_one_line(memory):
    with memory.hall.database.main.begin() as connection:
        connection.exec_driver_sql("UPDATE alembic_main SET version_num = '9999'")
    with pytest.raises(StartupError, match="a newer Playhall"):
        memory.restart()


def test_no_credential_is_stored(memory):
    uuid = memory.account()["uuid"]
    token = memory.http.post("/game/").json["hostToken"]
    stored = b"".join(path.read_bytes() for path in memory.hall.settings.data_dir.iterdir())
    assert b"Welcome" in stored
    assert uuid.encode() not in stored
    assert token.encode() not in stored


def test_health_fails_while_the_database_does(memory):
    with memory.hall.database.main.begin() as connection:
        connection.exec_driver_sql("DROP TABLE rooms")
    answer = memory.http.get("/healthz")
    assert (answer.status_code, answer.json["checks"]) == (503, {"database": "failing"})


def test_two_halls_in_one_process_do_not_meet(make_hall):
    one, other = make_hall(), make_hall()
    uuid = one.account()["uuid"]
    canvas = one.http.post("/game/").json["id"]
    assert other.http.get(f"/game/{canvas}").status_code == 404
    assert not other.connect(auth={"uuid": uuid}).connected
    assert one.connect(auth={"uuid": uuid}).connected
