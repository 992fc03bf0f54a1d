"""Joining a cluster, and failing to."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.cluster.seen import health, read
from tests.harness.servers import free_port
from tests.playhall.contract.test_starting import failed_start


def test_servers_that_start_together_migrate_once_and_make_one_canvas(cluster, start_server):
    env = {
        "PLAYHALL_DATABASE_URL": cluster.postgres.new_database(),
        "PLAYHALL_REDIS_URL": f"redis://127.0.0.1:{cluster.redis.port}/1",
    }

    with ThreadPoolExecutor() as pool:
        servers = list(pool.map(lambda kind: start_server(kind, env), ["eventlet", "flask"] * 2))

    for server in servers:
        assert [canvas["name"] for canvas in read(server, "/game/")] == ["Welcome"]
        assert health(server) == (200, {"database": "ok", "redis": "ok"})


@pytest.mark.parametrize(
    ("variable", "url"),
    [
        ("PLAYHALL_REDIS_URL", ":hunter2@127.0.0.1:{port}"),
        ("PLAYHALL_REDIS_URL", "redis://:hunter2@127.0.0.1:{port}"),
        ("PLAYHALL_REDIS_URL", "redis://127.0.0.1:hunter2"),
        ("PLAYHALL_REDIS_URL", "redis://127.0.0.1:{port}?colour=red"),
        ("PLAYHALL_DATABASE_URL", "postgresql://ada:hunter2@127.0.0.1:{port}/playhall"),
    ],
)
def test_a_wrong_url_is_one_line_that_names_it_and_keeps_its_password(tmp_path, variable, url):
    line = failed_start(tmp_path, free_port(), **{variable: url.format(port=free_port())})

    assert variable in line
    assert "hunter2" not in line
