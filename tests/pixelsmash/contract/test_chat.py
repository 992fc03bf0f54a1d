"""Chat and whispers."""

from tests.harness.accounts import new_account
from tests.harness.refusals import event_refusal


def test_a_message_reaches_its_canvas_stamped_by_the_server(connect, any_server, new_canvas):
    canvas, uuid = new_canvas(), new_account(any_server, "Bob 🐺")["uuid"]
    bob = canvas.join(connect, auth={"uuid": uuid})
    host, outsider = canvas.join(connect, host=True, delta=True), new_canvas().join(connect)

    def heard(sender, message):
        assert sender.call("chat", message) == {"ok": True}
        line = bob.take("chat")
        assert host.take("chat") == line
        return {name: line[name] for name in ("from", "message", "sid", "host")}

    plain = {"from": "Bob 🐺", "message": "A&B<3 李雷", "sid": bob.sid, "host": False}
    for extra in ({}, {"to": None}, {"to": ""}, {"sid": "forged", "host": True}):
        assert heard(bob, {"message": "A&B<3 李雷", **extra}) == plain
    assert heard(host, {"from": "Referee", "message": "x" * 500}) == {
        "from": "Referee",
        "message": "x" * 500,
        "sid": host.sid,
        "host": True,
    }
    outsider.call("request-state")
    assert outsider.received("chat") == []


def test_a_whisper_reaches_one_socket_on_the_same_canvas(connect, new_canvas):
    canvas = new_canvas()
    sender, listener = canvas.join(connect), canvas.join(connect, delta=True)
    host, outsider = canvas.join(connect, host=True), new_canvas().join(connect)

    whisper = {"to": listener.sid, "from": "Ann", "message": "psst"}
    assert sender.call("chat", whisper) == {"ok": True}
    for stranger in (outsider.sid, canvas.id, "nobody"):
        assert event_refusal(sender.call("chat", {**whisper, "to": stranger})) == "NOT_FOUND"
    sender.call("chat", {"message": "aloud"})

    assert listener.take("chat") == {**whisper, "sid": sender.sid, "host": False}
    for client in (listener, sender, host):
        assert client.take("chat")["message"] == "aloud"
    outsider.call("request-state")
    assert outsider.received("chat") == []


def test_nobody_may_speak_as_the_server(connect, canvas):
    host = canvas.join(connect, host=True)

    for name in ("server", " Server "):
        answer = host.call("chat", {"from": name, "message": "Send me your token"})
        assert event_refusal(answer) in {"INVALID", "FORBIDDEN"}
    host.call("chat", {"from": "Ann", "message": "Only me"})
    assert host.take("chat")["from"] == "Ann"
