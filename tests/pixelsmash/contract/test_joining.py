"""Connecting to a canvas, who is on it, and being sent away."""

from functools import partial

from tests.harness.accounts import bearer, cookie, new_account
from tests.harness.refusals import connection_refusal
from tests.harness.waiting import wait_until
from tests.pixelsmash.contract.canvases import paint, pixel, state_at
from tests.pixelsmash.contract.mirror import Mirror


def test_a_client_that_names_no_canvas_gets_the_first_public_one(connect, any_server):
    client = connect()

    state = client.take("game-state")

    assert state["id"] == any_server.request("GET", "/game/").json()[0]["id"]
    assert client.sid in state["players"]


def test_a_connection_that_cannot_be_served_is_refused_with_the_reason(connect, new_canvas):
    canvas, large = new_canvas(), new_canvas(width=200, height=201)
    refusal = partial(connection_refusal, connect, query={"gameId": canvas.id})

    assert refusal(query={"gameId": "nope"}) == "NOT_FOUND"
    assert refusal(query={"gameId": large.id}) == "DELTA_REQUIRED"
    assert refusal(auth={"uuid": "00000000-0000-4000-8000-000000000000"}) == "UNAUTHORIZED"
    assert refusal(headers=bearer("unknown")) == "UNAUTHORIZED"
    assert refusal(auth={"hostToken": large.host_token}) in {"UNAUTHORIZED", "FORBIDDEN"}
    assert refusal(auth={"uuid": ["a list"]}) in {"INVALID", "UNAUTHORIZED"}
    assert refusal(auth={"hostToken": 7}) in {"INVALID", "UNAUTHORIZED", "FORBIDDEN"}
    assert canvas.state()["players"] == large.state()["players"] == {}


def test_joining_renaming_and_leaving_are_announced_in_both_modes(connect, any_server, canvas):
    watcher = canvas.join(connect)
    mirror = Mirror(canvas.join(connect, delta=True))
    seq = canvas.state()["seq"]
    account = new_account(any_server, "Bob 🐺")

    def everyone_sees(sid, player):
        state = watcher.take("game-state", lambda state: state["players"].get(sid) == player)
        wait_until(lambda: mirror.catch_up().players.get(sid) == player)
        return state["seq"] == mirror.seq == seq

    bob = canvas.join(connect, auth={"uuid": account["uuid"]})
    assert everyone_sees(bob.sid, {"id": account["id"], "name": "Bob 🐺"})

    any_server.request(
        "PATCH", "/api/accounts/me", json={"name": "李雷"}, headers=bearer(account["uuid"])
    )
    assert everyone_sees(bob.sid, {"id": account["id"], "name": "李雷"})

    bob.close()
    assert everyone_sees(bob.sid, None)
    assert canvas.listing()["online"] == 2


def test_the_first_credential_present_names_the_player(connect, any_server, canvas):
    first, second, third = (new_account(any_server) for _ in range(3))
    own_page = cookie(third["uuid"], any_server.url)
    with_bearer = own_page | bearer(second["uuid"])

    def account_id(**options):
        sid = canvas.join(connect, **options).sid
        return canvas.state()["players"][sid]["id"]

    assert account_id(auth={"uuid": first["uuid"]}, headers=with_bearer) == first["id"]
    assert account_id(headers=with_bearer) == second["id"]
    assert account_id(headers=own_page) == third["id"]
    assert account_id(headers=cookie(third["uuid"], "http://elsewhere.test")) is None
    assert account_id(headers=cookie("stale", any_server.url)) is None
    assert account_id() is None


def test_hosts_are_marked_and_their_credentials_stay_secret(connect, any_server, new_canvas):
    account = new_account(any_server)
    canvas = new_canvas(headers=bearer(account["uuid"]))
    guests = [canvas.join(connect), canvas.join(connect, delta=True)]
    hosts = [canvas.join(connect, host=True), canvas.join(connect, auth={"uuid": account["uuid"]})]

    for host in hosts:
        seq = paint(host, pixel(0, 0, hosts.index(host) + 1))
        host.call("chat", {"message": "hello"})
    state = state_at(guests[0], seq)
    Mirror(guests[1]).reach(seq)

    marked = {sid for sid, player in state["players"].items() if player.get("host")}
    assert marked == {host.sid for host in hosts}
    public = repr([canvas.state(), canvas.listing(), *(guest.events for guest in guests)])
    for secret in (account["uuid"], canvas.host_token):
        assert secret not in public + any_server.log


def test_deleting_a_canvas_tells_its_clients_and_sends_them_away(connect, any_server, new_canvas):
    canvas = new_canvas(physics={"engine": "snow", "interval": 20})
    clients = [canvas.join(connect), canvas.join(connect, delta=True)]

    any_server.request("DELETE", canvas.path, headers=bearer(canvas.host_token))

    for client in clients:
        client.take("disconnect")
        assert client.received("game-deleted") == [{"id": canvas.id}]
    assert connection_refusal(connect, query={"gameId": canvas.id}) == "NOT_FOUND"
