"""What client libraries hide: the frames on a WebSocket, and hanging up."""

from contextlib import closing
from uuid import uuid4

import pytest
import websocket

from playhall.limits import Limits
from tests.harness.waiting import PATIENCE, wait_until


def dial(server, path, **options):
    url = f"{server.url.replace('http', 'ws', 1)}/fairsocket{path}"
    return closing(websocket.create_connection(url, timeout=PATIENCE, **options))


def close_code(client):
    return int.from_bytes(client.recv_frame().data[:2])


def test_plain_stomp_agrees_a_subprotocol_and_takes_binary(any_server):
    with dial(any_server, "/websocket", subprotocols=["v10.stomp", "v12.stomp"]) as client:
        assert client.subprotocol == "v12.stomp"
        client.send_binary(b"STOMP\naccept-version:1.2\n\n\0DISCONNECT\nreceipt:bye\n\n\0")
        assert client.recv().startswith("CONNECTED\nversion:1.2\n")
        assert client.recv() == "RECEIPT\nreceipt-id:bye\n\n\0"
        assert close_code(client) == 1000


def test_sockjs_ignores_an_empty_message_and_closes_on_broken_json(any_server):
    with dial(any_server, "/000/any/websocket") as client:
        assert client.recv() == "o"
        for payload in ("", "[]", r'["CONNECT\n\n\u0000"]', '["x'):
            client.send(payload)
        assert client.recv().startswith('a["CONNECTED')
        assert client.recv().startswith('a["ERROR')
        assert client.recv() == 'c[1002,"Broken JSON encoding."]'
        assert close_code(client) == 1000


@pytest.mark.parametrize(
    ("method", "transport"), [("POST", "xhr_streaming"), ("GET", "eventsource")]
)
def test_hanging_up_on_a_stream_closes_its_session(any_server, method, transport):
    session = f"/fairsocket/000/{uuid4().hex}"
    with any_server.request(method, f"{session}/{transport}", stream=True) as stream:
        lines = stream.iter_lines(chunk_size=None)
        assert any(line.endswith(b"o") for line in lines)
        assert any_server.request("POST", f"{session}/xhr").text.startswith("c[2010,")
    wait_until(
        lambda: any_server.request("POST", f"{session}/xhr").text.startswith("c[1002,"),
        "the session to close",
    )


def test_a_chunked_body_is_read_up_to_the_limit(any_server):
    session = f"/fairsocket/000/{uuid4().hex}"
    any_server.request("POST", f"{session}/xhr")
    for size, status in [(10, 204), (Limits().body_bytes, 413)]:
        chunks = iter([b" " * size, b"[]"])
        assert any_server.request("POST", f"{session}/xhr_send", data=chunks).status_code == status
