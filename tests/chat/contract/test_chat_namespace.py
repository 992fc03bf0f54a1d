"""`/chat` through real clients and servers."""

import json
from concurrent.futures import ThreadPoolExecutor

from tests.harness.accounts import bearer, new_account
from tests.harness.chatting import ERRORS, EVENTS, heard, listen, next_on, post, send, subscribe
from tests.harness.refusals import connection_refusal, event_refusal
from tests.harness.waiting import wait_until


def is_online(server, account):
    return account["id"] in {
        a["id"] for a in server.request("GET", "/api/online").json()["accounts"]
    }


def test_two_tabs_get_a_mention_and_closing_one_leaves_the_account_online(connect, any_server):
    ada, bo = new_account(any_server, "Ada"), new_account(any_server, "Bob 🐺")
    own = f"/topic/{ada['uuid']}/events"
    first = listen(connect(namespace="/chat", auth={"uuid": ada["uuid"]}), EVENTS, "/topic/chat/1")
    second = listen(connect(namespace="/chat"), own)
    send(second, "/app/account/login", uuid=ada["uuid"])
    sender = listen(connect(namespace="/chat"), "/topic/chat/1", "/topic/online")

    post(sender, "@Ada hi", uuid=bo["uuid"], metadata=json.dumps([{"accountId": ada["id"]}]))
    notice = next_on(first, EVENTS)
    assert notice == next_on(second, own)
    assert (notice["type"], notice["username"]) == ("mention", "Bob 🐺")

    first.close()
    assert is_online(any_server, ada)
    second.close()
    wait_until(lambda: not is_online(any_server, ada), "Ada to go offline")
    assert ada["uuid"] not in repr(sender.events) + any_server.log
    assert bo["uuid"] not in repr(first.events) + repr(second.events) + any_server.log


def test_a_denied_subscription_delivers_nothing_and_a_kick_ends_an_allowed_one(connect, any_server):
    ada, bo = new_account(any_server), new_account(any_server)
    room = any_server.request("POST", "/game/", headers=bearer(ada["uuid"])).json()["id"]
    topic, as_bo = f"/topic/room/{room}", {"auth": {"uuid": bo["uuid"]}}
    creator = connect(namespace="/chat", auth={"uuid": ada["uuid"]})
    client = listen(connect(namespace="/chat", **as_bo), ERRORS)

    assert event_refusal(subscribe(client, topic)) == next_on(client, ERRORS)["status"]
    post(creator, "before joining", f"room/post/{room}")
    viewer = connect(query={"gameId": room}, **as_bo)
    listen(client, topic)
    post(creator, "welcome", f"room/post/{room}")
    assert viewer.take("chat")["message"] == "welcome"

    kick = {"json": {"accountId": bo["id"]}, "headers": bearer(ada["uuid"])}
    any_server.request("POST", f"/api/rooms/{room}/kick", **kick)
    post(creator, "after the kick", f"room/post/{room}")
    assert viewer.take("removed")["code"] == "KICKED"
    assert connection_refusal(connect, query={"gameId": room}, **as_bo) == "KICKED"
    assert send(client, "/app/chat/init/1")["ok"]
    assert [line["message"] for line in heard(client, topic)] == ["welcome"]


def test_everyone_hears_a_busy_channel_in_one_order(any_server, open_client):
    def join():
        auth = {"uuid": new_account(any_server)["uuid"]}
        client = open_client(any_server.url, "npm", namespace="/chat", auth=auth)
        return listen(client, "/topic/chat/7")

    clients = [join() for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda c: [post(c, str(n), "chat/post/7") for n in range(10)], clients))
    for client in clients:
        send(client, "/app/chat/init/7")
        ids = [line["id"] for line in heard(client, "/topic/chat/7")]
        assert (len(ids), ids) == (40, sorted(ids))


def test_the_heartbeat_beats(any_server, open_client):
    client = listen(open_client(any_server.url, namespace="/chat"), "/topic/heartbeat")
    first, second = (next_on(client, "/topic/heartbeat") for _ in range(2))
    assert first.keys() == {"online", "rooms", "time"}
    assert second["time"] > first["time"]
