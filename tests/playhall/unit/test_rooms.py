"""Listing rooms, and coming and going."""

import pytest

from tests.harness.chatting import ERRORS, EVENTS, heard, post, subscribe
from tests.harness.refusals import event_refusal

PIXEL = {"x": 0, "y": 0, "state": {"color": 1}}


def names(memory, query=""):
    return [room["name"] for room in memory.http.get(f"/api/rooms?{query}").json["rooms"]]


def own_rooms(person):
    return [room["id"] for room in person.request("GET", "/api/rooms/mine").json["rooms"]]


def test_open_rooms_are_paged_newest_first_without_the_private_ones(memory, ada):
    for name in "ABC":
        ada.new_canvas(name=name)
    ada.new_canvas(name="Hidden", private=True)
    assert names(memory, "perPage=3") == ["C", "B", "A"]
    assert names(memory, "perPage=3&page=2") == ["Welcome"]
    assert names(memory, "page=9") == names(memory, "game=chess") == []
    listing = memory.http.get("/api/rooms/?perPage=3&game=pixelsmash").json
    assert (listing["total"], listing["pages"]) == (4, 2)


@pytest.mark.parametrize("query", ["page=0", "page=x", "perPage=101", "page=1e99", "name=%00"])
def test_a_bad_search_is_refused(memory, query):
    assert memory.http.get(f"/api/rooms?{query}").json["code"] == "INVALID"


def test_a_name_matches_whole_ignoring_case_spaces_and_the_form_of_accents(memory, ada):
    ada.new_canvas(name="Café Straße")
    ada.new_canvas(name="café straße", private=True)
    assert names(memory, "name= CAFE\u0301 STRASSE ") == ["Café Straße"]
    assert names(memory, "name=Caf%25") == names(memory, "name=Café") == []


def test_a_room_shows_allowed_fields_and_counts_people_not_tabs(memory, ada):
    room = ada.new_canvas(name="Den", private=True)
    ada.visit(room), ada.visit(room), memory.connect("/", f"gameId={room}")
    assert memory.http.get(f"/api/rooms/{room}").json == {
        "id": room,
        "game": "pixelsmash",
        "name": "Den",
        "path": f"/pixelsmash/{room}",
        "picture": f"/game/{room}.png?fit=128",
        "private": True,
        "creator": {"id": ada.id, "name": "Ada"},
        "online": 2,
        "phase": None,
        "ownerId": ada.id,
        "expiresAfter": 86_400,
        "expiresAt": None,
        "inviteUrl": f"http://localhost/r/{room}",
    }


def test_an_invite_link_leads_to_the_room_and_keeps_its_query(memory, ada):
    room = ada.new_canvas()
    assert memory.http.get(f"/r/{room}?watch=1").location == f"/pixelsmash/{room}?watch=1"
    page = memory.http.get(
        f"/r/{room}", base_url="http://localhost/games", headers={"Accept": "text/html"}
    )
    assert f'data-own-path="/games/pixelsmash/{room}"' in page.text
    assert memory.http.get(f"/api/rooms/{room}/qr.svg").data.startswith(b"<svg")
    for path in ("/r/nowhere", "/api/rooms/nowhere", f"/api/rooms/{'a' * 20}/qr.svg"):
        assert memory.http.get(path).status_code == 404


def test_a_member_can_invite_and_a_stranger_cannot(ada, bo):
    room, tab = ada.new_canvas(private=True), bo.chat(EVENTS)
    path = f"/api/rooms/{room}/invite"
    assert bo.request("POST", path, accountId=bo.id).status_code == 403
    assert ada.request("POST", path, accountId=99).status_code == 404
    assert ada.request("POST", path, accountId=bo.id).status_code == 204
    [notice] = heard(tab, EVENTS)
    assert (notice["type"], notice["room"]["id"]) == ("invite", room)
    assert notice["from"] == {"id": ada.id, "name": "Ada"}


def test_a_closed_tab_or_a_crash_is_not_leaving(memory, ada, bo):
    room = ada.new_canvas()
    ada.visit(room).close()
    bo.visit(room)
    memory.crash()
    assert own_rooms(ada) == own_rooms(bo) == [room]
    assert memory.http.get(f"/api/rooms/{room}").json["creator"]["id"] == ada.id


