"""SIGTERM sends every client off so that it comes back."""

import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from socket import create_connection

import pytest
import socketio
import websocket
from playwright.sync_api import expect

from tests.deploy import pages
from tests.harness.browser_fixtures import SERVER_AWAY
from tests.harness.servers import COMMANDS, FAST_PATH_OFF, ROOT, free_port
from tests.harness.visitors import Visitor
from tests.harness.waiting import PATIENCE, wait_until

WEBSOCKETS = [
    "/socket.io/?EIO=4&transport=websocket",
    "/hangman/ws",
    "/ws",
    "/fairsocket/websocket",
    "/fairsocket/0/socket/websocket",
]
SERVICE_RESTART = 1012


def open_websocket(server, path):
    return websocket.create_connection(f"ws{server.url[4:]}{path}", timeout=PATIENCE)


def close_code(socket):
    while (frame := socket.recv_frame()).opcode != websocket.ABNF.OPCODE_CLOSE:
        pass
    socket.shutdown()
    return int.from_bytes(frame.data[:2])


def metric(server, name, door):
    start = f'playhall_{name}{{door="{door}"}} '
    lines = server.request("GET", "/metrics").text.splitlines()
    return next((float(line.removeprefix(start)) for line in lines if line.startswith(start)), None)


@pytest.mark.parametrize("kind", ["eventlet", FAST_PATH_OFF])
def test_every_kind_of_socket_is_ended_cleanly(start_server, kind):
    server = start_server(kind)
    sockets = [open_websocket(server, path) for path in WEBSOCKETS]
    stream = server.request("POST", "/fairsocket/0/stream/xhr_streaming", stream=True)
    polling = "/socket.io/?EIO=4&transport=polling"
    sid = server.request("GET", polling).text.split('"')[3]

    with ThreadPoolExecutor(len(sockets) + 1) as pool:
        poll = pool.submit(server.request, "GET", f"{polling}&sid={sid}")
        codes = pool.map(close_code, sockets)
        wait_until(lambda: metric(server, "connections", "/fairsocket") == 2)
        assert server.stop() == 0

    assert list(codes) == [SERVICE_RESTART] * len(sockets)
    assert f"c[{SERVICE_RESTART}," in stream.text
    assert poll.result().status_code == 200


def test_clients_that_never_answer_do_not_hold_the_server_up(start_server):
    server = start_server()
    with ExitStack() as stack:
        for path in WEBSOCKETS:
            stack.callback(open_websocket(server, path).shutdown)
        unfinished = stack.enter_context(create_connection(("127.0.0.1", server.port)))
        unfinished.sendall(b"POST /api/accounts HTTP/1.1\r\nContent-Length: 9\r\n\r\n{")
        began = time.monotonic()

        assert server.stop() == 0

        assert time.monotonic() - began < 10


@pytest.mark.parametrize("transport", ["websocket", "polling"])
def test_pythons_client_comes_back_by_itself(start_server, transport):
    server = start_server()
    client, arrivals = socketio.Client(reconnection_delay=0.1, reconnection_delay_max=0.3), []
    client.on("connect", lambda: arrivals.append(1), namespace="/chat")
    client.connect(server.url, transports=[transport], namespaces=["/chat"], wait_timeout=PATIENCE)
    try:
        server.stop()
        server.start()

        wait_until(lambda: len(arrivals) == 2, "the client to come back")
    finally:
        client.shutdown()


@pytest.mark.timeout(400)  # five pages and two starts, on a busy machine
def test_every_page_comes_back_by_itself_and_play_goes_on(start_server, open_page):
    server = start_server()
    begun = []
    for begin in (pages.hall, *pages.GAMES):
        page = open_page("about:blank", reduced_motion="reduce")
        page.expected_errors += [*SERVER_AWAY, "503"]
        begun.append((Visitor(page), begin(server, page)))
        page.evaluate("window.neverReloaded = true")

    assert server.stop() == 0
    for visitor, _ in begun:
        expect(visitor.connection).to_have_attribute("data-state", "reconnecting")
    server.start()

    for visitor, go_on in begun:
        visitor.wait_until_live()
        go_on()
        assert visitor.page.evaluate("window.neverReloaded")


@pytest.mark.parametrize(
    ("first", "second"),
    [("eventlet", "eventlet"), ("eventlet", "flask"), ("flask-debug", "eventlet")],
)
def test_a_second_server_on_one_data_folder_is_refused_in_one_line(start_server, first, second):
    server = start_server(first)
    command = [*COMMANDS[second], "--port", str(free_port())]

    refused = subprocess.run(
        command, cwd=ROOT, env=server.env, capture_output=True, text=True, timeout=60, check=False
    )

    assert refused.returncode == 1
    [line] = refused.stderr.splitlines()
    assert "another server is using" in line
    assert server.request("GET", "/healthz").ok


def test_an_exception_that_escapes_the_app_is_logged(start_server):
    server = start_server(env={"PLAYHALL_GAMES": "tests.deploy.leaky"})

    assert server.request("GET", "/leak").status_code == 500

    with pytest.raises(AssertionError, match="ZeroDivisionError"):
        server.check_log()


def test_plain_websockets_and_sockjs_sessions_are_in_the_metrics(start_server):
    server = start_server()
    with closing(open_websocket(server, "/ws")) as socket:
        socket.send("{}")
        socket.recv()
        server.request("POST", "/fairsocket/0/polls/xhr")
        server.request("POST", "/fairsocket/0/polls/xhr_send", json=["\n"])

        for door in ("/ws", "/fairsocket"):
            assert metric(server, "connections", door) == 1
            assert metric(server, "command_seconds_count", door) == 1

    for door in ("/ws", "/fairsocket"):
        wait_until(lambda door=door: metric(server, "connections", door) == 0, f"{door} to empty")
