"""PostgreSQL is frozen or crowded, or a name lookup hangs."""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from flask import Flask

from playhall.refusals import Unavailable
from playhall.settings import Settings
from playhall.storage import postgresql
from playhall.storage.database import Database
from tests.cluster.seen import health
from tests.harness.waiting import wait_until
from tests.playhall.contract.test_accepting import SERVER

# The resolver knows one name, and holds its thread for as long as a file exists.
SLOW_RESOLVER = """
import _socket, os, eventlet.patcher
getaddrinfo, sleep = _socket.getaddrinfo, eventlet.patcher.original("time").sleep
def look_up(host, *rest):
    if host == "storage.test" and os.path.exists(os.environ["STALL"]):
        with open(os.environ["STALL"], "a") as stalled:
            print(rest[0], file=stalled)
        while os.path.exists(os.environ["STALL"]):
            sleep(0.02)
    return getaddrinfo("127.0.0.1", *rest)
_socket.getaddrinfo = look_up
"""


def test_health_answers_503_while_postgresql_is_frozen(cluster, east):
    with cluster.postgres.paused():
        assert health(east) == (503, {"database": "failing", "redis": "ok"})

    wait_until(east.is_healthy, "health")


def test_a_statement_with_no_answer_is_refused_and_the_next_has_its_own(
    cluster, tmp_path, monkeypatch
):
    settings = Settings(tmp_path, cluster.postgres.new_database())
    with closing(Database(Flask("frozen"), settings)) as database:
        with pytest.raises(Unavailable), database.transaction() as db:  # noqa: PT012
            monkeypatch.setattr(db.connection.driver_connection, "patience", 0)
            db.exec_driver_sql(f"SELECT pg_sleep({postgresql._STATEMENT_SECONDS})")

        with database.transaction() as db:
            assert db.exec_driver_sql("SELECT 2").scalar() == 2


def test_a_crowd_that_waits_for_one_room_leaves_the_pool_to_the_others(cluster, tmp_path):
    def enter():
        with database.transaction("a room"):
            pass

    settings, crowd = Settings(tmp_path, cluster.postgres.new_database()), 30
    with closing(Database(Flask("crowd"), settings)) as database, ThreadPoolExecutor(crowd) as pool:
        with database.writing("a room"):
            waiting = [pool.submit(enter) for _ in range(crowd)]
            wait_until(lambda: all(each.running() for each in waiting), "the crowd")
            with database.transaction("another room"):
                assert database.main.pool.checkedout() == 2
        assert [each.result() for each in waiting] == [None] * crowd


def test_while_lookups_hang_a_server_reconnects_to_the_last_address(
    cluster, start_server, tmp_path
):
    stall, database = tmp_path / "stall", cluster.postgres.new_database()
    env = {
        "STALL": str(stall),
        "PLAYHALL_DATABASE_URL": database.replace("127.0.0.1", "storage.test"),
        "PLAYHALL_REDIS_URL": f"redis://storage.test:{cluster.redis.port}/2",
    }
    server = start_server(env=env, command=[sys.executable, "-c", SERVER.format(SLOW_RESOLVER)])
    ports = sorted(str(service.port) for service in (cluster.postgres, cluster.redis))

    stall.touch()
    try:
        cluster.sql(
            "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE datname = %s",
            database.rpartition("/")[2],
        )
        for client in cluster.command("CLIENT LIST"):
            if client["db"] == "2":
                cluster.command("CLIENT KILL", "ID", client["id"])
        wait_until(lambda: server.is_healthy() and len(stall.read_text().split()) > 1, "lookups")

        assert sorted(stall.read_text().split()) == ports
    finally:
        stall.unlink()