def test_a_spectator_sees_and_chats_but_cannot_paint(memory, ada, bo):
    room = ada.new_canvas()
    spectator = bo.visit(room, "watch=1")
    worm = {"x": 0, "y": 0, "payload": [{"x": 1, "y": 0, "color": 1}]}
    for event, payload in (("set-pixel", PIXEL), ("draft-pixel", PIXEL), ("set-phaser", worm)):
        assert event_refusal(spectator.call(event, payload)) == "FORBIDDEN"
    assert spectator.call("chat", {"message": "nice"})["ok"]
    assert bo.request("GET", "/api/rooms/mine").json["rooms"][0]["watching"] is True
    assert memory.http.get(f"/game/{room}").json["players"][spectator.sid]["watching"] is True


@pytest.mark.parametrize("by", ["accountId", "sid"])
def test_a_kick_ends_every_tab_and_the_rooms_chat_for_a_while(memory, ada, bo, by):
    room = ada.new_canvas()
    topic, tabs = f"/topic/room/{room}", [bo.visit(room), bo.visit(room)]
    client = bo.chat(topic)
    who = {by: bo.id if by == "accountId" else tabs[0].sid}
    assert ada.request("POST", f"/api/rooms/{room}/kick", **who).status_code == 204
    post(ada.chat(), "behind their back", f"room/post/{room}")

    assert [(tab.received("removed")[0]["code"], tab.connected) for tab in tabs] == [
        ("KICKED", False)
    ] * 2
    assert [message["destination"] for message in client.received("message")] == [ERRORS]
    assert event_refusal(subscribe(client, topic)) == "FORBIDDEN"
    assert own_rooms(bo) == []
    memory.crash(down_for=14 * 60)
    assert not bo.visit(room).connected
    memory.tasks.advance(61)
    assert bo.visit(room).connected


def test_a_kicked_guest_is_disconnected(memory, ada):
    room = ada.new_canvas()
    guest = memory.connect("/", f"gameId={room}")
    ada.request("POST", f"/api/rooms/{room}/kick", sid=guest.sid)
    assert not guest.connected


def test_only_the_creator_kicks_and_only_others_in_that_room(ada, bo, cy):
    room, elsewhere = ada.new_canvas(), cy.visit(cy.new_canvas())
    member = bo.visit(room)

    def kick(person, **who):
        return person.request("POST", f"/api/rooms/{room}/kick", **who).status_code

    assert kick(bo, accountId=ada.id) == kick(ada, accountId=ada.id) == 403
    assert kick(ada, accountId=cy.id) == kick(ada, sid=elsewhere.sid) == 404
    assert kick(ada) == kick(ada, accountId=bo.id, sid=member.sid) == 400
    assert member.connected
    assert elsewhere.connected


def test_the_creators_role_passes_to_a_player_before_a_spectator(memory, ada, bo, cy):
    room = ada.new_canvas()
    own_tab, _spectator, heir = ada.visit(room), bo.visit(room, "watch=1"), cy.visit(room)
    assert ada.request("POST", f"/api/rooms/{room}/leave").status_code == 204

    assert own_tab.received("removed")[0]["code"] == "LEFT"
    assert memory.http.get(f"/game/{room}").json["players"][heir.sid]["host"] is True
    back = ada.visit(room)
    assert "host" not in memory.http.get(f"/game/{room}").json["players"][back.sid]
    assert ada.request("DELETE", f"/game/{room}").status_code == 403
    assert cy.request("POST", f"/api/rooms/{room}/kick", accountId=bo.id).status_code == 204


def test_a_creator_with_no_heir_keeps_the_role(ada):
    room = ada.new_canvas()
    ada.request("POST", f"/api/rooms/{room}/leave")
    assert own_rooms(ada) == []
    assert ada.request("POST", f"/api/rooms/{room}/leave").status_code == 403
    assert ada.request("DELETE", f"/game/{room}").status_code == 204


def test_the_rooms_of_a_game_that_is_not_served_are_in_no_list(memory, ada):
    room = memory.hall.rooms.create("chess", "Old", {}, private=False, creator_id=ada.id)
    assert names(memory) == ["Welcome"]
    assert own_rooms(ada) == []
    assert memory.http.get(f"/r/{room.id}").status_code == 404
