"""How events are answered, whatever the game. The namespace `/` stands in for all."""

import pytest

from tests.harness.clients import ConnectionRefused
from tests.harness.refusals import error_code, event_refusal


def test_a_refusal_goes_to_the_acknowledgement_or_else_to_the_error_event(connect):
    client = connect(query={"sync": "delta"})

    answer = client.call("chat", None)
    client.emit("request-state")
    client.call("request-state")
    assert client.received("error") == []

    client.emit("chat", None)
    assert client.take("error") == answer["error"]
    assert event_refusal(answer) == "INVALID"


def test_an_unknown_event_is_refused_and_the_connection_goes_on(connect, any_server):
    client = connect(query={"sync": "delta"})
    canvas_id = client.take("canvas-snapshot")["id"]

    client.emit("juggle", 3)
    assert error_code(client.take("error")) == "UNKNOWN_EVENT"
    for name in ("juggle", "connect", "disconnect", "message", "*", "", "set_pixel", "__init__"):
        assert event_refusal(client.call_verbatim(name, "{}")) == "UNKNOWN_EVENT", name

    assert client.call("request-state") == {"ok": True}
    assert client.sid in any_server.request("GET", f"/game/{canvas_id}").json()["players"]


def test_a_connection_may_ask_for_its_refusals_in_spanish(connect):
    english, spanish = (
        connect(query={"sync": "delta", **query}).call("chat", {"message": ""})
        for query in ({}, {"lang": "es"})
    )

    assert event_refusal(english) == event_refusal(spanish)
    assert english["error"]["message"] != spanish["error"]["message"]


def test_an_unknown_namespace_is_refused(connect):
    with pytest.raises(ConnectionRefused):
        connect(namespace="/nope")
