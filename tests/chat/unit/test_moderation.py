import pytest
from click.testing import CliRunner

from playhall.cli import main
from tests.harness.chatting import ERRORS, EVENTS, heard, post, send, subscribe
from tests.harness.refusals import event_refusal

HALL, MODERATION = "/topic/chat/1", "/topic/moderation"
SCRIPTED = '{"isTrusted": false, "x": 3}'


def command(memory, *arguments):
    env = {"PLAYHALL_DATA_DIR": str(memory.hall.settings.data_dir)}
    return CliRunner().invoke(main, ["moderator", *map(str, arguments)], env=env)


@pytest.fixture
def moderator(memory, cy):
    assert "Cy" in command(memory, cy.id).output
    return cy


def test_the_command_names_what_is_wrong(memory, tmp_path):
    unknown = command(memory, 99)
    assert (unknown.exit_code, "no account 99" in unknown.output) == (1, True)
    env = {"PLAYHALL_DATA_DIR": str(tmp_path / "elsewhere")}
    assert "PLAYHALL_DATA_DIR" in CliRunner().invoke(main, ["moderator", "1"], env=env).output
    assert not (tmp_path / "elsewhere").exists()


def test_an_untrusted_event_flags_its_message_for_moderators_alone(moderator, ada):
    desk, client = moderator.chat(MODERATION), ada.chat(HALL)
    post(client, "typed", event='{"isTrusted": true}')
    post(client, "odd", event="not json")
    post(client, "scripted", event=SCRIPTED)

    [flag] = heard(desk, MODERATION)
    assert flag == heard(client, HALL)[2] | {"event": SCRIPTED, "destination": HALL}
    assert moderator.request("GET", "/api/moderation/flagged").json == [flag]
    assert "isTrusted" not in repr(client.events) + repr(send(client, "/app/chat/init/1"))

    moderator.request("DELETE", f"/api/moderation/flagged/{flag['id']}")
    assert moderator.request("GET", "/api/moderation/flagged").json == []


def test_a_revoked_moderator_hears_no_more(memory, moderator, ada):
    desk = moderator.chat(MODERATION)
    command(memory, moderator.id, "--revoke")
    post(ada.chat(), "scripted", event=SCRIPTED)
    assert heard(desk, MODERATION) == []
    assert heard(desk, ERRORS)[0]["status"] == "FORBIDDEN"


def test_a_deleted_message_leaves_the_history_and_its_id_is_not_reused(moderator, ada):
    client = ada.chat(f"{HALL}/deleted")
    first = post(client, "rude")["content"]["id"]
    path = f"/api/moderation/messages/{first}"
    assert [moderator.request("DELETE", path).status_code for _ in range(2)] == [204, 404]
    assert heard(client, f"{HALL}/deleted") == [{"id": first}]
    assert send(client, "/app/chat/init/1")["content"]["messages"] == []
    assert post(client, "polite")["content"]["id"] > first


def test_a_mute_covers_every_chat_survives_a_restart_and_runs_out(memory, moderator, ada, bo):
    room, tab = ada.new_canvas(), ada.chat(EVENTS)
    moderator.request("PUT", f"/api/moderation/accounts/{ada.id}/mute", minutes=2)
    until = heard(tab, EVENTS)[0]["mutedUntil"]
    assert until == ada.request("GET", "/api/chat").json["mutedUntil"]
    assert moderator.request("GET", "/api/moderation/accounts").json == [
        {"id": ada.id, "name": "Ada", "banned": False, "mutedUntil": until}
    ]
    memory.restart(down_for=60)

    viewer = ada.visit(room)
    assert event_refusal(post(ada.chat(), "hi")) == "FORBIDDEN"
    assert event_refusal(viewer.call("chat", {"message": "hi"})) == "FORBIDDEN"
    assert event_refusal(viewer.call("chat", {"to": viewer.sid, "message": "hi"})) == "FORBIDDEN"
    assert ada.request("POST", f"/api/rooms/{room}/invite", accountId=bo.id).status_code == 403
    memory.tasks.advance(61)
    assert post(ada.chat(), "hi")["ok"]
    assert moderator.request("GET", "/api/moderation/accounts").json == []


def test_a_ban_ends_subscriptions_and_visits_until_it_is_lifted(moderator, ada, bo):
    room = bo.new_canvas()
    viewer = ada.visit(room)
    client = ada.chat(HALL, f"/topic/room/{room}")
    moderator.request("PUT", f"/api/moderation/accounts/{ada.id}/ban")
    post(bo.chat(), "after")
    post(bo.chat(), "after", f"room/post/{room}")

    assert [message["destination"] for message in client.received("message")] == [ERRORS] * 2
    assert (viewer.received("removed")[0]["code"], viewer.connected) == ("BANNED", False)
    assert not ada.visit(room).connected
    assert (
        event_refusal(subscribe(client, HALL)) == event_refusal(post(client, "hi")) == "FORBIDDEN"
    )

    moderator.request("DELETE", f"/api/moderation/accounts/{ada.id}/ban")
    assert ada.visit(room).connected
    assert post(client, "sorry")["ok"]


def test_a_ban_leaves_an_earlier_mute_as_it_was(moderator, ada):
    for method, what in (("PUT", "mute"), ("PUT", "ban"), ("DELETE", "ban")):
        moderator.request(method, f"/api/moderation/accounts/{ada.id}/{what}")
    assert ada.request("GET", "/api/chat").json["mutedUntil"] is not None


@pytest.mark.parametrize(
    "route",
    [
        "GET flagged",
        "GET accounts",
        "DELETE flagged/1",
        "DELETE messages/1",
        *(f"{verb} accounts/1/{what}" for verb in ("PUT", "DELETE") for what in ("mute", "ban")),
    ],
)
def test_only_moderators_moderate(memory, ada, route):
    method, path = route.split()
    assert ada.request(method, f"/api/moderation/{path}").status_code == 403
    assert memory.http.open(f"/api/moderation/{path}", method=method).status_code == 401


def test_a_moderator_or_a_missing_account_cannot_be_banned(moderator):
    for target, status in ((moderator.id, 403), (99, 404), (10**30, 404)):
        response = moderator.request("PUT", f"/api/moderation/accounts/{target}/ban")
        assert response.status_code == status
