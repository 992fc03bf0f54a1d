"""Servers for tests. A traceback in any server's log fails the test that caused it."""

from contextlib import ExitStack

import pytest

from tests.harness.servers import COMMANDS, FAST_PATH_OFF, Server

# Many tests share a long-lived server and one address, far faster than any person would.
SHARED_SETTINGS = {
    "PLAYHALL_RATE_LIMITS": "off",
    "PLAYHALL_LIMIT_ROOMS_PER_ACCOUNT": "10000",
    "PLAYHALL_LIMIT_ROOMS_PER_SERVER": "10000",
}


def pytest_collection_modifyitems(items):
    """Polling never takes the fast path, so turning that off would only repeat those tests."""

    def is_repeat(item) -> bool:
        params = item.callspec.params if hasattr(item, "callspec") else {}
        is_polling = str(params.get("connect")).endswith("polling")
        return is_polling and params.get("any_server") == FAST_PATH_OFF

    items[:] = [item for item in items if not is_repeat(item)]


def _new_server(kind, folder, env, command=None, **options) -> Server:
    if kind == FAST_PATH_OFF:
        kind, env = "eventlet", {"PLAYHALL_FAST_PATH": "off", **env}
    return Server(command or COMMANDS[kind], folder, env, **options)


def _start_until_exit(server: Server, stack: ExitStack) -> Server:
    stack.callback(server.check_log)
    stack.callback(server.stop)
    server.start()
    return server


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    """`shared_server(kind)`: the long-lived server of that kind, started on first use."""
    servers: dict[str, Server] = {}
    with ExitStack() as stack:

        def get(kind: str) -> Server:
            if kind not in servers:
                server = _new_server(kind, tmp_path_factory.mktemp(kind), SHARED_SETTINGS)
                servers[kind] = _start_until_exit(server, stack)
            return servers[kind]

        yield get


@pytest.fixture(scope="session")
def server(shared_server) -> Server:
    """The long-lived production server."""
    return shared_server("eventlet")


@pytest.fixture(params=["eventlet", "flask"])
def any_server(request, shared_server) -> Server:
    """Runs a test on the long-lived production server, and again on `flask run`."""
    return shared_server(request.param)


@pytest.fixture(autouse=True)
def _shared_logs_have_no_traceback(request):
    # Autouse fixtures end last, so this also sees what closing the test's clients caused.
    names = {"server", "any_server"}.intersection(request.fixturenames)
    servers = [request.getfixturevalue(name) for name in names]
    yield
    for server in servers:
        server.check_log()


@pytest.fixture
def start_server(tmp_path_factory):
    """`start_server(kind, env)`: a server for this test alone, with default settings but `env`.

    `command` replaces the kind's own, and `cwd` the checkout.
    """
    with ExitStack() as stack:

        def start(kind="eventlet", env=None, *, command=None, **options) -> Server:
            folder = tmp_path_factory.mktemp(kind)
            server = _new_server(kind, folder, env or {}, command, **options)
            return _start_until_exit(server, stack)

        yield start
