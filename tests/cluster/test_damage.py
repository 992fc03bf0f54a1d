"""A room whose rows cannot be read is refused, and stops no other."""

from functools import partial

import pytest

from tests.cardtable.contract.players import Table
from tests.cluster.seen import health, read
from tests.hangman.contract.players import new_game, start, take_turns
from tests.harness.accounts import bearer, new_account
from tests.harness.refusals import connection_refusal, http_refusal
from tests.misterio.contract import players as misterio
from tests.pixelsmash.contract.canvases import Canvas, paint, pixel

DAMAGED = (410, "DAMAGED")


def assert_all_else_works(server):
    for path in ("/api/rooms", "/game/", "/get-lobbies", "/cardtable/tables"):
        read(server, path)
    assert health(server)[0] == 200


@pytest.mark.parametrize("record", ["{cut", '{"version": 1, "game_version": 1, "record": {}}'])
def test_a_damaged_match_is_refused_and_can_be_left(
    cluster, east, west, guesser_on, detective_on, record
):
    account, table, ada = new_account(east), Table.create(east), guesser_on(east)
    game = new_game(east, account, playerCount=1)
    start(game, ada)
    lobby = detective_on(east, "Ada", "hello", account).create()

    for room_id in (game["id"], lobby["id"], table.id):
        cluster.sql("UPDATE matches SET record = %s WHERE room_id = %s", record, room_id)

    ada.guess("O")
    assert ada.refusal() == "DAMAGED"
    assert http_refusal(west.request("GET", f"/hangman/game/{game['id']}")) == DAMAGED
    assert http_refusal(table.get("state.xml")) == DAMAGED
    assert "damaged" in detective_on(west, "Bob").refused("lobby_join", lobby_name=lobby["name"])
    misterio.start(detective_on(west, "Ada", "hello", account), detective_on(east, "Bob"))
    assert west.request(
        "POST", f"/api/rooms/{game['id']}/leave", headers=bearer(account["uuid"])
    ).ok
    assert_all_else_works(west)


def test_a_match_with_damaged_options_is_finished_but_not_replayed(cluster, east, guesser_on):
    game, ada = new_game(east, playerCount=1, words=["OOH"]), guesser_on(east)
    cluster.sql("UPDATE rooms SET options = '[]' WHERE id = %s", game["id"])
    start(game, ada)
    take_turns("O", ada)
    ada.guess("H")

    ada.client.emit("rematch")

    assert ada.refusal() == "DAMAGED"
    cluster.sql("UPDATE steps SET record = 'cut' WHERE room_id = %s", game["id"])
    assert http_refusal(east.request("GET", f"/api/rooms/{game['id']}/replay")) == DAMAGED


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE rooms SET options = 'null' WHERE id = %s",
        """UPDATE rooms SET options = '{"version": 1, "canvas": []}' WHERE id = %s""",
        "INSERT INTO checkpoints VALUES (%s, 'state', '{cut')",
        """INSERT INTO checkpoints VALUES (%s, 'state', '{"version": 1}')""",
    ],
)
def test_a_damaged_canvas_is_refused_and_can_be_deleted(cluster, east, view, damage):
    as_creator = bearer(new_account(east)["uuid"])
    canvas = Canvas.create(east, as_creator)

    cluster.sql(damage, canvas.id)

    assert http_refusal(east.request("GET", canvas.path)) == DAMAGED
    assert connection_refusal(partial(view, east, canvas)) == "DAMAGED"
    paint(view(east, Canvas.create(east)), pixel(0, 0, 1))
    assert_all_else_works(east)
    assert east.request("DELETE", canvas.path, headers=as_creator).ok
