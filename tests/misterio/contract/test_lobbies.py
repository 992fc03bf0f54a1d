"""Lobbies, as a classic client from another origin sees them."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.harness.waiting import wait_until
from tests.misterio.contract.players import FOREIGN, Match, gather, listed, new_name

CREATE_AND_LIST = """async ([url, lobby_name]) => {
  const socket = new WebSocket(`${url.replace("http", "ws")}/ws`);
  const answer = await new Promise((resolve, reject) => {
    socket.onopen = () =>
      socket.send(JSON.stringify({ action: "lobby_create", player_name: "Ada", lobby_name }));
    socket.onmessage = ({ data }) => resolve(JSON.parse(data));
    socket.onclose = ({ code }) => reject(new Error(`Closed with ${code}`));
  });
  const headers = { "Content-Type": "application/json" };
  const responses = [fetch(`${url}/get-lobbies`), fetch(`${url}/get-lobbies`, { headers })];
  return [answer, await Promise.all(responses.map(async (each) => (await each).json()))];
}"""


@pytest.fixture
def other_origin(tmp_path):
    (tmp_path / "index.html").write_text('<!doctype html><link rel="icon" href="data:,">')
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        threading.Thread(target=site.serve_forever, args=[0.02], daemon=True).start()
        yield f"http://localhost:{site.server_port}/"
        site.shutdown()


def test_a_lobby_is_listed_to_any_origin_until_it_starts(any_server, trio):
    ada, bob, _ = trio
    created = ada.create()
    own = {"id": created["id"], "name": ada.lobby, "host": "Ada"}
    assert created == own | {"current_players": 1, "players": ["Ada"]}

    joined = bob.join(ada.lobby)

    assert joined == own | {"current_players": 2, "players": ["Ada", "Bob"]}
    assert ada.hear("new_player") == {"player_name": "Bob"}
    response = any_server.request("GET", "/get-lobbies", headers=FOREIGN)
    assert response.headers["Access-Control-Allow-Origin"] in {"*", FOREIGN["Origin"]}
    assert joined in response.json()["lobbies"]
    Match(ada, bob)
    assert listed(any_server, ada.lobby) is None


def test_a_lobby_refuses_what_its_rules_forbid(player, trio):
    ada, bob, cyd = trio
    ada.create()
    assert ada.refused("lobby_start_match")
    assert ada.refused("match_get_hand")
    assert bob.refused("lobby_create", lobby_name=ada.lobby) == "Duplicate lobby name"
    assert bob.refused("lobby_join", lobby_name=new_name())
    assert bob.refused("lobby_join", lobby_name=ada.lobby, player_name="ADA")
    bob.join(ada.lobby)
    assert bob.refused("lobby_start_match")
    assert bob.refused("lobby_start_match", player_name="Ada")
    for name in ("Dan", "Eve", "Fay", "Gus"):
        player(name).join(ada.lobby)
    assert cyd.refused("lobby_join", lobby_name=ada.lobby)


def test_the_next_player_is_host_when_the_host_leaves(any_server, trio):
    ada, bob, cyd = trio
    gather(*trio)

    ada.send("lobby_leave")

    for each in trio:
        assert each.hear("player_left") == {"player_name": "Ada", "host": "Bob"}
    assert listed(any_server, ada.lobby)["host"] == "Bob"
    assert Match(bob, cyd).opening["players"] == ["Bob", "Cyd"]
    assert ada.refused("lobby_join")


def test_a_lobby_that_everyone_has_left_gives_up_its_name(any_server, player, trio):
    ada, bob, cyd = trio
    gather(*trio)

    cyd.send("lobby_leave")
    for each in trio:
        assert each.hear("player_left") == {"player_name": "Cyd"}
    ada.client.close()
    assert bob.hear("player_left") == {"player_name": "Ada", "host": "Bob"}
    bob.send("lobby_leave")
    assert bob.hear("player_left")["player_name"] == "Bob"

    wait_until(lambda: listed(any_server, ada.lobby) is None, "the lobby to go")
    bob.send("lobby_create")
    assert bob.hear("new_lobby")["lobby"]["players"] == ["Bob"]


def test_chat_reaches_everyone_in_the_lobby_and_in_the_match(trio):
    ada, bob, _ = trio
    gather(*trio)

    bob.send("chat_lobby_send", message="¡Hola! <b>🦇</b>")
    for each in trio:
        assert each.hear("new_message") == {"author": "Bob", "message": "¡Hola! <b>🦇</b>"}
    match = Match(*trio)
    assert bob.refused("chat_match_send", player_name="Ada", message="I did it")
    ada.send("chat_match_send", message="Good luck")
    assert match.all_hear("new_message") == {"author": "Ada", "message": "Good luck"}


def test_garbage_fails_and_the_socket_stays_open(player):
    ada = player("Ada")
    garbage = [
        *("", "{", "not JSON", "null", "7", '"lobby_create"', "[]", "{}", "[" * 2000, b"\xff\x00"),
        *('{"action": "dance"}', '{"action": ["lobby_create"]}', '{"action": "lobby_create"}'),
    ]
    for message in garbage:
        ada.client.send(message)
        assert ada.hear("failed")["info"].strip()
    for value in (7, "", ["Ada"], {"name": "Ada"}, True, "x" * 1000, "\ud800"):
        assert ada.refused("lobby_create", lobby_name=value)
        assert ada.refused("lobby_create", lobby_name=new_name(), player_name=value)
    assert ada.create()["host"] == "Ada"


def test_a_page_on_another_origin_creates_and_lists_a_lobby(server, open_page, other_origin):
    name = new_name()

    answer, lists = open_page(other_origin).evaluate(CREATE_AND_LIST, [server.url, name])

    assert (answer["action"], answer["lobby"]["name"]) == ("new_lobby", name)
    assert all(answer["lobby"] in each["lobbies"] for each in lists)
